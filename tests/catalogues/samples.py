"""One invented article, as each format writes it."""

import json

import pymarc

from extraction.catalogues import Problem, read_records

TITLE = "Tidal sorting of gravel on sheltered beaches"
ARTICLE = {
    "type": "article-journal",
    "title": TITLE,
    "author": [{"family": "Müller", "given": "Anna"}, {"family": "Trennick", "given": "Peter"}],
    "container-title": "Coastal Notes",
    "issued": {"date-parts": [[2009]]},
    "volume": "12",
    "issue": "3",
    "page": "45-61",
    "DOI": "10.1234/cn_12",
}
OAI = '<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/">{}</OAI-PMH>'
DUBLIN_CORE = f"""<o:dc xmlns:o="http://www.openarchives.org/OAI/2.0/oai_dc/" xmlns="http://purl.org/dc/elements/1.1/">
<title>{TITLE}</title><creator>Müller, Anna</creator><creator>Trennick, Peter</creator>
<date>2015-02-01T10:00:00Z</date><date>2009-05</date><type>info:eu-repo/semantics/article</type>
<identifier>10.1234/cn_12</identifier><source>Coastal Notes; Vol. 12 No. 3 (2009); 45-61</source></o:dc>"""
CROSSREF = ARTICLE | {
    "type": "journal-article",
    "member": "1",
    "title": [TITLE.replace("gravel", "<i>gravel</i>")],
    "container-title": ["Coastal Notes"],
}
OPENALEX = {
    "id": "https://openalex.org/W1",
    "doi": "https://doi.org/10.1234/cn_12",
    "display_name": TITLE,
    "type": "article",
    "publication_year": 2009,
    "authorships": [{"author": {"display_name": name}} for name in ("Anna Müller", "Peter Trennick")],
    "primary_location": {"source": {"display_name": "Coastal Notes"}},
    "biblio": {"volume": "12", "issue": "3", "first_page": "45", "last_page": "61"},
}
DATACITE = {
    "doi": "10.1234/cn_12",
    "types": {"resourceTypeGeneral": "JournalArticle"},
    "titles": [{"title": TITLE}],
    "creators": [{"name": "Müller, Anna"}, {"familyName": "Trennick", "givenName": "Peter"}],
    "publicationYear": 2009,
    "container": {"title": "Coastal Notes", "volume": "12", "issue": "3", "firstPage": "45", "lastPage": "61"},
}


def marc(*fields, level="m"):
    """A record from fields such as "245 $aTitle$bsubtitle"."""
    record = pymarc.Record(leader=f"00000na{level} a2200000   4500", force_utf8=True)
    for field in fields:
        head, *parts = field.split("$")
        indicators = pymarc.Indicators(head[3], " ")
        record.add_field(pymarc.Field(head[:3], indicators, [pymarc.Subfield(part[0], part[1:]) for part in parts]))
    return record


def iso_2709(record, encoding):
    """pymarc writes only Latin-1 and UTF-8, so the text is passed through the former."""
    copy = pymarc.Record(leader=str(record.leader)[:9] + " " + str(record.leader)[10:], to_unicode=False)
    for field in record.fields:
        parts = [pymarc.Subfield(code, value.encode(encoding).decode("latin-1")) for code, value in field.subfields]
        copy.add_field(pymarc.Field(field.tag, field.indicators, parts))
    return copy.as_marc()


