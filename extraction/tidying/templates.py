"""What the templates of the Russian and English Wiktionaries print. An unknown one gives the words in it."""

import re
from dataclasses import dataclass

from extraction.tidying.labels import is_label, marked

SIGNS = {"-": " — ", "--": " — ", "mdash": "—", "ndash": "–", "nbsp": " ", "!": "|", "=": "=", "...": "…"}
SIGNS |= {"итп": "и т. п.", "итд": "и т. д.", "ё": "ё"}
EDITORS_NOTES = {"citation needed", "cn", "fact", "rfdef", "rfex", "stub", "senseid", "нет аи", "нет источника"}
HIGHLIGHTING = "выдел"
LABELLING = {"помета", "lb", "lbl", "label", "context", "qualifier", "q"}
LINKING = {"w", "l", "m", "link", "mention"}
QUOTING = {'"', "кавычки"}
LANGUAGE_FIRST = {"lang", "l", "m", "link", "mention", "lb", "lbl", "label", "ux", "кавычки"}
OPENINGS = {"=": "то же, что ", "synonym of": "synonym of "}
SETTINGS = {"lang", "язык", "nocat", "nodot", "sc", "sort", "id"}
LANGUAGE = re.compile(r"[a-z]{2,3}")


@dataclass(slots=True)
class Argument:
    name: str = ""
    value: str = ""


def template_text(name: str, arguments: list[Argument], mark_labels: bool) -> str:
    key = name.lower()
    if key == HIGHLIGHTING:  # it has no named arguments, so "E=mc2" is text
        return " ".join(a.value if a.name in ("", "1") else f"{a.name}={a.value}" for a in arguments)
    words = [word for argument in arguments if argument.name not in SETTINGS and (word := argument.value.strip())]
    if key in EDITORS_NOTES:
        return ""
    if not words and key in SIGNS:
        return SIGNS[key]
    names_a_label = is_label(key)
    if words and (names_a_label or key in LANGUAGE_FIRST or key in OPENINGS) and LANGUAGE.fullmatch(words[0]):
        words = words[1:] if len(words) > 1 or names_a_label else words
    if names_a_label or key in LABELLING:
        labels, words = ([name], words) if names_a_label else (words, [])
        return " ".join([*(map(marked, labels) if mark_labels else labels), *words])
    if not words:
        return name if not arguments and any(map(str.isalnum, name)) else ""
    if key in LINKING:
        return words[-1]
    if key in QUOTING:
        return f"«{' '.join(words)}»"
    if key in OPENINGS:
        return OPENINGS[key] + "; ".join(words)
    return " ".join(words)
