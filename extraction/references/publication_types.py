"""The CSL type of a parsed reference."""

import re

from extraction.record import Record

THESIS = re.compile(
    r"thesis|dissert|th[eè]se|\bdiss?\b|\bдис|автореф|avtoref|ph\.? ?d|(?:diplom|master|magister)arbeit"
)
REPORT = re.compile(r"report|\brep\b|working|discussion|bericht|отч[её]т|препринт|preprint")
MEETING = re.compile(r"\bconf(?:\b|eren)|\bsymp|workshop|congress|\bконф(?:\b|ерен)|симпоз|тезисы|\bkonf(?:\b|eren)")
PROCEEDINGS = re.compile(r"\bproc(?:\b|eedings)")
PATENT = re.compile(r"(?:u\.?s\.? )?patent(?: no\.?)? \d|пат\.|патент(?: рф| на| №| \d)|а\. ?с\. |свидетельство о")
STANDARD = re.compile(r"(?:гост|снип|санпин|gost|iso|din) (?:[\w/]+ ){0,2}\d")
LEGISLATION = re.compile(r"(?:федеральный закон|постановление|приказ|указ|распоряжение) ")


def publication_type(record: Record) -> str:
    genre, title = record.get("genre", "").lower(), record.get("title", "").lower()
    if THESIS.search(genre):
        return "thesis"
    if PATENT.match(genre) or PATENT.match(title):
        return "patent"
    if "author" not in record and (STANDARD.match(title) or LEGISLATION.match(title)):
        return "standard" if STANDARD.match(title) else "legislation"
    has_imprint = "publisher" in record or "publisher-place" in record
    if "container-title" in record:
        return _type_of_part(record, has_imprint)
    if REPORT.search(genre):
        return "report"
    if has_imprint or "number-of-pages" in record or "ISBN" in record:
        return "book"
    return "article" if "arxiv" in record else "webpage" if "URL" in record else "document"


def _type_of_part(record: Record, has_imprint: bool) -> str:
    host = record["container-title"].lower()
    # "Proceedings" with volumes and no publisher are a journal, as an academy's or a society's are.
    is_periodical = "issue" in record or ("volume" in record and not has_imprint)
    if "event-title" in record or MEETING.search(host) or (PROCEEDINGS.search(host) and not is_periodical):
        return "paper-conference"
    if "arxiv" in record and host.startswith(("arxiv", "corr")):
        return "article"
    return "chapter" if (has_imprint or "editor" in record) and not is_periodical else "article-journal"