MARC21 = marc(
    "024 $a10.1234/cn_12$2doi",
    "100 $aMüller, Anna,$d1950-",
    f"245 $a{TITLE} /$cby A. Müller",
    "700 $aTrennick, Peter.",
    "773 $tCoastal Notes.$gVol. 12, no. 3 (2009), p. 45-61",
    level="a",
)
UNIMARC = marc(
    "017 $a10.1234/cn_12",
    f"2001$a{TITLE}",
    "461 $12001 $aCoastal Notes",
    "463 $12001 $aТ. 12, № 3$vС. 45-61$1210  $d2009",
    "700 $aMüller$bA.$gAnna",
    "701 $aTrennick$gPeter",
    level="a",
)
TEXTS = {
    "a.bib": rf"""@string{{cn = "Coastal"}}
@Article{{key, Author = {{M{{\"u}}ller, Anna and Peter Trennick and others}}, title = "{{{TITLE}}}",
  journal = cn # " Notes", year = 2009, volume = 12, number = {{3}}, pages = {{45--61}}, doi = {{10.1234/cn\_12}}}}
""",
    "a.ris": """TY  - JOUR
TI  - Tidal sorting of gravel
on sheltered beaches
AU  - Müller, Anna
AU  - Trennick, Peter
JO  - Coastal Notes
PY  - 2009/05//
VL  - 12
IS  - 3
SP  - 45
EP  - 61
DO  - https://doi.org/10.1234/cn_12
ER  -
""",
    "a.enw": f"%0 Journal Article\n%T {TITLE}\n%A Müller, Anna\n%A Trennick, Peter\n%J Coastal Notes\n%D 2009\n"
    "%V 12\n%N 3\n%P 45–61\n%R 10.1234/cn_12\n",
    "a.nbib": f"PMID- 77\nTI  - {TITLE}.\nFAU - Müller, Anna\nAU  - Müller A\nFAU - Trennick, Peter\nDP  - 2009 May\n"
    "JT  - Coastal\n      Notes\nVI  - 12\nIP  - 3\nPG  - 45-61\nAID - S1 [pii]\nAID - 10.1234/cn_12 [doi]\n",
    "a.isi": f"FN Export\nVR 1.0\nPT J\nAF Müller, Anna\n   Trennick, Peter\nTI {TITLE}\nSO Coastal Notes\nPY 2009\n"
    "VL 12\nIS 3\nBP 45\nEP 61\nDI 10.1234/cn_12\nER\n\nEF\n",
    "csl.json": json.dumps([ARTICLE], indent=1, ensure_ascii=False),
    "csl.jsonl": json.dumps(ARTICLE, ensure_ascii=False) + "\n",
    "crossref.json": json.dumps({"status": "ok", "message": {"facets": {}, "items": [CROSSREF]}}),
    "crossref-work.json": json.dumps({"status": "ok", "message": CROSSREF}),
    "openalex.json": json.dumps({"meta": {"count": 1}, "results": [OPENALEX]}),
    "datacite.json": json.dumps({"data": {"id": "10.1234/cn_12", "attributes": DATACITE}}),
    "en.csv": "Type,Title,Authors,Source title,Year,Volume,Issue,Page start,Page end,DOI\n"
    f'Article,{TITLE},"Müller, Anna; Trennick, Peter",Coastal Notes,2009,12,3,45,61,10.1234/cn_12\n',
    "ru.csv": "Публикации кафедры\n\nВид;Название статьи;Автор(ы);Журнал;Год;Том;Номер;Страницы;DOI\n;;;;;;;;\n"
    f"Статья;{TITLE};Anna Müller, Peter Trennick;Coastal Notes;2009 г.;12,0;3;С. 45–61;10.1234/cn_12\nИтого;1\n",
}
XML = {
    "oai.xml": OAI.format(f"<GetRecord><record><metadata>{DUBLIN_CORE}</metadata></record></GetRecord>"),
    "marc.xml": pymarc.record_to_xml(MARC21, namespace=True).decode(),
    "endnote.xml": f"""<xml><records><record><ref-type name="Journal Article">17</ref-type>
<contributors><authors><author><style>Müller, Anna</style></author><author>Trennick, Peter</author></authors>
</contributors><titles><title>{TITLE}</title><secondary-title>Coastal Notes</secondary-title></titles>
<pages>45-61</pages><volume>12</volume><number>3</number><dates><year>2009</year></dates>
<electronic-resource-num>10.1234/cn_12</electronic-resource-num></record></records></xml>""",
    "crossref.xml": f"""<doi_batch><body><journal><journal_metadata><full_title>Coastal Notes</full_title>
</journal_metadata><journal_issue><publication_date><year>2009</year></publication_date>
<journal_volume><volume>12</volume></journal_volume><issue>3</issue></journal_issue>
<journal_article><titles><title>{TITLE}</title></titles><contributors>
<person_name><given_name>Anna</given_name><surname>Müller</surname></person_name>
<person_name><given_name>Peter</given_name><surname>Trennick</surname></person_name></contributors>
<pages><first_page>45</first_page><last_page>61</last_page></pages><doi_data><doi>10.1234/cn_12</doi></doi_data>
</journal_article></journal></body></doi_batch>""",
}
FILES = {name: text.encode() for name, text in (TEXTS | XML).items()}
FILES |= {"marc21.mrc": MARC21.as_marc(), "unimarc.iso": UNIMARC.as_marc()}


def read(folder, name, content, layout=None):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return list(read_records(folder / name, layout))


def titles_and_places(entries):
    return [entry.place if isinstance(entry, Problem) else entry["title"] for entry in entries]
