"""The headings that open a list of references, and those that open something else."""

import re

NUMBERING = r"(?:[\dIVX]{1,4}(?:\.\d{1,2})*[.)]?\s?\|?\s?|[■▪•]\s?)?"
LIST_HEADING = re.compile(
    NUMBERING
    + r"""(?:
    (?:(?:selected|select|cited|supplementary|supplemental|additional|listof|notesand|main)?
       (?:references?(?:list|cited|andnotes|&notes|andlinks|andfurtherreading)?|bibliography|literature(?:cited)?))
    |workscited|citedworks|sourcescited|furtherreading|(?:listof)?publications
    |(?:verwendete|zitierte|weiterführende|quellenund)?literatur(?:verzeichnis|liste|angaben|hinweise)?
    |(?:\w{0,24}(?:zitierte|verwendete)|literaturund)?quellen(?:verzeichnis|undliteratur)?
    |bibliogra(?:ph|f)(?:ie|ia|ía)|r[eé]f[eé]r[eê]nc(?:es|ias)(?:bibliogr\w+)?
    |(?:библиографический|пристатейный)список(?:\w{0,30})|библиографи(?:я|ческиессылки)|источники(?:илитература)?
    |(?:список|перечень|спіс)\w{0,32}(?:литературы|источников|літератури|джерел|крыніц|ссылок)(?:и\w{5,12})?
    |(?:\w{4,16}(?:ая|на))?л[иі]тература(?:иисточники|кглаве\d+)?
    |(?:основные|список)?(?:собственные|основных|научных|опубликованных)?(?:публикаци[ий]|работы?|трудов)
       (?:автора|соискателя)?,?(?:опубликованны[ех])?(?:автором)?потеме\w{0,30}
    |собственныепубликации|списокпубликаций(?:автора)?
    )(?:[/(|]?(?:references|литература|списоклитературы)\)?)?[.:]?\d?""",
    re.IGNORECASE | re.VERBOSE,
)
OTHER_HEADING = re.compile(
    NUMBERING
    + r"(?:acknowledge?ments?|appendi(?:x|ces)\b|(?:figure|fig\.|table|рис\.|рисунок|таблица) ?S?\d|figure (?:leg|cap)"
    r"|(?:figure|table)\. "
    r"|supp(?:lementa|orting )|author(?:s['’]?|['’]s)? (?:contrib|info|details|bio|affil)|about the author|funding\b"
    r"|conflicts? of interest|competing interests|address for corr|correspondence\b|copyright\b|©|received:? \d"
    r"|(?:how )?to cite\b|cite this|please cite|submit your|publisher['’]s note|open access\b|abstract\b|key ?words\b"
    r"|приложение\b|(?:сведения|информация) об автор|об авторах|information about|для цитирования|for citation"
    r"|(?:статья |рукопись |материал )?(?:поступил[аои]?|получено) |подписано (?:в|к) печат|удк\b|оглавление|anhang\b"
    r"|(?:der|die|zum|zur|zu den|über die) autor(?:in|en|innen)?$|(?:prof\. )?dr\. |biograph|notes? on contrib)",
    re.IGNORECASE,
)
LONGEST_HEADING = 80
HEADING_WORD = re.compile("efer|éfér|ibliog|itera|ited|eading|ublicat|uellen|тератур|иблиогр|сточник|писок|теме|ублика")


def is_list_heading(text: str) -> bool:
    if len(text) > LONGEST_HEADING or text.islower():
        return False
    squeezed = text.replace(" ", "")  # headings are often letter-spaced
    return bool(HEADING_WORD.search(squeezed.lower()) and LIST_HEADING.fullmatch(squeezed))


def is_other_heading(text: str) -> bool:
    return not text[:1].islower() and bool(OTHER_HEADING.match(text))
