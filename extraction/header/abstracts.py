"""The abstract and keyword finalisers."""

import re

from extraction.cleaning import join_lines
from extraction.header.model import Labelled
from extraction.header.words import is_cyrillic

SHORTEST = 60
_HEADING = re.compile(
    r"(?:a ?b ?s ?t ?r ?a ?c ?t|s ?u ?m ?m ?a ?r ?y|synopsis|аннотация(?: статьи)?|резюме|реферат|resumo|resumen"
    r"|résumé|zusammenfassung)(?:\s*[.:—–|-]+\s*|\s*$|\s+(?-i:(?=[A-ZА-Я])))",
    re.IGNORECASE,
)
_KEYWORDS = re.compile(
    r"(?:k ?e ?y[ -]?w ?o ?r ?d ?s?(?: and phrases)?|index terms|ключевые слова(?: и (?:фразы|словосочетания))?"
    r"|palavras[- ]chave|palabras clave|schlagwörter)(?:\s*[.:—–-]+\s*|\s*$|\s+)",
    re.IGNORECASE,
)
_INLINE_KEYWORDS = re.compile(r"(?<=\. )(?:Key ?words|KEY ?WORDS|Ключевые слова)\s*:")
_RIGHTS = re.compile(r"\s(?:©|Copyright ©|Ó \d{4})[^©]{0,200}$")
_AFTER_KEYWORDS = re.compile(r"(?i:doi|pacs|msc|jel|для цитирования|for citation|received|abstract|удк)\b|©")


def find_abstract(labelled: Labelled, cyrillic: bool) -> str:
    """The run of lines in one script with the highest total score. It may step over a footer or a side column."""
    lines, scores = labelled.lines, labelled.scores["abstract"]
    own = [score > -0.7 and is_cyrillic(line.text) == cyrillic for line, score in zip(lines, scores, strict=True)]
    best, best_total, start, total = range(0), 0.0, 0, 0.0
    for index, line in enumerate(lines):
        heading = _HEADING.match(line.text)
        if total <= 0 or heading or _KEYWORDS.match(lines[index - 1].text):
            start, total = index, 0.0
        weight = min(len(line.text) / 80, 5)
        total += max(scores[index], -0.5) * weight if own[index] else -0.5 * weight - 0.2
        if total > best_total:
            best, best_total = range(start, index + 1), total
    kept = [lines[index].text for index in best if own[index] and not _KEYWORDS.match(lines[index].text)]
    text = _INLINE_KEYWORDS.split(join_lines(kept))[0]
    if heading := _HEADING.match(text):
        text = text[heading.end() :]
    text = _RIGHTS.sub("", text).strip()
    return text if len(text) >= SHORTEST else ""


def find_keywords(labelled: Labelled, cyrillic: bool) -> list[str]:
    lines, blocks, scores = labelled.lines, labelled.blocks, labelled.scores["keywords"]
    for start, line in enumerate(lines):
        heading = _KEYWORDS.match(line.text) or (len(line.text) > 200 and _INLINE_KEYWORDS.search(line.text))
        if not heading or line.text[0].islower() or is_cyrillic(heading[0]) != cyrillic:
            continue
        texts = [rest] if (rest := line.text[heading.end() :]) else []
        for index in range(start + 1, min(start + 12, len(lines))):
            text = lines[index].text
            unfinished = not texts or texts[-1].endswith((",", ";", "-"))
            runs_on = blocks[index] == blocks[index - 1] and (text[0].islower() or scores[index] > -0.5)
            if _AFTER_KEYWORDS.match(text) or not (unfinished or (runs_on and not texts[-1].endswith("."))):
                break
            texts.append(text)
        joined = join_lines(texts)
        separator = next((mark for mark in (";", "·", "•", "|", ",", " – ", " - ", ". ") if mark in joined), None)
        keywords = (keyword.strip(" .") for keyword in (joined.split(separator) if separator else texts))
        return [keyword for keyword in keywords if 1 < len(keyword) < 100]
    return []
