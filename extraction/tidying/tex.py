"""TeX as plain text. Formulas stay as they are written, but for a lone symbol or index."""

import re
from functools import cache, lru_cache

from pylatexenc import latex2text

from extraction.tidying import formulas

ESCAPED = re.compile(r"\\([&%#_$])")
SYMBOLS = {"textbackslash": "\\", "textasciitilde": "~", "textasciicircum": "^", "textbraceleft": "{"}
SYMBOLS |= {"textbraceright": "}", "TeX": "TeX", "LaTeX": "LaTeX", "BibTeX": "BibTeX"}
WRAPPERS = ("texttt", "textsf", "textup", "textnormal", "mbox")

LONE_SYMBOL = re.compile(r"\$(?:(?P<symbol>\\[A-Za-z]+|[A-Za-z<>=+])|(?P<level>[_^])(?P<index>\d|\{[\d+-]+\}))\$")
ACCENTED = r"""\\["'`^~=.](?:\{(?:[A-Za-z]|\\i)\})|\\[cvuHkr]\{[A-Za-z]\}"""
LETTER = r"\\(?:ss|ae|AE|oe|OE|aa|AA|[oOlLi])"
CHARACTER = re.compile(
    rf"""\{{(?:{ACCENTED}|\\["'`^~=.]\\?[A-Za-z]|\\[cvuHkr] [A-Za-z]|{LETTER})\}}|{ACCENTED}|{LETTER}\{{\}}"""
    r"""|(?<=[A-Za-z])\\["'`^~][aeiouyn]|(?<!\\)\\[&%#_]"""
    r"|\\(?:text(?:e[nm]dash|quote(?:dbl)?(?:left|right)|degree|registered|trademark)|ldots|(?:La|Bib)?TeX)\b(?:\{\})?"
)
STYLED = re.compile(
    r"(?:\\(?:emph|text(?:it|bf|sc|rm|sl|tt|sf|up|normal)|mbox|url)\{|\{\\(?:it|bf|em|sc|rm|sl|tt) )([^{}]*)\}"
)


def without_tex(text: str) -> str:
    """For text that may have bits of TeX in it: any other backslash, brace or dollar means itself."""
    if "\\" not in text and "$" not in text:
        return text
    text = CHARACTER.sub(lambda command: _converted(command[0]), _with_formulas_masked(text))
    return formulas.unmasked(STYLED.sub(r"\1", text))


def plain_text(latex: str) -> str:
    """For text that is all TeX, as a BibTeX value is."""
    if "$" in latex or "\\" in latex:
        latex = _with_formulas_masked(latex)
        commands = ESCAPED.sub("", latex)
        return formulas.unmasked(_converted(latex) if "\\" in commands or commands.count("$") > 1 else _unbraced(latex))
    return _unbraced(latex)


def _unbraced(latex: str) -> str:
    """Most values have no command, and the converter takes a millisecond each."""
    plain = latex.replace("~", " ")
    for ligature, character in (("---", "—"), ("--", "–"), ("``", "“"), ("''", "”")):
        plain = plain.replace(ligature, character)
    return ESCAPED.sub(r"\1", plain.replace("{", "").replace("}", ""))


def _with_formulas_masked(text: str) -> str:
    return formulas.FORMULA.sub(lambda formula: _lone_symbol(formula[0]) or formulas.inert(formula[0]), text)


def _lone_symbol(formula: str) -> str:
    match = LONE_SYMBOL.fullmatch(formula)
    if not match:
        return ""
    if match["index"]:
        return formulas.as_index(match["index"].strip("{}"), raised=match["level"] == "^")
    try:
        symbol = _converted(formula)
    except (AttributeError, LookupError, TypeError, ValueError):  # a command that lacks its arguments
        return ""
    return symbol if len(symbol) == 1 else ""


@cache
def _converter() -> latex2text.LatexNodes2Text:
    context = latex2text.get_default_latex_context_db()
    macros = [latex2text.MacroTextSpec(name, symbol) for name, symbol in SYMBOLS.items()]
    macros += [latex2text.MacroTextSpec(name, discard=False) for name in WRAPPERS]
    context.add_context_category("citarium", prepend=True, macros=macros)
    return latex2text.LatexNodes2Text(latex_context=context)


@lru_cache(maxsize=4096)
def _converted(latex: str) -> str:
    # People leave % and & unescaped, and mean the characters.
    return _converter().latex_to_text(re.sub(r"(?<!\\)[%&]", r"\\\g<0>", latex))
