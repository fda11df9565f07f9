"""Text of kinds that the real data lacks: cited laws, web pages and textbooks, and notes on authors."""

import random
import re
from collections.abc import Mapping, Sequence
from typing import Any

CHOICES = {
    "city": ["Москва", "Обнинск", "Томск", "Казань", "Санкт-Петербург", "Воронеж", "Новосибирск", "Минск"],
    "place": ["М.", "СПб.", "Л.", "Киев", "Ростов н/Д", "Екатеринбург", "Москва", "Н. Новгород"],
    "publisher": ["Наука", "Юрайт", "Просвещение", "ИНФРА-М", "Питер", "Изд-во МГУ", "Высшая школа", "Мысль"],
    "genre": ["учеб. пособие", "монография", "учебник для вузов", "сб. ст.", "пер. с англ.", "курс лекций"],
    "act": ["Федеральный закон", "Указ Президента РФ", "Постановление Правительства РФ", "Приказ Минобрнауки России"],
    "code": ["Конституция", "Гражданский кодекс", "Трудовой кодекс", "Налоговый кодекс", "Уголовный кодекс"],
    "gazette": ["Собрание законодательства РФ", "Российская газета", "СЗ РФ", "Ведомости"],
    "site": ["example.ru/news", "www.example.org/docs/view", "example.com/wiki", "library.example.ru/item"],
    "science": ["экон.", "пед.", "филол.", "юрид.", "ист.", "техн."],
    "degree": ["д.т.н., профессор", "канд. физ.-мат. наук, доцент", "аспирант", "доктор экономических наук"],
    "post": ["Professor", "PhD, Associate Professor", "Doctor of Sciences, Leading Researcher", "Postgraduate Student"],
    "town": ["Moscow", "Tomsk", "Kazan", "St. Petersburg", "Novosibirsk"],
}
SOURCES = [
    "{act} от {date} № {number}-ФЗ «{title}» // {gazette}. {year}. № {small}. Ст. {number}.",
    "{title}: {act} от {date} № {number} (ред. от {date}). Доступ из справ.-правовой системы.",
    "{code} Российской Федерации от {date} г. {place}, {year}.",
    "{title} [Электронный ресурс]. – Режим доступа: http://{site}/{number} (дата обращения: {date}).",
    "{title}. URL: https://{site}/{number}.html (дата обращения {date}).",
    "ГОСТ Р {number}-{year}. {title}. – {place}: Стандартинформ, {year}. – {small} с.",
    "{name} {title}: {genre}. – {place}: {publisher}, {year}. – {number} с.",
    "{name} {title}. {place}, {year}.",
    "{name} {title}: автореф. дис. … канд. {science} наук. {place}, {year}. {small} с.",
    "{title} / под ред. {name} {place}: {publisher}, {year}.",
]
RUSSIAN_BIOGRAPHIES = [
    "{name} – {degree}, государственный университет, Россия, {number}{number}, г. {city}, ул. Мира, {small}.",
    "{name} ({city}). Родился в {year} г., {degree}. Автор более {number} научных работ. E-mail: user@example.ru",
]
ENGLISH_BIOGRAPHIES = [
    "{name}, {post}, State University, {small} Lenin St., {town}, {number}{number}, Russia. E-mail: user@example.ru",
    "{name} ({town}). {post}. Graduated from the State University in {year}. Author of {number} publications.",
]


def _filled(chance: random.Random, templates: Sequence[str], **given: str) -> str:
    def value(slot: re.Match[str]) -> str:
        year = chance.randint(1960, 2024)
        numbers = {
            "year": year,
            "date": f"{chance.randint(1, 28):02}.{chance.randint(1, 12):02}.{year}",
            "number": chance.randint(100, 699),
            "small": chance.randint(1, 52),
        }
        return chance.choice(CHOICES[slot[1]]) if slot[1] in CHOICES else str({**numbers, **given}[slot[1]])

    return re.sub(r"\{(\w+)\}", value, chance.choice(templates))


def other_source(chance: random.Random, papers: Sequence[Mapping[str, Any]]) -> str:
    paper = chance.choice(papers)
    family, *given = chance.choice(paper.get("authors") or ["Иванов Иван"]).replace(".", " ").split()
    initials = chance.choice(["", " "]).join(f"{name[0]}." for name in given)
    title = " ".join(paper["title"].split()[: chance.randint(2, 12)])
    return _filled(chance, SOURCES, name=f"{family} {initials}", title=title)


def russian_biography(chance: random.Random, name: str) -> str:
    return _filled(chance, RUSSIAN_BIOGRAPHIES, name=name)


def english_biography(chance: random.Random, name: str) -> str:
    return _filled(chance, ENGLISH_BIOGRAPHIES, name=name)
