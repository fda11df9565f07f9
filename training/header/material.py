"""Titles, names, organisations and prose to set on generated pages, all from data that may train a model."""

import re
from dataclasses import dataclass
from pathlib import Path
from random import Random

from extraction.header.languages import is_cyrillic
from training.data_files import iter_lines, read_column, read_rows, trainable_rows

FIELDS_OF_STUDY = (
    "технический|медицинский|педагогический|аграрный|экономический|политехнический|лингвистический|юридический"
    "|архитектурно-строительный|гуманитарный|технологический|национальный исследовательский"
)
SUBJECTS = (
    "прикладной математики|истории|ядерной физики|органической химии|экономики и управления|русского языка"
    "|информационных технологий|геологии и минералогии|социологии|общей хирургии|философии и права|экологии растений"
    "|проблем управления|теоретической механики|педагогики и психологии|вычислительной техники|мировой литературы"
)
REGIONS = (
    "Московский|Санкт-Петербургский|Уральский|Новосибирский|Казанский|Сибирский|Южно-Уральский|Тверской|Омский"
    "|Белорусский|Дальневосточный|Нижегородский|Пермский|Кубанский|Саратовский|Российский|Иркутский|Волгоградский"
)
LEGAL_FORMS = (
    "Федеральное государственное бюджетное образовательное учреждение высшего образования"
    "|Федеральное государственное автономное образовательное учреждение\nвысшего профессионального образования"
    "|ФГБОУ ВО|ФГАОУ ВО|ГОУ ВПО|Федеральное государственное бюджетное учреждение науки"
)


def pick(random: Random, options: str) -> str:
    return random.choice(options.split("|"))


@dataclass(slots=True)
class Language:
    titles: list[str]
    abstracts: list[str]
    sentences: list[str]
    keywords: list[str]
    journals: list[str]
    people: list[tuple[str, str]]  # given names, family name
    organisations: list[str]

    def prose(self, random: Random, count: int) -> str:
        """Running text, which cites sources as an abstract does not."""
        sentences = random.choices(self.sentences, k=count)
        return " ".join(f"{s[:-1]} [{random.randint(1, 9)}]." if random.random() < 0.25 else s for s in sentences)


@dataclass(slots=True)
class Material:
    english: Language
    russian: Language
    cities: list[str]
    publishers: list[str]
    references: list[str]


def university(random: Random) -> str:
    name = f"{pick(random, REGIONS)} {pick(random, 'государственный|государственный|федеральный')}"
    name += f" {pick(random, FIELDS_OF_STUDY)}" * (random.random() < 0.6) + " университет"
    return name + pick(random, "||| имени Н.И. Лобачевского| им. И. М. Сеченова| имени академика С.П. Королева")


def _russian_organisation(random: Random, cities: list[str]) -> str:
    name = random.choice(
        [
            university(random),
            university(random),
            f"{pick(random, LEGAL_FORMS)} «{university(random)}»",
            f"Кафедра {pick(random, SUBJECTS)}\n{university(random)}",
            f"Институт {pick(random, SUBJECTS)} {pick(random, 'РАН|СО РАН|Российской академии наук|им. Баха РАН')}",
            f"{pick(random, 'ОАО|ООО|ЗАО НПП|АО|ФГУП')} «{pick(random, 'Вектор|Гидропресс|НИИ приборов|Техносфера')}»",
            pick(random, "МГУ|СПбГУ|НИУ ВШЭ|МФТИ|ИПМ РАН|НИЯУ МИФИ|МГТУ им. Н.Э. Баумана|ВЦ РАН|УрФУ"),
        ]
    )
    city, code = random.choice(cities), random.randint(100000, 699999)
    street = f"ул. {pick(random, 'Ленина|Гагарина|Мира|Академика Павлова')}, {random.randint(1, 90)}"
    places = f"|, г. {city}|, {city}, Россия| ({city})|\nРоссия, {code}, г. {city}, {street}|,\n{code} {city}, {street}"
    return name + pick(random, places)


