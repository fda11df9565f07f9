"""Retrain the models that ship in the package: python -m training DATA"""

import argparse
import importlib
import pkgutil
from pathlib import Path

import training


def main() -> None:
    # Linking learns from parsed references, and the order of the others does not matter.
    models = sorted((module.name for module in pkgutil.iter_modules(training.__path__) if module.ispkg), reverse=True)
    parser = argparse.ArgumentParser(prog="python -m training", description=training.__doc__)
    parser.add_argument("data", type=Path, help="the data folder: see docs/development.md")
    parser.add_argument("--only", nargs="+", choices=models, default=models, help="default: all")
    args = parser.parse_args()
    for name in args.only:
        print(f"Training {name}", flush=True)
        importlib.import_module(f"training.{name}").train(args.data)


if __name__ == "__main__":
    main()
