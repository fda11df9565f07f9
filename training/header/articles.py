"""Generates the first pages of papers, in English and Russian layouts, with known labels."""

from dataclasses import replace
from random import Random

from extraction.reading.characters import LOWER, RAISE
from training.header.material import Language, Material, pick, printed_name
from training.header.samples import Sample
from training.header.typesetting import Sheet, Style

PHRASES = {  # English, Russian
    "source": (
        "{journal} {n} ({year}) {page}–{page}9|{journal}, Vol. {n}, No. 2, {year}|{journal}|{journal} {year};{n}"
        "|Proceedings of the {n}th International Conference on {keyword}|Contents lists available at ScienceDirect"
        "|To appear in {journal}, {year}|Appears in Proc. of the Workshop on {keyword}, {year}|Submitted to {journal}"
        "|Technical Report TR-{n}-{page}|Preprint, under review",
        "{journal}. {year}. Т. {n}, № 2. С. {page}–{page}9|{journal}, {year}, том {n}, № 4|{journal} № {n} {year}"
        "|{journal}|Материалы Всероссийской научно-практической конференции, {year}",
    ),
    "rubric": (
        "Research Article|Original Paper|Review|Short Communication|Open Access|Letters|Case Report|Regular Paper"
        "|{keyword}|Technical Note|Working Paper No. {n}|Special Issue: {keyword}",
        "Технические науки|Оригинальные статьи|Научная статья|Математика|Секция {n}. {keyword}|{keyword}|Обзоры"
        "|Экономика и управление народным хозяйством|Информатика, вычислительная техника и управление|Краткие сообщения"
        "|{keyword} и {other}|Вопросы теории и истории",
    ),
    "code": (
        "DOI: 10.{year}/j.{page}.{n}|ISSN 1{page}-{year}|https://doi.org/10.{year}/{page}",
        "УДК {page}.{n}|УДК: {page}.{n}|УДК {page}.{n} DOI: 10.{year}/{page}-{n}|УДК {page}\nББК {n}.{page}",
    ),
    "history": (
        "Received {n} March {year}; accepted 2 June {year}|(Dated: May {n}, {year})|October {n}, {year}"
        "|Editor: {name}|Edited by {name}|Communicated by {name}|Reviewed by:\n{name}|Correspondence: {name}, {email}",
        "Поступила в редакцию {n}.03.{year} г.|Научный руководитель: {name}, д.т.н., профессор"
        "|(Представлено академиком {name})"
        "|Научный руководитель – канд. пед. наук, доцент {name}|Получена {n} мая {year}|Рецензент: {name}",
    ),
    "cite": (
        "Citation: {name} ({year}) {title}. {journal} {n}: {page}"
        "|To cite this article: {name}. {title}. {journal}, {year}",
        "Для цитирования: {name} {title} // {journal}. {year}. № {n}. С. {page}.",
    ),
    "note": (
        "© {year} The Authors. This is an open access article under the Creative Commons Attribution License, "
        "which permits use and distribution in any medium, provided that the original work is properly cited."
        "|* Corresponding author. E-mail address: {email} ({name}).|This work was supported by grant {page} to {name}.",
        "© {name}, {year}|Работа выполнена при финансовой поддержке РФФИ (проект № {n}-01-00{page}).",
    ),
    "degree": (
        "PhD|MD|MD, MPH|Member, IEEE|MSc",
        "д.т.н., профессор|канд. экон. наук, доцент|аспирант|студент 4 курса|старший научный сотрудник"
        "|доктор филологических наук, профессор кафедры|к.ф.-м.н.|магистрант",
    ),
    "abstract": ("Abstract|Abstract|ABSTRACT|Summary|A B S T R A C T", "Аннотация|Аннотация|АННОТАЦИЯ|Резюме|Реферат"),
    "keywords": (
        "Keywords:|Key words:|KEYWORDS|Index Terms—|Keywords",
        "Ключевые слова:|Ключевые слова.|КЛЮЧЕВЫЕ СЛОВА:",
    ),
    "opening": (
        "1 Introduction|1. INTRODUCTION|Introduction|I. Introduction|Background|1. {keyword}",
        "Введение|1. Введение|ВВЕДЕНИЕ|Постановка задачи|1. {keyword}|{keyword} и {other}:",
    ),
    "section": (
        "2. Materials and Methods|Results and Discussion|3.1 {keyword}|CONCLUSIONS|Acknowledgements|Table 2. {keyword}",
        "Материалы и методы|Результаты и обсуждение|2. {keyword}|Заключение|Выводы|Теорема 1.|Рис. 2. {keyword}",
    ),
    "references": ("References|Bibliography|Literature Cited", "Литература|Список литературы|Библиографический список"),
    "roll": (
        "Editorial Board|About the Authors|Contents|Program Committee|Editor-in-Chief",
        "Редакционная коллегия|Сведения об авторах|Содержание|Оргкомитет конференции|Главный редактор|Рецензенты:",
    ),
    "name": ("G F|G F|G F|I F|i F|F i", "I F|i F|i F|F I|F i|F i|F G|F G|G F|g F|iF|Fi"),
    "and": (", |, | and |, and | & | · ", ", |, |, |, |; | и "),
}
SECTIONS = (
    "Background Methods Results Conclusions|Objective Design Setting Findings|Introduction Aim Methods Conclusion"
)


