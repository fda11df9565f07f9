"""The `citarium` command."""

import argparse
import importlib
import os
import pkgutil
import sys

from extraction.errors import UnreadableFile
from portal import commands
from portal.streams import print_problem


def run_standalone(name: str, arguments: list[str]) -> int:
    command = importlib.import_module(f"{commands.__name__}.{name}")
    parser = argparse.ArgumentParser(prog=f"citarium {name}", description=command.__doc__)
    command.add_arguments(parser)
    args = parser.parse_args(arguments)
    try:
        return command.run(args)
    except UnreadableFile as error:
        print_problem(getattr(args, "file", parser.prog), error)
        return 1


def main() -> None:
    # The arrays here are small: a pool of BLAS threads costs more to start than it saves.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    name, *arguments = sys.argv[1:] or ["help"]
    if name in {module.name for module in pkgutil.iter_modules(commands.__path__)}:
        sys.exit(run_standalone(name, arguments))
    sys.exit(2)
