import pytest

from extraction.lines import Line

ENGLISH = [
    "Estuaries trap a large part of the sediment that rivers carry to the sea [1]. How much of it stays",
    "there depends on the tides, and it has been debated for a century [2, 3]. Earlier surveys were made",
    "in calm weather, so they say little about what happens when the wind is strong and waves are high.",
]
RUSSIAN = [
    "Как известно, большая часть речных наносов оседает в устье и не достигает открытого моря [1]. Вопрос",
    "о том, какая доля остается там навсегда, обсуждается уже более ста лет [2, 3]. Прежние съемки велись",
    "в тихую погоду, поэтому они мало говорят о том, что происходит при сильном ветре и высокой волне.",
]


class Pages:
    """Lays out blocks of (size, text, ...); a size that ends in .5 is bold."""

    english = (10, *ENGLISH, *ENGLISH)
    russian = (10, *RUSSIAN, *RUSSIAN)

    def __call__(self, *blocks, number=1, centred=False):
        lines, top = [], 50.0
        for size, *texts in blocks:
            for text in texts:
                width = min(len(text) * size / 2, 480)
                left = 300 - width / 2 if centred else 60
                lines.append(Line(text, number, left, left + width, top, top + size, int(size), bold=size % 1 > 0))
                top += 1.2 * size
            top += 40 if centred else 14
        return lines

    def filler(self, first, last):
        return [line for number in range(first, last + 1) for line in self(*[self.russian] * 3, number=number)]


@pytest.fixture
def page():
    return Pages()
