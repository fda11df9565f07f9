import re

import pytest

from portal.cli import run_standalone
from tests.tidying.running import DIRTY, run_clean

CLEAN = """id,text,note,labels
1,Канат для чего-либо., spaced,морск.; устар.
2,Already clean.,-5,
3,'=1+1,'@me,
4,Two lines & more.,,
""".replace("\n", "\r\n")


@pytest.fixture
def cleaned(tmp_path, capsysbinary):
    def run(content, *options, column="text"):
        (tmp_path / "a.csv").write_bytes(content if isinstance(content, bytes) else content.encode())
        status = run_standalone("clean", [str(tmp_path / "a.csv"), "--column", column, *options])
        out, err = capsysbinary.readouterr()
        return status, out.decode(errors="replace"), err.decode()

    return run


def test_cleans_standard_input_and_reports_each_rule():
    result = run_clean(DIRTY)
    assert (result.returncode, result.stdout.decode()) == (0, CLEAN)
    counts = dict(re.findall(r"  (\w+) +(\d+)", result.stderr.decode()))
    assert counts == {
        **dict.fromkeys(("spaces", "entities", "labels", "emphasis", "abbreviations"), "1"),
        **{"tags": "0", "tex": "0", "templates": "2", "sentence": "2"},
    }


def test_cleaning_the_result_changes_nothing(cleaned):
    status, out, err = cleaned(CLEAN)
    assert (status, out) == (0, CLEAN)
    assert "Changed 0 of 4 rows" in err


def test_a_table_as_a_spreadsheet_saves_it(cleaned):
    saved = "Словарь;\r\n;\r\nid;Text\r\n1;{{разг.}} большая лодка\r\n;\r\n".encode("cp1251")
    assert cleaned(saved)[:2] == (0, "\ufeffid,Text,labels\r\n1,Большая лодка.,разг.\r\n")


def test_quotation_marks_in_a_tab_separated_file_are_text(cleaned):
    assert cleaned('id\ttext\n1\t"Go," she said.\n')[1].splitlines()[1] == '1,"""Go,"" she said.",'


def test_choosing_rules(cleaned):
    assert cleaned("text\n''a'' &amp; b\n", "--safe")[1] == "text,labels\r\n''a'' & b,\r\n"
    assert cleaned("text\n[[лодка]]\n", "--skip", "sentence")[1] == "text,labels\r\nлодка,\r\n"


def test_a_bad_row_is_named_and_kept(cleaned):
    status, out, err = cleaned("id,text\n1,one, two\n2,three\n")
    assert (status, out) == (1, "id,text,labels\r\n1,one,, two\r\n2,Three.,\r\n")
    assert "row 2: This row has more cells" in err


def test_wrong_calls(cleaned):
    status, out, err = cleaned(DIRTY, column="body")
    assert (status, out) == (2, "")
    assert "id, text, note" in err
    assert cleaned(CLEAN, column="labels")[0] == 2
    assert cleaned("")[0] == 1
