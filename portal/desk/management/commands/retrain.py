from argparse import ArgumentParser
from typing import Any

from portal.desk.learning.outcome import Outcome
from portal.desk.learning.store import discard_all
from portal.locks import lock
from portal.management import LibraryCommand


class Command(LibraryCommand):
    help = "Adapt linking and the reference parser to this library, where that scores no worse."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--reset", action="store_true", help="go back to the shipped models")

    def handle(self, *args: Any, **options: Any) -> None:
        # These load NumPy and scikit-learn, which `citarium help` should not wait for.
        from portal.desk.learning.lexicon import refresh_lexicon
        from portal.desk.learning.pairs import retrain_pair_model

        with lock("retrain"):
            if options["reset"]:
                discard_all()
                self.stdout.write("The shipped models are in use again.")
                return
            pairs = retrain_pair_model()
            self.tell("Pair model", "decisions", pairs)
            self.tell("Parser's lexicon", "values in references", refresh_lexicon())
        if pairs.adopted:
            self.stdout.write("New documents are linked with it. `citarium relink` applies it to the whole library.")

    def tell(self, model: str, examples: str, outcome: Outcome) -> None:
        verdict = "adopted" if outcome.adopted else "left as it was"
        errors = f"{outcome.errors_before} errors before, {outcome.errors_after} after"
        evidence = (
            f"{errors}, on {outcome.examples} held-out {examples}" if outcome.examples else f"no {examples} to test on"
        )
        self.stdout.write(f"{model}: {verdict} ({evidence}).")
