"""Find the records of a file that describe one work. Prints each record's id and cluster."""

import argparse
import gc
from typing import Any, cast

import orjson

from extraction.encoding import decode
from extraction.record import Record
from linking.forms import with_parsed_fields
from linking.matching import cluster_labels
from linking.plan import Mention
from portal.streams import print_json_lines, print_problem, read_bytes


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", help='records with ids, as JSON Lines; "-" for standard input')


def run(args: argparse.Namespace) -> int:
    gc.disable()  # everything made here lives to the end, so collecting would only cost time
    records, failed = [], False
    for number, line in enumerate(decode(read_bytes(args.file)).split("\n"), 1):
        if line.strip():
            try:
                records.append(_record(orjson.loads(line)))
            except ValueError as error:
                print_problem(f"{args.file}, line {number}", error)
                failed = True
    labels = cluster_labels([Mention(i, record) for i, record in enumerate(with_parsed_fields(records))])
    print_json_lines({"id": record["id"], "cluster": records[labels[i]]["id"]} for i, record in enumerate(records))
    return int(failed)


def _record(row: Any) -> Record:
    if not isinstance(row, dict) or "id" not in row:
        raise ValueError('A record is a JSON object with an "id".')
    return cast(Record, row)
