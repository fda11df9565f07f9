"""A template is learnt from one page of each site, with its meta tags ignored, and tried on the site's other pages.

python -m benchmarks.site_templates FOLDER    (FOLDER/SITE/1.html, 2.html, ...)
"""

import argparse
import re
import sys
import time
from pathlib import Path

from extraction.record import Record, name_text, year_of
from extraction.scripts import fold
from extraction.webpages.derivation import derive_rule
from extraction.webpages.page import Page
from extraction.webpages.reading import read_page
from extraction.webpages.rules import Rule

REQUIRED = ("title", "author")
FURTHER = ("issued", "volume", "DOI", "abstract")
# The truth is in the meta tags. SciELO's pages have none, so theirs is read by rules written for that layout.
WITHOUT_TAGS = [
    Rule("title", "//h1[@class='article-title']"),
    Rule("author", "//div[@class='tutors']/strong", separator=";"),
]


def values(record: Record, field: str) -> list[str]:
    if field == "author":
        return list(map(name_text, record.get("author", [])))
    return [str(value)] if (value := year_of(record) if field == "issued" else record.get(field)) else []


def letters(record: Record, field: str) -> list[str]:
    return [re.sub(r"\W", "", fold(value)) for value in values(record, field)]


def truth_of(file: Path) -> Record:
    page = Page.from_bytes(file.read_bytes())
    return read_page(page).record or read_page(page, WITHOUT_TAGS).record


def without_tags(file: Path) -> Page:
    return Page.from_bytes(re.sub(rb"""<meta\b(?:[^>"]|"[^"]*")*>""", b"", file.read_bytes()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--example", default="1", help="the page to learn from")
    arguments = parser.parse_args()
    results: dict[str, list[bool]] = {field: [] for field in REQUIRED + FURTHER}
    learning, reading = [], []
    for example in sorted(arguments.folder.glob(f"*/{arguments.example}.html")):
        seen, page, start = truth_of(example), without_tags(example), time.process_time()
        template = [rule for field in results if (rule := derive_rule(page, field, values(seen, field)))]
        learning.append(time.process_time() - start)
        for file in sorted(set(example.parent.glob("*.html")) - {example}):
            truth, start = truth_of(file), time.process_time()
            found = read_page(without_tags(file), template, metadata=False).record
            reading.append(time.process_time() - start)
            for field in filter(truth.__contains__, results):
                results[field].append(letters(found, field) == letters(truth, field))
                if not results[field][-1]:
                    print(
                        f"{file} {field}: {values(found, field)!s:.200} for {values(truth, field)!s:.200}",
                        file=sys.stderr,
                    )
    for field, right in results.items():
        print(f"{field}: {sum(right)} of {len(right)}")
    print(f"CPU: {max(learning):.2f} s for the slowest template, {1000 * sum(reading) / len(reading):.0f} ms a page")
    sys.exit(not all(all(results[field]) for field in REQUIRED))


if __name__ == "__main__":
    main()
