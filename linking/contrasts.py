"""Words that set sister studies apart: "in men" and "in women", "type 1" and "type 2".

People who cite from memory put one word for another too, but they put synonyms, never opposites.
"""

import re
from functools import lru_cache

from extraction.scripts import fold
from linking.marks import NUMERALS

# Each line is one question, and each group between bars one answer to it.
_OPPOSITES = """
men male males boys мужчин мальчиков | women female females girls женщин девочек
adult adults взрослых | child children childhood pediatric paediatric adolescent adolescents детей подростков
acute острый острого острой острых остром | chronic хронический хронического хронической хронических хроническом
sensitive susceptible | resistant refractory
benign доброкачественных | malignant злокачественных
mouse mice murine мышей | rat rats крыс | dog dogs canine собак | cat cats feline кошек
vitro | vivo
urban городских | rural сельских
northern северного северной | southern южного южной
eastern восточного восточной | western западного западной
"""
_ANSWERS = {
    word: (question, answer)
    for question in fold(_OPPOSITES).strip().splitlines()
    for answer in question.split("|")
    for word in answer.split()
}
_WORD = re.compile(r"\w+")
_LABELLED = frozenset(("type", "phase", "stage", "grade", "class", "factor", "vitamin", "hepatitis", "типа"))


def are_contrasted(ours: str, theirs: str) -> bool:
    """Whether two titles give different answers to one question."""
    if not (answers := _answers(ours)):
        return False
    others = _answers(theirs)
    return any(answers[question].isdisjoint(others[question]) for question in answers.keys() & others.keys())


@lru_cache(maxsize=1 << 12)
def _answers(title: str) -> dict[str, set[str]]:
    words = _WORD.findall(fold(title))
    found: dict[str, set[str]] = {}
    for word in _ANSWERS.keys() & words:
        question, answer = _ANSWERS[word]
        found.setdefault(question, set()).add(answer)
    if not _LABELLED.isdisjoint(words):
        for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False):
            label = before if word == "типа" else after
            if word in _LABELLED and (len(label) == 1 or label in NUMERALS):
                # A scanner reads "I" as "l".
                found.setdefault(word, set()).add(str(NUMERALS.get(label.replace("l", "i"), label)))
    return found
