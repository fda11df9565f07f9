"""Dictionary labels, which say how or where a word is used and not what it means."""

import re

from extraction.spaces import single_spaced
from extraction.tidying.formulas import unmasked

START, END = "\ufdee", "\ufdef"  # around a label that a template printed
STYLES = (
    "разг|прост|простореч|устар|книжн|перен|пренебр|неодобр|презр|бран|вульг|груб|шутл|ирон|жарг|поэт|высок|диал"
    "|собир|ласк|уменьш|фам|редк|офиц|частичн?|colloq|obs|fig"
)
ENGLISH = "informal|formal|colloquial|slang|archaic|obsolete|dated|rare|figurative(?:ly)?|pejorative|derogatory|vulgar"
# These also shorten ordinary words, as in "физ. лицо", so they count only in brackets.
SUBJECTS = (
    "техн?|мед|биол|бот|зоол|анат|физ|хим|мат|матем|юр|экон|фин|лингв|филос|истор|ист|геол|геогр|астрон|воен|муз"
    "|морск?|спорт|комп|информ|религ|церк|спец|обл|рег|проф|местн"
)
KNOWN = rf"(?:(?:{STYLES}|{SUBJECTS})\.|(?:{ENGLISH}|редко|реже|частично|обычно)\b)"
CONNECTIVES = ("также", "и", "или", "also", "and", "or", "_")

MARKED = rf"{START}([^{START}{END}]*){END}"
LEADING = re.compile(
    rf"[ ,;:—–-]*+(?:(?:{'|'.join(CONNECTIVES)}) (?={START}))?(?:{MARKED}"
    rf"|\(({START}[^()]*{END})\)"
    rf"|''\(?((?:[a-zа-яё][^']{{0,100}}[.:]|{KNOWN}(?:, {KNOWN})*)),?\)?''(?!')|''([a-zа-яё][^']{{0,100}})''(?=:)"
    rf"|\(((?i:{KNOWN}(?:,? {KNOWN})*))\)"
    rf"|([а-яё]{{2,20}}\.)(?=:)|((?:{STYLES})\.)(?=,? ))"
)
ELSEWHERE = re.compile(rf" ?\((?:{START}[^{START}{END}]*{END}[, ]*)+\)|{MARKED}(?:[, ]*{MARKED})*:?")
NAME = re.compile(rf"[^\W\d_][\w .-]{{0,30}}\.|{ENGLISH}")


def is_label(template_name: str) -> bool:
    return NAME.fullmatch(template_name) is not None


def marked(label: str) -> str:
    return START + label.replace(START, "").replace(END, "") + END


def take_labels(text: str) -> tuple[str, list[str]]:
    """The text without its labels, and the labels. Past its beginning, only templates make labels."""
    found, at = [], 0
    while label := LEADING.match(text, at):
        found.append(label[label.lastindex or 0])
        at = label.end()
    if at:
        text = text[at:].lstrip(" ,;:—–")
    if START in text:
        found += re.findall(MARKED, text)
        text = re.sub(r" *\0[ \0]*(?=[,;.!?)]|$)|(?<=\()\0 *", "", ELSEWHERE.sub("\0", text)).replace("\0", " ")
    if not found:
        return text, found
    plain = (single_spaced(unmasked(label).replace("''", "")).strip(" ,;:") for label in found)
    return text, [label for label in plain if label and label not in CONNECTIVES]