class Paper:
    """One language's header of one paper, in a layout that chance picks."""

    def __init__(self, sheet: Sheet, language: Language, russian: bool, body: Style) -> None:
        self.sheet, self.language, self.russian, self.body = sheet, language, russian, body
        self.random = random = sheet.random
        self.title = random.choice(language.titles)
        if russian and sheet.chance(0.2):
            self.title += f" {pick(random, 'для|и|на основе|в задачах')} {random.choice(language.keywords)}"
        self.people = random.choices(language.people, k=random.choice([1, 1, 1, 2, 2, 3, 3, 4, 5, 7, 12]))
        self.one_size = sheet.chance(0.25 if russian else 0.08)  # as conference rules often ask
        self.align = pick(random, "centre|centre|left")
        self.small = replace(body, size=body.size - random.choice([0, 1, 1, 2]), indent=0)

    def phrase(self, kind: str) -> str:
        random, language = self.random, self.language
        return pick(random, PHRASES[kind][self.russian]).format(
            journal=random.choice(language.journals),
            keyword=random.choice(language.keywords).capitalize(),
            other=random.choice(language.keywords),
            name=printed_name(random.choice(language.people), "i F" if self.russian else "G F"),
            email=f"user{random.randint(1, 99)}@mail.example",
            title=self.title,
            year=random.randint(1985, 2026),
            n=random.randint(1, 28),
            page=random.randint(100, 999),
        )

    def style(self, *steps: float, bold: float = 0.0, italic: float = 0.0, capitals: float = 0.0) -> Style:
        chance = self.sheet.chance
        size = self.body.size + self.random.choice(steps) * (not self.one_size)
        return Style(
            size,
            chance(bold),
            chance(italic),
            self.align,
            chance(capitals),
            family=pick(self.random, "serif|serif|sans"),
        )

    def add(self, text: str, label: str, style: Style) -> None:
        self.sheet.add(text, label, style, self.random.choice([0, 0.4, 0.8, 1, 1.2, 2]))

    def maybe(self, probability: float, kind: str, style: Style) -> None:
        if self.sheet.chance(probability):
            self.add(self.phrase(kind), "other", style)

    def masthead(self) -> None:
        self.maybe(0.5, "source", self.style(-2, -2, -1, 0, 0, 5, bold=0.2, italic=0.4, capitals=0.3))
        self.maybe(0.35, "rubric", self.style(-1, 0, 0, 1, 3, 6, bold=0.6, italic=0.2, capitals=0.6))
        self.maybe(0.75 if self.russian else 0.15, "code", replace(self.style(-1, 0, bold=0.2), align="left"))

    def heading(self) -> None:
        steps = (0, 0, 0, 1, 2, 2, 4, 6) if self.russian else (0, 2, 3, 4, 5, 6, 8, 12)
        style = self.style(*steps, bold=0.75, italic=0.03, capitals=0.6 if self.russian else 0.15)
        style = replace(style, bold=style.bold or not (style.capitals or style.size > self.body.size))
        title = self.title.replace(": ", ":\n") if self.sheet.chance(0.4) else self.title
        mark = f"{RAISE}{pick(self.random, '*|1')}{LOWER}" * self.sheet.chance(0.1)
        self.add(title + mark, "title", replace(style, inset=self.random.choice([0, 0, 20, 50])))

    def byline(self) -> None:
        random, chance = self.random, self.sheet.chance
        form, marks = self.phrase("name"), pick(random, "|||1 2 1,2 3 1*|a b a,b c|* † ** ‡").split()
        style = self.style(-1, 0, 0, 1, 2, bold=0.5, italic=0.25, capitals=0.15)
        place = self.style(-2, -1, -1, 0, italic=0.5)
        names = [printed_name(person, form) for person in self.people]
        if chance(0.3) and len(names) < 6:
            self.stacked_byline(names, style, place)
            return
        if chance(0.1):
            names = [f"{name}, {self.phrase('degree')}" for name in names]
        names = [name + (f"{RAISE}{random.choice(marks)}{LOWER}" if marks else "") for name in names]
        text = self.phrase("and").join(filter(None, [", ".join(names[:-1]), names[-1]]))
        lead = pick(random, "© |© 2012 г. |©2019 |Авторы: " if self.russian else "By |by |Authors: ") * chance(0.12)
        self.add(lead + text, "author", style)
        for number in range(min(len(names), random.choice([0, 1, 1, 1, 2, 3, 5, 10]))):
            mark = f"{RAISE}{marks[number % len(marks)][0]}{LOWER} " if marks else ""
            text = pick(random, "{}|{}|{}|{}|({}; name@mail.example)").format(
                random.choice(self.language.organisations)
            )
            self.sheet.add(mark + text, "affiliation", place, 0.6 * (number == 0))
        if chance(0.4):
            self.sheet.add(pick(random, "E-mail: ||*e-mail: ") + "name@dept.example.org", "other", place)

    def stacked_byline(self, names: list[str], style: Style, place: Style) -> None:
        """Each author with an affiliation of their own: one under another, or side by side."""
        sheet, chance = self.sheet, self.sheet.chance
        after = pick(
            self.random,
            "|||, {degree}|, {degree}, {place}| {degree}, {whole}" if self.russian else "||| {email}|, {place}",
        )
        abreast, degree_below, email = chance(0.35) and not after, self.russian and chance(0.5), chance(0.5)
        brief, lead = chance(0.4), pick(self.random, "© |©2021 ") * (self.russian and chance(0.12))
        top = bottom = sheet.top + style.size
        for number, name in enumerate(names):
            if abreast:
                sheet.top, sheet.column = top, (number / len(names), (number + 1) / len(names))
            organisation = self.random.choice(self.language.organisations)
            organisation = organisation.split(",")[0] if brief else organisation
            degree, address = self.phrase("degree"), f"{pick(self.random, 'a|bc|de.f')}@uni.example"
            whole = organisation.replace("\n", " ")
            tail = after.format(
                whole=whole, degree=degree, email=address, place=organisation.split(",")[0].split("\n")[0][:40]
            )
            sheet.add(
                lead + name + (tail.upper() if "email" in after and style.size % 2 else tail), "author", style, 0.5
            )
            if "place" not in after and "whole" not in after:
                sheet.add(f"{degree}, " * degree_below + organisation, "affiliation", place)
            if email:
                sheet.add(address, "other", place)
            bottom = max(bottom, sheet.top)
        sheet.top, sheet.column = bottom, (0, 1)

    def summary(self) -> None:
        random, chance = self.random, self.sheet.chance
        style = replace(self.small, italic=chance(0.25), bold=chance(0.08), inset=random.choice([0, 0, 15, 30]))
        text, heading = random.choice(self.language.abstracts), pick(random, "above|above|inline|inline|none|none")
        if heading == "above":
            self.add(self.phrase("abstract"), "other", self.style(0, 1, 2, bold=0.8))
        elif heading == "inline":
            text = self.phrase("abstract") + pick(random, ". |: |—| ") + text
        elif style == replace(self.body, indent=0):
            style = replace(style, italic=True)
        parts = text.replace(". ", ".\n", 2).split("\n") if chance(0.2) else [text]
        if not self.russian and chance(0.25):
            self.structured_summary(text, style)
            parts = []
        for number, part in enumerate(parts):
            self.sheet.add(part, "abstract", replace(style, indent=self.body.indent), 0.9 if number == 0 else 0.2)
        if chance(0.75 if self.russian else 0.55):
            words = pick(random, ", |, |; | · ").join(random.choices(self.language.keywords, k=random.randint(3, 8)))
            self.add(self.phrase("keywords") + pick(random, " | | |\n") + words + pick(random, "|."), "keywords", style)

    def structured_summary(self, opening: str, style: Style) -> None:
        apart, gap = self.sheet.chance(0.4), self.random.choice([0.01, 0.5, 1])
        for number, name in enumerate(pick(self.random, SECTIONS).split()):
            text = " ".join(self.random.choices(self.language.sentences, k=self.random.randint(1, 4)))
            if number == 0:
                text = opening[:250].rpartition(" ")[0] + "."
            if apart:
                self.sheet.add(name, "abstract", replace(style, bold=True, size=style.size + gap), 1)
            self.sheet.add(text if apart else f"{name}: {text}", "abstract", style, gap)

    def header(self, with_abstract: bool) -> None:
        parts = [self.heading, self.byline]
        for part in parts[::-1] if self.sheet.chance(0.35 if self.russian else 0.08) else parts:
            part()
        self.maybe(0.3, "history", self.style(-2, -1, 0, italic=0.4))
        self.maybe(0.06, "cite", self.small)
        if with_abstract:
            self.summary()
        self.maybe(0.12, "cite", self.small)

    def bibliography(self, references: list[str]) -> None:
        if self.sheet.chance(0.5):
            self.sheet.add(self.language.prose(self.random, 1).partition(" ")[2], "other", self.body)
        self.maybe(0.6, "references", self.style(0, 0, 1, 2, bold=0.8, capitals=0.4))
        marker = pick(self.random, "{}. |[{}] |")
        for number, reference in enumerate(references, 1):
            self.sheet.add(marker.format(number) + reference.lstrip("0123456789. "), "other", self.small, 0.1)

    def roll(self, contents: bool) -> None:
        """People one after another, each with a post, or with a title and a page."""
        self.maybe(0.6, "roll", self.style(0, 0, 2, bold=0.8, capitals=0.6))
        form, style = self.phrase("name"), replace(self.small, bold=self.sheet.chance(0.4), align="left")
        pattern = pick(self.random, "{} – {}, {}|{}, {} ({});|{}, {}, {}")
        for person in self.random.choices(self.language.people, k=self.random.randint(4, 8)):
            name = printed_name(person, form)
            if contents:
                self.sheet.add(name, "other", style, 0.5)
                leader = pick(self.random, " | ........ ") + str(self.random.randint(3, 300))
                self.sheet.add(self.random.choice(self.language.titles) + leader, "other", self.small)
            else:
                entry = pattern.format(name, self.phrase("degree"), self.random.choice(self.language.organisations))
                self.sheet.add(entry, "other", self.small, 0.2)

    def text(self) -> None:
        sheet = self.sheet
        columns = [(0.0, 0.48), (0.52, 1.0)] if sheet.chance(0.4) else [(0.0, 1.0)]
        top, page, sheet.column = sheet.top, sheet.page, columns[0]
        self.maybe(0.5, "opening", self.style(0, 0, 1, 2, 4, bold=0.8))
        sheet.top += self.random.choice([3, 10])
        for column in columns:
            if column != columns[0] and sheet.page == page:
                sheet.top, sheet.column = top, column
            for _ in range(self.random.randint(2, 4)):
                paragraph = self.language.prose(self.random, self.random.randint(1, 4))
                sheet.add(paragraph, "other", self.body, 0.01)
            self.maybe(0.3, "note", replace(self.small, size=self.body.size - 2))
        self.maybe(0.5, "opening", self.style(0, 1, 2, bold=0.8))
        sheet.add(self.language.prose(self.random, 3), "other", self.body, 0.01)


