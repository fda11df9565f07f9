"""Runs splink or bib-dedupe as `citarium dedupe` runs: CSL-JSON lines in, ids and clusters out.

    python benchmarks/linking_peers.py splink|bib-dedupe FILE

It imports nothing of Citarium, so that the peers can live in an environment of their own.
"""

import json
import re
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

Row = dict[str, Any]


_MEETING = re.compile(r"\b(?:conf|proc|symp|workshop)", re.IGNORECASE)


def family_first(name: str) -> str:
    """As bib-dedupe expects a name: "Family, Given". It also gives splink a clean family name."""
    given, _, family = name.strip().rpartition(" ")
    return name if "," in name.strip(" ,") or not given else f"{family}, {given}"


def flat(record: Row) -> Row:
    venue = record.get("container-title", "")
    in_proceedings = "volume" not in record and _MEETING.search(venue)
    return {
        "ID": record["id"],
        "ENTRYTYPE": "inproceedings" if in_proceedings else "article",
        "title": record.get("title", ""),
        "author": " and ".join(family_first(name["literal"]).title() for name in record.get("author", [])),
        "journal": "" if in_proceedings else venue,
        "booktitle": venue if in_proceedings else "",
        "year": str(record["issued"]["date-parts"][0][0]) if "issued" in record else "",
        "volume": record.get("volume", ""),
        "number": record.get("issue", ""),
        "pages": record.get("page", ""),
        "doi": record.get("DOI", ""),
        "abstract": record.get("abstract", ""),
    }


def bib_dedupe_clusters(rows: list[Row]) -> dict[str, str]:
    import pandas
    from bib_dedupe.bib_dedupe import block, cluster, match, prep

    clusters = cluster(match(block(prep(pandas.DataFrame(rows), cpu=1), cpu=1), cpu=1))
    return {member: members[0] for members in clusters for member in members}


def cleaned(row: Row) -> Row:
    """Lower case, no punctuation, and null for what is missing."""

    def words(text: str) -> list[str]:
        return re.findall(r"[^\W_]+", text.lower())

    title = "".join(words(row["title"]))
    families = [word for name in row["author"].split(" and ") for word in words(name.partition(",")[0])[-1:]]
    fields = {
        "title": title,
        "start": title[:20],
        "ending": title[-20:],
        "families": sorted(set(families)),
        "family": "".join(families[:1]),
        "venue": " ".join(words(row["journal"] or row["booktitle"])),
        "year": row["year"],
        "volume": "".join(re.findall(r"\d+", row["volume"])[:1]),
        "page": "".join(re.findall(r"\d+", row["pages"])[:1]),
    }
    return {"unique_id": row["ID"]} | {name: value or None for name, value in fields.items()}


def splink_clusters(rows: list[Row]) -> dict[str, str]:
    """A Fellegi-Sunter model fitted without labels, by the steps of splink's tutorial."""
    import pandas
    import splink.comparison_library as comparisons
    from splink import DuckDBAPI, Linker, SettingsCreator, block_on

    table = pandas.DataFrame(map(cleaned, rows))
    known = {name for name in table if table[name].notna().mean() > 0.1}
    by_column = {
        "title": comparisons.JaroWinklerAtThresholds("title", [0.97, 0.9]).configure(term_frequency_adjustments=True),
        "families": comparisons.ArrayIntersectAtSizes("families", [2, 1]),
        "venue": comparisons.JaroWinklerAtThresholds("venue", [0.9, 0.7]).configure(term_frequency_adjustments=True),
        "year": comparisons.ExactMatch("year").configure(term_frequency_adjustments=True),
        "volume": comparisons.ExactMatch("volume").configure(term_frequency_adjustments=True),
        "page": comparisons.ExactMatch("page").configure(term_frequency_adjustments=True),
    }
    blocks = [("start",), ("ending",), ("family", "year"), ("volume", "page")]
    settings = SettingsCreator(
        link_type="dedupe_only",
        comparisons=[comparison for name, comparison in by_column.items() if name in known],
        blocking_rules_to_generate_predictions=[block_on(*names) for names in blocks if known.issuperset(names)],
    )
    linker = Linker(DuckDBAPI().register(table), settings)
    linker.training.estimate_probability_two_random_records_match([block_on("title")], recall=0.7)
    linker.training.estimate_u_using_random_sampling(max_pairs=1e6, seed=0)
    for names in (("family", "year"), ("title",)):
        if known.issuperset(names):
            linker.training.estimate_parameters_using_expectation_maximisation(block_on(*names))
    pairs = linker.inference.predict(threshold_match_probability=0.5)
    clusters = linker.clustering.cluster_pairwise_predictions_at_threshold(pairs, 0.95)
    return dict(clusters.as_duckdbpyrelation().select("unique_id", "cluster_id").fetchall())


def main() -> None:
    peer, file = sys.argv[1:]
    rows = [flat(json.loads(line)) for line in Path(file).read_bytes().splitlines()]
    with redirect_stdout(sys.stderr):
        clusters = {"splink": splink_clusters, "bib-dedupe": bib_dedupe_clusters}[peer](rows)
    for row in rows:
        print(json.dumps({"id": row["ID"], "cluster": clusters.get(row["ID"], row["ID"])}))


if __name__ == "__main__":
    main()
