"""An invented journal, in two designs and without metadata."""

from html import escape

ARTICLES = [
    {
        "title": "Приливы Белого моря и их сезонная изменчивость",
        "authors": ["Иванов И. И.", "Петрова А. С."],
        "keywords": ["приливы", "Белое море"],
        "year": 2019,
    },
    {
        "title": "Крабы литорали: численность & рост",
        "authors": ["Сидоров П. П."],
        "keywords": ["крабы", "литораль", "рост"],
        "year": 2020,
    },
    {
        "title": "Штормовые нагоны в устье Северной Двины",
        "authors": ["Кузнецов К. К.", "Орлова О. О.", "Зайцев З. З."],
        "keywords": ["нагоны"],
        "year": 2021,
    },
]


def old_design(article, number=1):
    """Tables and labels, with no class to hold on to."""
    authors = ", ".join(f"{name}<sup>{'ab'[at % 2]}</sup>" for at, name in enumerate(article["authors"]))
    return f"""<html><head><title>Вестник</title></head><body>
        <h1>Морской вестник</h1><p><a href="/">Главная</a> <a href="/rules.pdf">Правила</a></p>
        <p>Морской вестник. {article["year"]}. Т. {number + 10}, № {number + 1}. С. {number * 10}–{number * 10 + 7}.</p>
        <p>УДК 551.{number}</p>
        <h2>{escape(article["title"])}</h2>
        <table><tr><td>Рубрика:</td><td>Океанология</td></tr><tr><td>Авторы:</td><td>{authors}</td></tr></table>
        <p><b>Ключевые слова:</b> {", ".join(article["keywords"])}.</p>
        <h4>Аннотация</h4><p>Рассмотрены наблюдения {article["year"]} года. Сделаны выводы № {number}.</p>
        <h4>Литература</h4><ol><li>Зубов Н. Н. Динамическая океанология. М., 1947. 430 с.</li>
        <li>Марчук Г. И. Динамика океанских приливов. Л., {1980 + number}. 359 с.</li></ol>
        <a href="/files/{number}.pdf">Полный текст</a></body></html>"""


def new_design(article, number=1):
    authors = "".join(
        f'<li><a class="author-name">{name}</a><p>Морской институт</p></li>' for name in article["authors"]
    )
    return f"""<nav><ul class="breadcrumbs"><li>Выпуск {number}</li><li>{escape(article["title"][:30])}</li></ul></nav>
        <main id="article-{number}00"><h1 class="page-title">{escape(article["title"])}</h1>
        <ul class="people">{authors}</ul><time>1 марта {article["year"]}</time></main>"""
