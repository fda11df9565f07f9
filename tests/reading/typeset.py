"""Makes PDFs of invented papers."""

import shutil

import pytest
from reportlab.lib.utils import simpleSplit
from reportlab.pdfgen.canvas import Canvas

PROSE = (
    "The level of each pond was read twice a day for one summer, and the readings were compared with the phase of "
    "the moon. We found that wind explains most of the change, although a small regular part remains when it is "
    "removed. This part is larger in deep ponds than in shallow ones."
)
ENGLISH = [
    "Abbott, K. L., & Moreno, P. (2004). Seiches in shallow basins under a steady wind and their decay over several "
    "days. Journal of Pond Physics, 12(3), 101-118.",
    "Baker, T. (1998). Small Waters: A Field Guide. Oxford: Heron Press.",
    "Chen, Y., Okafor, N., & Lindqvist, S. (2011). Measuring water level with cheap pressure sensors in remote "
    "places. Limnological Methods, 7, 55-63. doi:10.5555/lm.2011.0755",
    "Dimitrov, A. (2015). Lunar signals in groundwater wells of the northern plain. Hydrology Letters, 31(2), 9-14.",
    "Evans, R. J., & Patel, M. (2009). Evaporation from garden ponds. In G. Holt (Ed.), Proceedings of the Fourth "
    "Workshop on Urban Water (pp. 200-212). Leeds: Aire Books.",
    "Fischer, H. (2019). A review of tides in enclosed waters. Annual Review of Lakes, 44, 1-29.",
]
RUSSIAN = [
    "Иванов А. П., Смирнова Е. В. Сейши в малых водоёмах // Вестник озероведения. 2004. Т. 12, № 3. С. 101–118.",
    "Кузнецов Б. Н. Физика прудов: учебное пособие. М.: Наука, 1987. 240 с.",
    "Орлова Т. И. Измерение уровня воды датчиками давления // Водные приборы. 2011. № 7. С. 55–63.",
]
ROMANISED = [
    "Ivanov A. P., Smirnova E. V. Seiches in small waters. Vestnik ozerovedeniya, 2004, vol. 12, no. 3, pp. 101–118.",
    "Kuznetsov B. N. Fizika prudov [Physics of ponds]. Moscow, Nauka Publ., 1987. 240 p.",
    "Orlova T. I. Measuring water level with pressure sensors. Vodnye pribory, 2011, no. 7, pp. 55–63.",
]
WIDTH, HEIGHT, MARGIN, GUTTER = 595, 842, 60, 20


class Typesetter:
    def __init__(self, path, running_head="", columns=1, **options):
        self.path, self.running_head, self.columns = path, running_head, columns
        self.canvas = Canvas(str(path), pagesize=(WIDTH, HEIGHT), **options)
        self.measure = (WIDTH - 2 * MARGIN + GUTTER) / columns - GUTTER
        self.column, self.y = 0, HEIGHT - 90

    def put(self, text, x, y, size=10, font="Times-Roman"):
        self.canvas.setFont(font, size)
        self.canvas.drawString(x, y, text)

    def end_page(self):
        if self.running_head:
            self.put(self.running_head, MARGIN, HEIGHT - 50, 8)
            self.put(str(100 + self.canvas.getPageNumber()), WIDTH / 2, 40, 8)
        self.canvas.showPage()
        self.column, self.y = 0, HEIGHT - 90

    def line(self, text, indent=0, size=10, font="Times-Roman"):
        if self.y < 80:
            self.column, self.y = self.column + 1, HEIGHT - 90
            if self.column == self.columns:
                self.end_page()
        self.put(text, MARGIN + self.column * (self.measure + GUTTER) + indent, self.y, size, font)
        self.y -= 1.25 * size

    def heading(self, text, size=12):
        self.y -= size
        self.line(text, size=size, font="Times-Bold")

    def paragraph(self, text, hanging=0, indent=0, size=10, gap=0):
        for index, row in enumerate(simpleSplit(text, "Times-Roman", size, self.measure - hanging - indent)):
            self.line(row, hanging if index else indent, size)
        self.y -= gap

    def save(self):
        self.end_page()
        self.canvas.save()
        return self.path


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")
