"""The abstract finaliser: starts from a heading or the likeliest paragraph, and follows the text to its end."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from extraction.cleaning import join_lines
from extraction.header.keywords import INLINE_KEYWORDS, KEYWORDS
from extraction.header.languages import is_cyrillic, language_of
from extraction.header.model import Labelled
from extraction.lines import Line

SHORTEST, LONGEST = 60, 6000  # characters
_HEADING = re.compile(
    r"(?:a ?b ?s ?t ?r ?a ?c ?t|s ?u ?m ?m ?a ?r ?y|synopsis|а ?н ?н ?о ?т ?а ?ц ?и ?я(?: статьи)?|резюме|реферат"
    r"|resumo|resumen|résumé|zusammenfassung|annotation)(?:\s*[.:—–|-]+\s*|\s*$|\s+(?-i:(?=[A-ZА-Я])))",
    re.IGNORECASE,
)
_SECTION = re.compile(
    r"(?i:background|objectives?|aims?|purpose|context|importance|design|settings?|participants|patients|subjects"
    r"|materials?|method(?:s|ology)|interventions?|main|primary|results?|findings|discussion|conclusions?|significance"
    r"|interpretation|implications|limitations|case|trial|clinical|practical|originality|métodos?|resultados|conclus\w+"
    r"|цел[ьи]|материалы?|методы?|методология|результаты|выводы?|заключение|актуальность|обсуждение)\b"
    r"(?:[\w /&-]{0,45}(?::|$)|(?: \w+){0,2}\.| (?=[A-ZА-Я][a-zа-я ]))"
)
_INTRODUCTION = re.compile(
    r"(?:(?:\d|I)\.? ?\|? ?)?(?i:introduction|введение|einleitung|introdu[cç]\w+)\W*$"
    r"|(?:1|I)\.? ?\|? [A-ZА-Я][^.]{3,60}$"
)
_NOTICE = re.compile(
    r"(?i:citation|cite this|to cite|how to cite|for citation|для цитирования|doi|https?://|received|editor|jel|pacs|msc"
    r"|удк|поступила|copyright|corresponding|e-?mail|\d{4} mathematics subject|categories and subject|ccs concepts)\b|©"
)
_RIGHTS = re.compile(r"\s(?:©|Copyright ©|Ó \d{4})[^©]{0,200}$")
_FINISHED = re.compile(r"[.!?][\])”»\d,–]*$")


def is_heading(text: str) -> bool:
    """Whether the line is, or opens with, the word "Abstract" in some language."""
    return (text[0].isupper() or text[1:2] == " ") and bool(_HEADING.match(text))


@dataclass(slots=True)
class Paragraph:
    lines: list[Line]
    score: float
    adjoins: bool  # set directly under the paragraph before
    heading: bool
    closes: bool  # keywords or a notice: no abstract holds it

    @property
    def opening(self) -> str:
        return self.lines[0].text

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)

    @property
    def size(self) -> float:
        return self.lines[len(self.lines) // 2].size

    @property
    def finished(self) -> bool:
        return bool(_FINISHED.search(self.lines[-1].text[-12:]))

    @property
    def length(self) -> int:
        return sum(len(line.text) for line in self.lines)


def _paragraphs(labelled: Labelled) -> list[Paragraph]:
    lines, blocks = labelled.lines, labelled.blocks
    paragraphs: list[Paragraph] = []
    for index, (line, score) in enumerate(zip(lines, labelled.scores["abstract"], strict=True)):
        above, text = lines[index - 1], line.text
        adjoins = index > 0 and blocks[index] == blocks[index - 1]
        heading, closes, after_stop = is_heading(text), False, above.text.endswith(".")
        if not text[0].islower():
            notice = (after_stop or not adjoins) and _NOTICE.match(text)
            closes = bool(notice or KEYWORDS.match(text) or _INTRODUCTION.match(text))
        indented = after_stop and (line.left > above.left + 3 or above.right < line.right - 20)
        if not adjoins or heading or closes or indented or (paragraphs[-1].closes and score > 0):
            paragraphs.append(Paragraph([], 0, adjoins, heading, closes))
        paragraph = paragraphs[-1]
        paragraph.lines.append(line)
        paragraph.score += (score - paragraph.score) / len(paragraph.lines)
    return paragraphs


def _continues(taken: Sequence[Paragraph], candidate: Paragraph, following: Paragraph, skipped: bool) -> bool:
    """Whether a paragraph belongs to the abstract so far; `skipped` if other text lies between them."""
    text = max(taken, key=lambda paragraph: paragraph.length)
    last, is_label = taken[-1], candidate.length < 50
    body = following if is_label else candidate
    if abs(body.size - text.size) > 0.4 or is_cyrillic(body.opening) != is_cyrillic(text.opening):
        return last.length < 50 and not skipped and candidate.score > -0.5
    if candidate.length > 200 and language_of(candidate.text) != language_of(text.text):
        return False
    if not last.finished and (candidate.opening[0].islower() or (not skipped and last.length < 50)):
        return True
    structured = any(_SECTION.match(line.text) for paragraph in taken for line in paragraph.lines[:1])
    concluded = any(line.text.lower().startswith(("conclu", "вывод", "заключ")) for p in taken for line in p.lines)
    if structured and not concluded and _SECTION.match(candidate.opening):
        return True
    return min(candidate.score + 0.5 * is_label, body.score) > (
        0.3 if skipped or concluded else -0.3 if candidate.adjoins else -0.1
    )


def _leads_into(before: Paragraph, paragraph: Paragraph) -> bool:
    alike = abs(before.size - paragraph.size) < 0.4 and is_cyrillic(before.opening) == is_cyrillic(paragraph.opening)
    return alike and before.length > 150 and before.score > -0.9 and not before.closes


def _follow(paragraphs: Sequence[Paragraph], start: int) -> list[Paragraph]:
    taken, skipped = [paragraphs[start]], False
    for position in range(start + 1, len(paragraphs)):
        candidate, following = paragraphs[position], paragraphs[min(position + 1, len(paragraphs) - 1)]
        is_first = len(taken) == 1 and taken[0].length < 25
        introduction = _INTRODUCTION.match(candidate.opening)
        if is_first and not candidate.heading and (introduction or not candidate.closes):
            taken.append(candidate)
            continue
        if candidate.heading or introduction or (KEYWORDS.match(candidate.opening) and taken[-1].finished):
            break
        if not candidate.closes and _continues(taken, candidate, following, skipped):
            taken.append(candidate)
            skipped = False
        else:
            skipped = True
    return taken


def _text(paragraphs: Sequence[Paragraph]) -> str:
    lines = [line for paragraph in paragraphs for line in paragraph.lines]
    text = join_lines((line.text for line in lines), lines)[:LONGEST]
    if heading := _HEADING.match(text):
        text = text[heading.end() :]
    return _RIGHTS.sub("", INLINE_KEYWORDS.split(text)[0]).strip()


def find_abstracts(labelled: Labelled) -> list[str]:
    """The likeliest abstract in each language, the likeliest first."""
    paragraphs = _paragraphs(labelled)
    found: list[tuple[float, str]] = []
    used: set[int] = set()
    for start, paragraph in enumerate(paragraphs):
        if id(paragraph) in used or paragraph.closes:
            continue
        sections = sum(map(paragraph.text.__contains__, ("Methods:", "Results:", "Conclusion:", "Conclusions:"))) > 1
        following = paragraphs[min(start + 1, len(paragraphs) - 1)].opening
        before_keywords = paragraph.length > 100 and paragraph.score > -1.2 and bool(KEYWORDS.match(following))
        evidence = 1.5 * paragraph.heading + 1.5 * sections + before_keywords
        if evidence or (paragraph.score > -0.4 and not paragraph.opening.startswith("Введение")):
            taken = _follow(paragraphs, start)
            before = paragraphs[start - 1]
            if start and not paragraph.heading and id(before) not in used and _leads_into(before, paragraph):
                taken.insert(0, before)
            length = sum(each.length for each in taken)
            score = sum(each.score * each.length for each in taken) / length + evidence
            if score > -0.35 and len(text := _text(taken)) >= SHORTEST:
                found.append((score + min(length, 600) / 600 - 0.02 * start, text))
                used.update(map(id, taken))
    by_language: dict[str, str] = {}
    for _, text in sorted(found, reverse=True):
        by_language.setdefault(language_of(text), text)
    return list(by_language.values())
