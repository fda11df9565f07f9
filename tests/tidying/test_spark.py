import pytest

from tests.tidying.running import DIRTY, run_clean


@pytest.mark.spark
def test_spark_gives_the_same_output_and_report():
    table = DIRTY + "".join(f"{number},{{{{разг.}}}} слово [[{number}]],\n" for number in range(5, 1200))
    alone, on_spark = run_clean(table), run_clean(table, "--spark", "local[2]")
    assert on_spark.returncode == 0, on_spark.stderr.decode()
    assert on_spark.stdout == alone.stdout
    assert b"Changed 1198 of 1199 rows" in alone.stderr
    assert alone.stderr in on_spark.stderr
