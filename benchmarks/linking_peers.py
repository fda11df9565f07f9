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


def flat(record: Row) -> Row:
    return {
        "ID": record["id"],
        "title": record.get("title", ""),
        "author": " and ".join(name["literal"] for name in record.get("author", [])),
        "journal": record.get("container-title", ""),
        "year": str(record["issued"]["date-parts"][0][0]) if "issued" in record else "",
        "volume": record.get("volume", ""),
        "number": record.get("issue", ""),
        "pages": record.get("page", ""),
        "doi": record.get("DOI", ""),
        "abstract": record.get("abstract", ""),
        "ENTRYTYPE": "article",
    }


def bib_dedupe_clusters(rows: list[Row]) -> dict[str, str]:
    import pandas
    from bib_dedupe.bib_dedupe import block, cluster, match, prep

    clusters = cluster(match(block(prep(pandas.DataFrame(rows), cpu=1), cpu=1), cpu=1))
    return {member: members[0] for members in clusters for member in members}


def splink_clusters(rows: list[Row]) -> dict[str, str]:
    """A Fellegi-Sunter model fitted without labels, in the way of splink's quick start."""
    import pandas
    import splink.comparison_library as comparisons
    from splink import DuckDBAPI, Linker, SettingsCreator, block_on

    def plain(text: str) -> str | None:
        return " ".join(re.findall(r"\w+", text.lower())) or None

    table = []
    for row in rows:
        fields = {name: plain(row[name]) for name in ("title", "author", "journal", "year")}
        title, first = fields["title"] or "", row["author"].split(" and ")[0].lower()
        family = max(re.findall(r"\w+", first.split(",")[0])[-1:] or [""])
        keys = {"start": title[:20], "ending": title[-20:], "family": family}
        table.append({"unique_id": row["ID"]} | fields | {name: key or None for name, key in keys.items()})
    settings = SettingsCreator(
        link_type="dedupe_only",
        comparisons=[
            comparisons.JaroWinklerAtThresholds("title", [0.95, 0.88]),
            comparisons.JaroWinklerAtThresholds("author", [0.9, 0.75]),
            comparisons.JaroWinklerAtThresholds("journal", [0.9, 0.7]),
            comparisons.ExactMatch("year"),
        ],
        blocking_rules_to_generate_predictions=[block_on("start"), block_on("ending"), block_on("family", "year")],
    )
    linker = Linker(DuckDBAPI().register(pandas.DataFrame(table)), settings)
    linker.training.estimate_probability_two_random_records_match([block_on("title")], recall=0.7)
    linker.training.estimate_u_using_random_sampling(max_pairs=1e6, seed=0)
    linker.training.estimate_parameters_using_expectation_maximisation(block_on("family", "year"))
    linker.training.estimate_parameters_using_expectation_maximisation(block_on("start"))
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
