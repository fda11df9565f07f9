"""Generates the ways in which one work gets described: shortened, abbreviated, mistyped, printed in a style."""

import re
from random import Random
from typing import Any

from extraction.record import issued_in, name_text
from extraction.scripts import is_cyrillic, romanise

Fields = dict[str, Any]
_SMALL = {"of", "the", "and", "on", "for", "in", "и"}


def cited(work: Fields, random: Random, vague: bool = True, slips: bool = True) -> Fields:
    """A record or, with only `raw`, a printed reference. It may lack its year or venue, or have a fact wrong."""
    view = dict(work)
    _omit(view, random, vague)
    _reword(view, random)
    in_print = random.random() < 0.5
    if slips and (in_print or random.random() < 0.5):
        _slip(view, random)
    if not in_print:
        return view
    text = printed(view, random)
    return {"raw": romanise(text) if is_cyrillic(text) and random.random() < 0.3 else text}


def _omit(view: Fields, random: Random, vague: bool) -> None:
    chances = {"DOI": 0.6, "abstract": 0.5, "issue": 0.35, "page": 0.2, "publisher": 0.25, "publisher-place": 0.4}
    chances |= {"number-of-pages": 0.4, "URL": 0.5, "ISBN": 0.6, "type": 0.7, "author": 0.02}
    if vague:
        chances |= {"volume": 0.1, "issued": 0.07, "container-title": 0.06}
    for name, chance in chances.items():
        if random.random() < chance:
            view.pop(name, None)
    if vague and random.random() < 0.08:  # in press
        for name in ("volume", "issue", "page"):
            view.pop(name, None)
    if {"volume", "page", "container-title", "author", "issued"} <= view.keys() and random.random() < 0.1:
        view.pop("title", None)


def _reword(view: Fields, random: Random) -> None:
    if authors := view.get("author"):
        authors = authors[: random.choice([1, 3, 3, 6, 20, 20, 20, 20, 20])]
        if random.random() < 0.05:
            authors = random.sample(authors, len(authors))
        if random.random() < 0.06 and "family" in authors[0]:
            authors = [authors[0] | {"family": _mistyped(authors[0]["family"], random)}, *authors[1:]]
        view["author"] = authors
    if venue := view.get("container-title"):
        chance = random.random()
        words = [word for word in venue.split() if word.lower() not in _SMALL]
        if chance < 0.3 and len(words) > 1:
            view["container-title"] = " ".join(w if len(w) < 6 else f"{w[: random.randint(3, 5)]}." for w in words)
        elif chance < 0.37 and len(words) > 2:
            view["container-title"] = "".join(word[0] for word in words if word[0].isalpha()).upper()
        elif chance < 0.45 and len(words) > 3:
            view["container-title"] = " ".join(words[: random.randint(2, len(words) - 1)])
    if "page" in view and random.random() < 0.15:
        view["page"] = view["page"].partition("-")[0]
    if title := view.get("title"):
        chance, words = random.random(), title.split()
        if chance < 0.08:
            view["title"] = _mistyped(title, random)
        elif chance < 0.13 and len(words) > 4:
            del words[random.randrange(len(words))]
            view["title"] = " ".join(words)
        elif chance < 0.25 and len(main := re.split(r"[:?]| - ", title)[0]) > 12:
            view["title"] = main


def _slip(view: Fields, random: Random) -> None:
    """One wrong fact, or none."""
    chance = random.random() * 0.8
    if chance < 0.07 and "issued" in view:
        # A year that is far out can be recognised as a slip only where the volume or pages say so.
        errors = [-1, -1, 1, 1, -2, random.randint(-10, 10)] if view.keys() >= {"volume", "page"} else [-1, 1]
        if "page" in view or "volume" in view or "publisher" in view:
            view["issued"] = issued_in(view["issued"]["date-parts"][0][0] + random.choice(errors))
    elif chance < 0.10 and view.keys() >= {"volume", "page", "title"}:
        first = random.randint(1, 900)
        view["page"] = f"{first}-{first + random.randint(3, 20)}"
        if "issued" in view and random.random() < 0.4:  # both copied from the next reference
            view["issued"] = issued_in(view["issued"]["date-parts"][0][0] + random.randint(-6, 6))
    elif chance < 0.15 and (name := random.choice(["page", "page", "volume", "issue"])) in view:
        view[name] = re.sub(
            r"\d+", lambda m: str(abs(int(m[0]) + random.choice([-10, -2, -1, 1, 2, 100]))), view[name], count=1
        )
    elif chance < 0.17 and "page" in view:
        view["page"] = random.choice([view["page"].replace("-", ""), f"1-{random.randint(5, 30)}"])
    elif chance < 0.18 and "DOI" in view:
        view["DOI"] = view["DOI"][: -random.randint(1, 4)]


