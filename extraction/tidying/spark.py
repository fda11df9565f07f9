"""The same cleaning, spread over the executors of Apache Spark."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from pyspark import SparkConf, SparkContext

from extraction.tidying import Cleaned, clean


@contextmanager
def spark_cleaner(master: str, rules: frozenset[str]) -> Iterator[Callable[[list[str]], list[Cleaned]]]:
    """A function that cleans a batch of texts and keeps their order."""
    # Spark's ports take code from anyone who reaches them, so opening them to a network is the operator's choice.
    address = os.environ.setdefault("SPARK_LOCAL_IP", "127.0.0.1")
    settings = SparkConf().setMaster(master).setAppName("citarium clean")
    settings.setAll([("spark.driver.bindAddress", address), ("spark.driver.host", address)])
    settings.setAll([("spark.ui.enabled", "false"), ("spark.ui.showConsoleProgress", "false")])
    if master.startswith("local"):
        os.environ.setdefault("PYSPARK_PYTHON", sys.executable)
        settings.setExecutorEnv("PYTHONPATH", str(Path(__file__).parents[2]))
    with SparkContext(conf=settings) as context:
        yield lambda texts: context.parallelize(texts).map(partial(clean, rules=rules)).collect()
