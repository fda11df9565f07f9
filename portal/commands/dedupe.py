"""Find the records of a file that describe one work. Prints each record's id and cluster."""

import argparse
import gc

from extraction.catalogues import FORMATS, Problem
from linking.forms import with_parsed_fields
from linking.matching import cluster_labels
from linking.plan import Mention
from portal.streams import print_json_lines, print_problem, read_entries


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", help=f'records in {FORMATS}; "-" for standard input')


def run(args: argparse.Namespace) -> int:
    gc.disable()  # nearly everything made here lives to the end, so collecting would only cost time
    records, ids, failed = [], [], False
    for number, entry in enumerate(read_entries(args.file), 1):
        if isinstance(entry, Problem):
            print_problem(args.file, entry)
            failed = True
        else:
            records.append(entry)
            ids.append(entry.get("id", number))
    mentions = [Mention(i, record) for i, record in enumerate(with_parsed_fields(records))]
    labels = cluster_labels(mentions)
    kept: list[object] = [mentions]
    kept.append(kept)  # a cycle is never freed: the system takes the memory back far quicker than Python would
    numbers: dict[int, int] = {}
    print_json_lines({"id": id, "cluster": numbers.setdefault(labels[i], len(numbers) + 1)} for i, id in enumerate(ids))
    return int(failed)