def _start(material: Material, random: Random) -> tuple[Sheet, Paper]:
    sheet = Sheet.blank(random)
    body = Style(random.choice([9, 10, 10, 11, 12, 12, 14]), align="justify", indent=random.choice([0, 12, 20]))
    russian = sheet.chance(0.55)
    return sheet, Paper(sheet, material.russian if russian else material.english, russian, body)


def article(material: Material, random: Random) -> Sample:
    sheet, paper = _start(material, random)
    if sheet.chance(0.15):  # the end of the paper before
        paper.bibliography(random.choices(material.references, k=random.randint(0, 4)))
        sheet.top += random.choice([10, 25, 40])
    paper.masthead()
    with_abstract = sheet.chance(0.75)
    paper.header(with_abstract)
    if paper.russian and sheet.chance(0.35):
        Paper(sheet, material.english, False, paper.body).header(with_abstract)
    header_lines = len(sheet.lines)
    paper.text()
    return sheet.sample(header_lines + random.randint(10, 45))


def inner_page(material: Material, random: Random) -> Sample:
    """A page with headings and names but no header: text, references, contents, an editorial board."""
    sheet, paper = _start(material, random)
    for part in random.choices(["text", "references", "people", "contents"], [3, 3, 3, 1], k=2):
        if part == "text":
            sheet.add(paper.language.prose(random, 3).partition(" ")[2], "other", paper.body)
            paper.maybe(0.6, "section", paper.style(0, 0, 1, 2, bold=0.8, capitals=0.3))
            sheet.add(
                f"{paper.phrase('history').partition(':')[2]} {paper.language.prose(random, 3)}",
                "other",
                paper.body,
                0.3,
            )
        elif part == "references":
            paper.bibliography(random.choices(material.references, k=random.randint(2, 8)))
        else:
            paper.roll(contents=part == "contents")
    skipped = random.randint(0, 6)
    del sheet.lines[:skipped], sheet.labels[:skipped]
    sheet.add(paper.language.prose(random, 2), "other", paper.body, 1)
    return sheet.sample(random.randint(20, 45))
