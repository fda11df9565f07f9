"""What a word says about its line: its shape, and the context dictionaries that hold it."""

import re
from functools import cache, lru_cache
from pathlib import Path
from zlib import crc32

from extraction.names import PARTICLES

DATA = Path(__file__).with_name("data")
STEM_LENGTH = 6
BUCKETS = 1 << 13

CUES = {
    "function": "the of and in for to a an on with by from as at or its и в на с для по к из о об при от как за у",
    "verb": "is are was were we be been has have this that these which our can not it "
    "что это мы не был была были является может который также его их",
    "organisation": "university department dept institute school faculty college center centre laboratory lab hospital "
    "division academy inc ltd corporation ministry unit clinic agency foundation gmbh cnrs facultad instituto "
    "университет институт кафедра факультет академия лаборатория центр центра ран учреждение министерство ооо оао ао "
    "зао фгбоу фгуп фгаоу гоу впо нии ниу мгу государственный федеральный",
    "place": "usa uk china germany france japan italy canada australia india spain brazil korea russia moscow kingdom "
    "states netherlands switzerland sweden iran street road box россия москва ул пр г санкт федерация обл",
    "degree": "phd md msc mph bsc dr prof professor student mbbs rn member fellow доктор канд кандидат доцент доц проф "
    "профессор аспирант студент магистрант ктн дтн кфмн дфмн наук сотрудник преподаватель инженер зав",
    "abstract": "abstract summary synopsis resumo resumen résumé zusammenfassung аннотация резюме реферат",
    "section": "background objective methods results conclusion purpose aim aims findings design setting цель выводы",
    "summary": "paper study propose present show describe investigate статье работе рассмотрены рассматривается "
    "предложен представлен приведены показано исследован описан получены проведен",
    "keywords": "keywords key index palavras palabras schlagwörter ключевые",
    "opening": "introduction einleitung introdução introducción введение постановка",
    "history": "received accepted revised published submitted online available edited editor reviewed "
    "поступила получена принята редакцию",
    "rights": "copyright license licence creative commons rights reserved permits distributed attribution access",
    "contact": "correspondence email mail tel fax phone address author authors автор авторы тел почта",
    "serial": "journal vol volume issue pp issn doi proceedings conference press citation cite "
    "журнал вестник известия том вып выпуск серия труды конференция цитирования",
    "genre": "research original review case report letter letters editorial commentary communication brief short "
    "dispatches perspective article оригинальная обзор научная статья",
    "code": "удк udc ббк isbn pacs msc jel грнти",
    "month": "january february march april june july august september october november december",
    "funding": "supported grant funded funding поддержке рффи грант гранта",
    "figure": "figure fig table рис рисунок таблица",
    "thesis": "диссертация автореферат соискание степени специальность рукописи выпускная квалификационная дипломная "
    "курсовая магистерская thesis dissertation degree fulfillment requirements направление",
    "role": "руководитель консультант выполнил выполнила оппоненты рецензент редакцией supervisor advisor committee",
    "textbook": "учебное пособие учебник монография сборник материалы тезисы издательство издание edition",
}
SHAPES = (
    "lower capitalised upper initials number year mixed comma stop colon mark marked email url bracket cyrillic "
    "common unknown_capital given surname patronymic hyphen_end formula citation copyright_sign"
)
TRAITS = [*SHAPES.split(), *CUES]
BIT = {trait: 1 << position for position, trait in enumerate(TRAITS)}

MARKS = re.compile(r"[\d¹²³⁴-⁹⁰*∗†‡§¶#‖✉⁎☯¤⇑+^{}]+|\[[a-z, ]+\]|(?<=[a-z])(?:ID|iD)\b")
_NOT_LETTERS = re.compile(r"[\W\d_]+")
_INITIALS = re.compile(r"(?:[A-ZА-ЯЁ][a-zа-я]?\.-?){1,3}[,;]?|[A-Z],?")
_GLUED_INITIALS = re.compile(r"(?:[A-ZА-ЯЁ]\.){1,2}[A-ZА-ЯЁ]\w|\w{3,}[A-ZА-ЯЁ]\.[A-ZА-ЯЁ]\.")
_SURNAME = re.compile(r"(?:[оеё]ва?|[иы]на?|[сц]к(?:ий|ая)|нко|[ую]к|ян|[oe]va?|sk(?:y|ii|iy|aya)|nko)$")
_PATRONYMIC = re.compile(r"(?:[ое]вича?|ьича?|[ое]вн[аы]|ичн[аы]|[oe]vich|[oe]vna)$")
_SIGNS = re.compile(
    r"(?P<email>@)|(?P<url>^http|^www\.)|(?P<year>(?<!\d)(?:19|20)\d\d(?!\d))|(?P<citation>\[\d|\(\d\d?(?:[–,]\d\d?)*\)[.,;])|(?P<bracket>[()])"
    r"|(?P<mark>[*∗†‡§¶#])|(?P<formula>[=<>±%∈≤+])|(?P<copyright_sign>©)|(?P<marked>(?<=[^\W\d]{2}),?\d)"
)
_ENDINGS = {",": BIT["comma"], ";": BIT["comma"], ".": BIT["stop"], ":": BIT["colon"], "-": BIT["hyphen_end"]}


def letters_of(word: str) -> str:
    return (word if word.isalpha() else _NOT_LETTERS.sub("", word)).lower()


def name_case(word: str) -> str:
    """A word of a name that is printed in capitals, in ordinary case. Initials stay."""
    return word.title() if word.isupper() and "." not in word and (len(word) > 2 or word.lower() in PARTICLES) else word


@cache
def word_list(name: str) -> frozenset[str]:
    return frozenset((DATA / f"{name}.txt").read_text(encoding="utf-8").splitlines())


@cache
def _cue_bits() -> dict[str, int]:
    bits: dict[str, int] = {}
    for cue, words in CUES.items():
        for word in words.split():
            bits[word[:STEM_LENGTH]] = bits.get(word[:STEM_LENGTH], 0) | BIT[cue]
    return bits


@lru_cache(maxsize=1 << 16)
def describe(word: str) -> int:
    """The word's traits as low bits, and above them the bucket of its stem."""
    letters = letters_of(word)
    stem = letters[:STEM_LENGTH]
    bits = _cue_bits().get(stem, 0)
    if not word.isalpha():
        bits |= _ENDINGS.get(word[-1:], 0)
        for sign in _SIGNS.finditer(word):
            bits |= BIT[str(sign.lastgroup)]
    common = stem in word_list("common-stems")
    bits |= BIT["common"] * common | BIT["cyrillic"] * ("а" <= stem[:1] <= "я")
    if not letters:
        bits |= BIT["number"]
    elif word.islower():
        bits |= BIT["lower"]
    elif _INITIALS.fullmatch(word):
        bits = bits & ~BIT["stop"] | BIT["initials"]
    else:
        bits |= BIT["upper" if word.isupper() else "capitalised" if word[0].isupper() else "mixed"]
        bits |= BIT["unknown_capital"] * (not common) | BIT["given"] * (letters in word_list("given-names"))
        bits |= BIT["initials"] * ("." in word and bool(_GLUED_INITIALS.match(word)))
        bits |= BIT["surname"] * bool(_SURNAME.search(letters[-4:]))
        bits |= BIT["patronymic"] * bool(_PATRONYMIC.search(letters[-6:]))
    return bits | crc32(stem.encode()) % BUCKETS << len(TRAITS)


def has(word: str, trait: str) -> bool:
    return bool(describe(word) & BIT[trait])