def _mistyped(text: str, random: Random) -> str:
    at = random.randrange(max(1, len(text)))
    return text[:at] + random.choice(["", " ", text[at : at + 1] * 2, random.choice(text or " ")]) + text[at + 1 :]


def printed(view: Fields, random: Random) -> str:
    style = "gost" if is_cyrillic(view.get("title", "")) else random.choice(["apa", "vancouver", "ieee", "plain"])
    year = view["issued"]["date-parts"][0][0] if "issued" in view else ""
    values = {name.replace("-", "_"): value for name, value in view.items()}
    values |= {"year": year, "authors": ", ".join(_name(name, style) for name in view.get("author", []))}
    parts = [
        part for part in _STYLES[style].split("|") if all(values.get(name) for name in re.findall(r"{(\w+)}", part))
    ]
    return re.sub(r"\.\.", ".", "".join(parts).format_map(values)).strip(" ,;") or "Untitled"


# A part between bars is printed if the record has its field.
_STYLES = {
    "apa": "{authors} |({year}). |{title}. |{genre}. |{container_title}|, {volume}|({issue})|, {page}"
    "|. {publisher_place}:| {publisher}|. {institution}|. https://doi.org/{DOI}|. {URL}",
    "vancouver": "{authors}. |{title}. |{genre}. |{container_title}. |{publisher_place}: |{publisher}; "
    "|{institution}; |{year}|;{volume}|({issue})|:{page}|. doi:{DOI}|. Available from: {URL}",
    "ieee": "{authors}, |“{title},” |{genre}, |{container_title}, |{publisher}, |{institution}, |vol. {volume}, "
    "|no. {issue}, |pp. {page}, |{year}.",
    "plain": "{authors}. |{title}. |{genre}, |{container_title}, |{institution}, |{volume}|({issue})|:{page}"
    "|, {publisher}|, {publisher_place}|, {year}|.",
    "gost": "{authors} |{title}|: {genre}| // {container_title}|. – {publisher_place}|: {publisher}|, {year}"
    "|. – Т. {volume}|. – № {issue}|. – С. {page}|. – {number_of_pages} с|.",
}


def _name(name: Any, style: str) -> str:
    if "family" not in name:
        return name_text(name)
    initials = [word[0] for word in re.findall(r"[^\W\d_]+", name.get("given", ""))]
    dotted = " ".join(f"{initial}." for initial in initials)
    forms = {"apa": f"{name['family']}, {dotted}", "vancouver": f"{name['family']} {''.join(initials)}"}
    forms |= {"gost": f"{name['family']} {dotted}", "ieee": f"{dotted} {name['family']}"}
    return forms.get(style, name_text(name)).strip(" ,")


def misparsed(record: Fields, random: Random) -> Fields:
    """A parsed reference as a worse parser would give it: the string is whole, but its fields are not."""
    record = dict(record)
    names = ", ".join(map(name_text, record.get("author", [])))
    chance = random.random()
    if chance < 0.3 and names:
        record["title"] = names
        del record["author"]
    elif chance < 0.55 and names:
        record["title"] = f"{names}. {record.get('title', '')}"
        del record["author"]
    elif chance < 0.7 and "container-title" in record:
        record["title"] = f"{record.get('title', '')}. {record.pop('container-title')}"
    elif chance < 0.85 and "title" in record:
        record["title"] = " ".join(record["title"].split()[: random.randint(1, 3)])
    else:
        record.pop(random.choice(["title", "page", "volume", "author"]), None)
    return record
