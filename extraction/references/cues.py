"""Words that announce or betray a field, in classes, so that a rare one is treated like its common synonyms."""

CLASSES = {
    "and": "and und et и i y e",
    "others": "al др dr others",
    "in": "in dans en в",
    "editor": "ed eds editor editors edited hrsg hg hgg hrg hrsgg herausgegeben dir éd éds coord org orgs red ред"
    " редакцией редакторы редактор сост редкол",
    "translator": "trans transl translated translator translation trad übers übersetzt пер перевод",
    "edition": "edition edn aufl auflage ausgabe édition изд издание izd испр перераб доп revised",
    "volume": "vol vols volume bd band jg jahrgang jahrg tome tom том т ч часть кн",
    "issue": "no nr num number issue iss heft nos № вып выпуск vyp номер suppl supplement",
    "pages": "p pp page pages pg pgs seite seiten с стр сс",
    "month": "jan feb mar apr may jun jul aug sep sept oct nov dec january february march april june july august"
    " september october november december januar februar märz mai juni juli oktober dezember spring summer fall autumn"
    " winter января февраля марта апреля мая июня июля августа сентября октября ноября декабря",
    "journal": "journal j zeitschrift revue revista rivista review rev reviews letters lett transactions trans annals"
    " ann bulletin bull quarterly magazine acta archives archiv jahrbuch blätter zeitung mitteilungen cahiers"
    " vierteljahreshefte monatshefte журнал вестник вестн известия изв записки доклады докл бюллетень вопросы успехи"
    " письма zhurnal vestnik izvestiya izvestia doklady voprosy uspekhi",
    "meeting": "proceedings proc conference conf symposium symp workshop congress meeting colloquium tagung kongress"
    " конференции конференция конф труды тр материалы сборник сб тезисы тез симпозиума семинара съезда конгресса"
    " trudy materialy sbornik konferentsii",
    "publisher": "press verlag publishers publishing publisher publ publications books editions éditions editora"
    " inc ltd co gmbh sons издательство во издат",
    "institution": "university univ universität université universidad institute institut inst department dept"
    " laboratory school college center centre faculty fakultät университет ун институт ин университета института",
    "body": "organization organisation ministry ministerium bundesministerium bundesamt agency commission kommission"
    " committee council association bureau office administration authority centers foundation stiftung government"
    " consortium collaboration group team nations fund министерство",
    "thesis": "thesis dissertation diss phd doctoral master masters msc thèse diplomarbeit habilitation дис дисс"
    " диссертация диссертации автореф автореферат канд кандидата докт доктора avtoref dis kand",
    "report": "report rep technical tech preprint working paper papers discussion manuscript memo arbeitspapier"
    " bericht unpublished препринт отчет отчёт учеб учебное учебник пособие монография справочник",
    "series": "series ser lecture lncs reihe schriftenreihe schriften серия сер",
    "access": "available accessed retrieved online url cited visited verfügbar abgerufen zugriff internet режим"
    " доступа обращения электронный ресурс",
    "identifier": "doi isbn issn arxiv pmid pmcid pubmed crossref epub edn",
    "function": "the of a an for on to with from by der die das des den dem zur zum im für von de la le les du"
    " на для по при о об из к",
}

NAMES = ["", *CLASSES]
CLASS_OF = {word: NAMES.index(name) for name, words in reversed(CLASSES.items()) for word in words.split()}
