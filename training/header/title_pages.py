"""Generates the title pages of theses, their abstracts, books and collections, with known labels."""

from dataclasses import replace
from random import Random

from training.header.material import LEGAL_FORMS, SUBJECTS, Material, pick, printed_name, university
from training.header.samples import Sample
from training.header.typesetting import PAGE_BOTTOM, Sheet, Style

MINISTRIES = (
    "Министерство науки и высшего образования Российской Федерации|Минобрнауки России|Российская академия наук"
    "|Федеральное агентство по образованию|Министерство образования Республики Беларусь|Академия наук СССР"
    "|Правительство Российской Федерации|Министерство здравоохранения РФ|Российская академия наук\nСибирское отделение"
)
SCIENCES = "технических|физико-математических|филологических|экономических|медицинских|исторических|биологических"
STUDENT_WORKS = (
    "Выпускная квалификационная работа|Дипломная работа|Магистерская диссертация|Бакалаврская работа|Курсовая работа"
    "|Выпускная квалификационная работа бакалавра|Пояснительная записка\nк дипломному проекту"
    "|Дипломная работа студента 405 группы|Отчет о научно-исследовательской работе"
)
BOOK_GENRES = (
    "Учебное пособие|Монография|Учебник для вузов|Учебно-методическое пособие|Курс лекций|Издание второе, дополненное"
    "|Методические указания к лабораторным работам|Практикум|Конспект лекций"
)
MEETINGS = (
    "Материалы\nVII Всероссийской научно-практической конференции\nс международным участием|Сборник научных трудов"
    "|Тезисы докладов|Сборник статей по материалам XII Международной конференции молодых ученых|Научный журнал"
    "|Труды 15-й научной конференции|Межвузовский сборник\nВыпуск 7"
)


