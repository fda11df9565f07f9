"""The keyword finaliser."""

import re

from extraction.cleaning import join_lines
from extraction.header.languages import is_cyrillic
from extraction.header.model import Labelled

KEYWORDS = re.compile(
    r"(?:k ?e ?y[ -]?w ?o ?r ?d ?s?(?: and phrases)?|index terms|ключевые слова(?: и (?:фразы|словосочетания))?"
    r"|descritores|descriptors|mots[- ]clés|schlüsselwörter"
    r"|palavras[- ]chave|palabras clave|schlagwörter)(?:\s*[.:—–-]+\s*|\s*$|\s+)",
    re.IGNORECASE,
)
INLINE_KEYWORDS = re.compile(r"(?<=\. )(?:Key ?words|KEY ?WORDS|Ключевые слова)\s*:")
_AFTER_KEYWORDS = re.compile(r"(?i:doi|pacs|msc|jel|для цитирования|for citation|received|abstract|удк)\b|©")


def find_keywords(labelled: Labelled, cyrillic: bool) -> list[str]:
    lines, blocks, scores = labelled.lines, labelled.blocks, labelled.scores["keywords"]
    for start, line in enumerate(lines):
        heading = KEYWORDS.match(line.text) or (len(line.text) > 200 and INLINE_KEYWORDS.search(line.text))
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
        joined = join_lines(texts, lines[start + (not rest) :][: len(texts)])
        separator = next((mark for mark in (";", "·", "•", "|", ",", " – ", " - ", ". ") if mark in joined), None)
        keywords = (keyword.strip(" .") for keyword in (joined.split(separator) if separator else texts))
        return [keyword for keyword in keywords if 1 < len(keyword) < 100]
    return []
