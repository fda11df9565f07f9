"""Builds the word lists that tell names from ordinary words."""

from collections import Counter
from pathlib import Path

from extraction.header.words import DATA, STEM_LENGTH, letters_of, word_list
from training.data_files import iter_lines, read_column, read_rows, trainable_rows

OTHER_CITIES = (
    "Москва, Санкт-Петербург, Ленинград, Свердловск, Горький, Куйбышев, Минск, Гомель, Гродно, Витебск, Брест, Киев, "
    "Харьков, Одесса, Львов, Донецк, Алматы, Алма-Ата, Астана, Ташкент, Бишкек, Душанбе, Ереван, Баку, Тбилиси, "
    "Кишинев, Рига, Тарту, Вильнюс, Орел, London, Oxford, Cambridge, Berlin, Heidelberg, Paris, Amsterdam, New York, "
    "Boston, Moscow"
)


def write_word_lists(data: Path) -> None:
    records = [row for name in ("graph.jsonl.gz", "dblp-acm.jsonl") for row in read_rows(data / "linking" / name)]
    russian = trainable_rows(data / "russian" / "abstracts.jsonl.gz")
    texts = [row["fields"].get("abstract", "") for row in read_rows(data / "headers" / "train.jsonl.gz")]
    texts += [row.get("title", "") for row in records + read_rows(data / "linking" / "crossref-styles.jsonl.gz")]
    texts += [row["text"] for row in read_rows(data / "references" / "train.jsonl.gz")]
    texts += [row.get(field, "") for row in russian for field in ("abstract", "abstract_en")]
    texts += [row["title"] for row in trainable_rows(data / "russian" / "records.jsonl.gz")]
    stems = Counter(letters_of(word)[:STEM_LENGTH] for text in texts for word in set(text.split()) if word.islower())

    people = {name for row in records for name in row.get("author", []) if " " in name}
    first, last = (Counter(letters_of(name.split()[position]) for name in people) for position in (0, -1))
    given = {name for name, count in first.items() if count > last[name] and len(name) > 2}
    given.update(iter_lines(data / "russian" / "vocab" / "first_names.txt"))
    cities = {*read_column(data / "russian" / "vocab" / "cities.tsv", 0), *OTHER_CITIES.split(", ")}
    lists = {
        "cities": cities,
        "common-stems": {stem for stem, count in stems.items() if count > 1 and stem},
        "given-names": given,
    }
    for name, words in lists.items():
        (DATA / f"{name}.txt").write_text("".join(f"{word}\n" for word in sorted(words)), encoding="utf-8")
    word_list.cache_clear()
