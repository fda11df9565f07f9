"""The LaTeX of a BibTeX value as plain text."""

import re
from functools import cache, lru_cache

from pylatexenc import latex2text

ESCAPED = re.compile(r"\\([&%#_$])")
SYMBOLS = {"textbackslash": "\\", "textasciitilde": "~", "textasciicircum": "^", "textbraceleft": "{"}
SYMBOLS |= {"textbraceright": "}", "TeX": "TeX", "LaTeX": "LaTeX", "BibTeX": "BibTeX"}
WRAPPERS = ("texttt", "textsf", "textup", "textnormal", "mbox")


@cache
def _converter() -> latex2text.LatexNodes2Text:
    context = latex2text.get_default_latex_context_db()
    macros = [latex2text.MacroTextSpec(name, symbol) for name, symbol in SYMBOLS.items()]
    macros += [latex2text.MacroTextSpec(name, discard=False) for name in WRAPPERS]
    context.add_context_category("citarium", prepend=True, macros=macros)
    return latex2text.LatexNodes2Text(latex_context=context)


def plain_text(latex: str) -> str:
    commands = ESCAPED.sub("", latex)
    if "\\" in commands or commands.count("$") > 1:
        return _converted(latex)
    # Most values have no command, and the converter takes a millisecond each.
    plain = latex.replace("~", " ")
    for ligature, character in (("---", "—"), ("--", "–"), ("``", "“"), ("''", "”")):
        plain = plain.replace(ligature, character)
    return ESCAPED.sub(r"\1", plain.replace("{", "").replace("}", ""))


@lru_cache(maxsize=4096)
def _converted(latex: str) -> str:
    # People leave % and & unescaped, and mean the characters.
    return _converter().latex_to_text(re.sub(r"(?<!\\)[%&]", r"\\\g<0>", latex))