def _russian_people(random: Random, vocabulary: Path) -> list[tuple[str, str]]:
    names = [name.split() for name in read_column(vocabulary / "author_names_ru_en.tsv", 0)]
    full = [name for name in names if len(name) == 3 and "." not in "".join(name)]
    surnames = list(iter_lines(vocabulary / "surnames.txt.gz"))
    families = [name[0] for name in names] + [name.title() for name in random.sample(surnames, 1500)]
    return [(" ".join(random.choice(full)[1:]), family) for family in families]


def _later_sentences(abstracts: list[str]) -> list[str]:
    return [sentence for text in abstracts for sentence in re.split(r"(?<=\.) (?=[A-ZА-Я])", text)[1:] if sentence[30:]]


def load_material(data: Path) -> Material:
    random, vocabulary = Random(0), data / "russian" / "vocab"
    headers = [row["fields"] for row in read_rows(data / "headers" / "train.jsonl.gz")]
    papers = trainable_rows(data / "russian" / "abstracts.jsonl.gz")
    records = trainable_rows(data / "russian" / "records.jsonl.gz")
    catalogue = read_rows(data / "linking" / "digital-work.jsonl.gz") + read_rows(data / "linking" / "graph.jsonl.gz")
    cities = read_column(vocabulary / "cities.tsv", 0) + ["Москва", "Санкт-Петербург"] * 200

    abstracts = [row["abstract"] for row in headers if len(row.get("abstract", "")) > 200]
    abstracts += [row["abstract_en"][:1200] for row in papers[::4] if row.get("abstract_en")]
    names = [name.rpartition(" ") for row in catalogue for name in row.get("author", []) if "," not in name]
    romanised = [name.split() for name in read_column(vocabulary / "author_names_ru_en.tsv", 1)]
    english = Language(
        [row["title"] for row in headers] * 10 + [row["title"].rstrip(".") for row in catalogue if row.get("title")],
        abstracts,
        _later_sentences(abstracts),
        read_column(vocabulary / "keywords_ru_en.tsv", 1),
        sorted({row["container-title"] for row in catalogue if " " in row.get("container-title", "")}),
        [(given, family) for given, _, family in names[::5] if given and family.isalpha()]
        + [(" ".join(name[1:]), name[0]) for name in romanised if len(name) > 1],
        [
            f"{organisation}{pick(random, ', |, |' + chr(10))}{address}"
            for row in headers
            for organisation, address in zip(row.get("affiliations", []), row.get("addresses", []), strict=False)
        ],
    )
    abstracts = [row["abstract"] for row in papers if is_cyrillic(row["abstract"])]
    russian = Language(
        [row["title"] for row in records if is_cyrillic(row["title"])],
        abstracts,
        _later_sentences(abstracts),
        read_column(vocabulary / "keywords_ru_en.tsv", 0),
        [name[:70] for name in read_column(vocabulary / "vak_journals.tsv", 1)],
        _russian_people(random, vocabulary),
        [_russian_organisation(random, cities) for _ in range(2000)],
    )
    publishers = read_column(vocabulary / "publishers.tsv", 0)
    references = [row["text"] for row in read_rows(data / "references" / "train.jsonl.gz")[::10]]
    references += [
        row["text"] for row in read_rows(data / "russian" / "references_raw.jsonl.gz")[::10] if row["use"] == "train"
    ]
    return Material(english, russian, cities, publishers, references)


def printed_name(person: tuple[str, str], form: str) -> str:
    """`form` has F for the family name, G for all given names, g for the first, and I or i for initials."""
    given, family = person
    initials = [f"{name[0]}." for name in given.split()]
    parts = {"F": family, "G": given, "g": given.split()[0], "I": " ".join(initials), "i": "".join(initials)}
    return "".join(parts.get(letter, letter) for letter in form)