class TitlePage:
    def __init__(self, material: Material, random: Random, russian: bool) -> None:
        self.material, self.random, self.sheet = material, random, Sheet.blank(random)
        self.language = material.russian if russian else material.english
        self.sheet.spacing = 1
        self.size = random.choice([10, 11, 12, 12, 14, 14])
        self.year = random.randint(1970, 2026)

    def pick(self, options: str) -> str:
        return pick(self.random, options)

    def name(self, forms: str) -> str:
        return printed_name(self.random.choice(self.language.people), self.pick(forms))

    def add(self, text: str, label: str = "other", gap: float = 2, larger: float = 0, **odds: float) -> None:
        """Sets a paragraph; `odds` gives the chances of bold, capitals and right alignment."""
        chance = self.sheet.chance
        size = self.size + self.random.choice([0, larger / 3, larger / 2, larger])
        style = Style(size, chance(odds.get("bold", 0.15)), align="right" if chance(odds.get("right", 0)) else "centre")
        style = replace(style, capitals=chance(odds.get("capitals", 0)))
        self.sheet.add(text, label, style, gap * self.random.uniform(0.3, 1.3))

    def maybe(self, probability: float, options: str, **odds: float) -> None:
        if self.sheet.chance(probability):
            self.add(self.pick(options), "other", **odds)

    def title(self, larger: float, quoted: float = 0.0) -> None:
        text = self.random.choice(self.language.titles)
        if self.sheet.chance(quoted):
            text = self.pick("«{}»|«{}»|на тему: «{}»|Тема: {}").format(text)
        self.add(text, "title", 3, larger, bold=0.75, capitals=0.55)

    def institution(self) -> None:
        self.maybe(0.6, MINISTRIES, gap=0, capitals=0.6, bold=0.3)
        name = university(self.random) if self.sheet.chance(0.8) else f"Институт {self.pick(SUBJECTS)} РАН"
        if self.sheet.chance(0.5):
            self.add(self.pick(LEGAL_FORMS), "affiliation", 0.5, capitals=0.2)
            name = f"«{name}»"
        self.add(name, "affiliation", 0.3, 2, capitals=0.5, bold=0.4)
        for unit in ("Факультет", "Кафедра"):
            self.maybe(0.35, f"{unit} {self.pick(SUBJECTS)}", gap=1)

    def speciality(self, label: str) -> None:
        code = self.pick("05.13.18|01.04.07|10.02.01|08.00.05|2.3.5.|09.03.01|1.2.2")
        name = self.random.choice(self.language.titles)[:90].rpartition(" ")[0]
        self.add(
            self.pick(f"{label} {code} – {name}|{code} – {name}|{label}: {code}\n«{name}»|{label} {code} —\n{name}")
        )

    def supervisor(self) -> None:
        role = self.pick("Научный руководитель:|Научный руководитель|Руководитель|Научный консультант:|Рецензент:")
        degree = self.pick(
            f"доктор {self.pick(SCIENCES)} наук, профессор|д.т.н., проф.|к.ф.-м.н., доцент|доцент кафедры"
        )
        name = self.name("F G|I F|F i")
        self.add(self.pick(f"{role}\n{degree}\n{name}|{role}\n{degree} {name}|{role} {name},\n{degree}"), right=0.8)

    def imprint(self, publisher: str = "") -> None:
        self.sheet.top = max(self.sheet.top, PAGE_BOTTOM - self.random.uniform(90, 200))
        separator = f"\n{publisher}\n" if publisher else self.pick(" – |, | |\n| — ")
        self.add(f"{self.random.choice(self.material.cities)}{separator}{self.year}", capitals=0.15)

    def dissertation(self) -> None:
        abstract = self.sheet.chance(0.5)
        if self.sheet.chance(0.4 if abstract else 0.95):
            self.institution()
        self.maybe(0.9, "На правах рукописи|На правах рукописи|На правах рукописи\nУДК 519.6", right=0.9)
        self.add(self.name("F G|F G|F G|F\nG|G F"), "author", 4, 3, bold=0.6, capitals=0.3)
        self.title(6)
        degree = f"на соискание ученой степени\n{self.pick('кандидата|доктора')} {self.pick(SCIENCES)} наук"
        first = self.sheet.chance(0.85)
        if first:
            self.speciality("Специальность")
        self.add("Автореферат" if abstract else "Диссертация", gap=3, larger=4, bold=0.5, capitals=0.6)
        self.add("диссертации " * abstract + degree, gap=0.3)
        if not first:
            self.speciality("по специальности")
        if not abstract:
            self.supervisor()
        self.imprint()

    def student_work(self) -> None:
        self.institution()
        self.maybe(0.3, f"Допустить к защите\nЗаведующий кафедрой\n________ {self.name('I F')}", right=1)
        named_first = self.sheet.chance(0.35)
        if named_first:
            self.add(self.name("F G"), "author", 3, 2, bold=0.5)
        parts = [lambda: self.maybe(1, STUDENT_WORKS, larger=6, bold=0.7, capitals=0.7), lambda: self.title(5, 0.5)]
        for part in parts[::-1] if self.sheet.chance(0.3) else parts:
            part()
        if self.sheet.chance(0.5):
            self.speciality(self.pick("Направление подготовки|по направлению"))
        if not named_first:
            role = self.pick(
                "Выполнил:|Выполнила студентка 4 курса|Автор:|Студент группы ИУ7-81|Обучающийся|Исполнитель"
            )
            if self.sheet.chance(0.35):
                self.add(f"{role} {self.pick('|________ ')}{self.name('I F|F i|F G')}", "author", right=0.7)
            else:
                self.add(role + self.pick("|\nстудент 2 курса 12 группы|\nочной формы обучения"), right=1)
                self.add(self.name("F G|F G|I F|F i"), "author", 0, right=1)
        self.supervisor()
        self.imprint()

    def book(self) -> None:
        if self.sheet.chance(0.7):
            self.institution()
        self.maybe(0.1, "Высшее образование|Серия «Учебники и учебные пособия»|Библиотека инженера", capitals=0.5)
        collection = self.sheet.chance(0.35)
        if not collection:
            form = self.pick("I F|i F|i F|F i|g F")
            names = self.pick(", |, |\n").join(self.name(form) for _ in range(self.random.randint(1, 4)))
            self.add(names, "author", 4, 4, bold=0.6, capitals=0.2)
        self.size += 2
        self.title(14)
        self.size -= 2
        self.maybe(0.9, MEETINGS if collection else BOOK_GENRES, larger=3, bold=0.3, capitals=0.2)
        if collection:
            self.maybe(0.7, f"12–14 апреля {self.year} года|Казань, 3–5 октября {self.year} г.|Часть 1|Том 2")
        self.maybe(0.2, f"Под редакцией {self.name('I F')}|Ответственный редактор\nдоктор наук {self.name('i F')}")
        self.maybe(
            0.2, "Рекомендовано Учебно-методическим объединением в качестве учебного пособия для студентов вузов"
        )
        self.imprint(
            self.pick("|Издательство |") + self.random.choice(self.material.publishers) * self.sheet.chance(0.7)
        )

    def submission(self, school: str) -> None:
        capitals = float(self.sheet.chance(0.4))
        wording = (
            "A thesis submitted|Dissertation submitted|A Dissertation\nSubmitted to the Graduate Faculty|Submitted"
        )
        self.add(self.pick(wording), capitals=capitals)
        degree = self.pick("Doctor of Philosophy|Master of Science|Doctor of Philosophy\nin\nApplied Physics")
        purpose = self.pick("in partial fulfillment of the requirements\n|")
        parts = [(f"{purpose}for the degree of\n{degree}", "other"), (school, "affiliation")]
        for text, label in parts[:: self.random.choice([1, -1])]:
            self.add(text, label, 1, capitals=capitals)

    def english(self) -> None:
        kind, school = self.pick("thesis|thesis|book|proceedings"), self.random.choice(self.language.organisations)
        school_first = kind == "thesis" and self.sheet.chance(0.4)
        if school_first:
            self.add(school, "affiliation", 0, 4, capitals=0.5)
        self.size += 2
        self.title(10)
        self.size -= 2
        if kind == "proceedings":
            self.maybe(0.8, f"Proceedings of the 9th International Conference\nBerlin, May 3–5, {self.year}", larger=3)
            self.maybe(0.8, f"Edited by\n{self.name('G F')}|{self.name('G F')}, {self.name('G F')} (Eds.)")
        else:
            submitted_first = kind == "thesis" and self.sheet.chance(0.4)
            if submitted_first:
                self.submission("" if school_first else school)
            self.maybe(0.5, "by|by|Second Edition" if kind == "book" else "by|Presented by")
            self.add(self.name("G F"), "author", 2, 5, bold=0.4, capitals=0.3)
            if kind == "thesis" and not submitted_first:
                self.submission("" if school_first else school)
        if kind == "thesis":
            self.maybe(0.5, f"Supervisor: Prof. {self.name('G F')}|Committee:\n{self.name('G F')}, Chair")
        self.maybe(1, f"June {self.year}|{self.year}|Northfield University Press|© {self.year}", gap=6)


def title_page(material: Material, random: Random) -> Sample:
    layouts = [TitlePage.dissertation, TitlePage.student_work, TitlePage.book, TitlePage.english]
    (layout,) = random.choices(layouts, [3, 2, 3, 2])
    page = TitlePage(material, random, russian=layout is not TitlePage.english)
    layout(page)
    sample = page.sheet.sample(60)
    return replace(sample, lines=[replace(line, page=1) for line in sample.lines])
