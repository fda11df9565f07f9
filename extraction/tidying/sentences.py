"""A definition as a whole sentence."""

import re

PRONOUNS = "кто|кого|кому|кем|ком|что|чего|чему|ч[её]м|как[а-я]{0,3}|чей|чь[а-яё]{1,3}|где|куда|откуда|когда"
SHORTENED = re.compile(rf"\b(?:(?i:({PRONOUNS}))[-‑]([лн])\.|(sm?b|sm?th)\.)(?=( [A-ZА-ЯЁ])?)")
IN_FULL = {"л": "-либо", "н": "-нибудь", "sb": "somebody", "smb": "somebody", "sth": "something", "smth": "something"}
HINTS = ("л.", "н.", "b.", "th.")

# A plain word: not pH, α-helix, x = 1, sin(x) or an address.
FIRST_WORD = re.compile(
    r"""([—–―«"“„( ]*)(?:[а-яё][а-яё\u0301]*|[a-z][a-zß-ÿ'’]+|a(?= [a-zA-Z]{2}))"""
    r"""(?=[-,;:.!?»"”)]*(?: |$)|-\w)(?! [=<>])"""
)
ENDED = re.compile(r"""[.!?…][»"”’'\]]*$|(?:^|[.!?…] )\([^()]*[.!?…]\)$|(?:://|www\.)[^ ]{1,2000}$""")
LETTER = re.compile(r"[^\W\d_]")


def without_abbreviations(text: str) -> str:
    """Those that only dictionaries use: "кого-л.", "sth."."""
    for hint in HINTS:
        if hint in text:
            return SHORTENED.sub(_in_full, text)
    return text


def _in_full(match: re.Match[str]) -> str:
    pronoun, particle, english, next_sentence = match.groups("")
    return pronoun + IN_FULL[particle or english] + ("." if next_sentence else "")


def as_sentence(text: str) -> str:
    if not LETTER.search(text):
        return text
    if text.startswith("- "):  # speech, which a spreadsheet would take for a formula
        text = "—" + text[1:]
    if word := FIRST_WORD.match(text):
        at = word.end(1)
        text = text[:at] + text[at].upper() + text[at + 1 :]
    if text.endswith((".", "!", "?", "…")):
        return text
    text = text.rstrip(" ,;:")
    return text if ENDED.search(text) else text + "."
