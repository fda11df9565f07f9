import json

from linking.description import describe
from linking.plan import Mention
from tests.catalogues.samples import read

DIRTY = {
    "title": "Uptake of CO<sub>2</sub> by <i>Sphagnum</i> at p < 0.05",
    "author": [{"family": "O&#39;Dell", "given": "Ren{\\'e}e"}],
    "container-title": "Bogs & Fens in C++",
    "references": ["Marsh A. <i>Peat</i>. 2001."],
}


def test_markup_goes_and_the_original_stays_out_of_the_description(tmp_path):
    [record] = read(tmp_path, "a.json", json.dumps([DIRTY]))
    assert record["title"] == "Uptake of CO₂ by Sphagnum at p < 0.05"
    assert record["author"] == [{"family": "O'Dell", "given": "Renée"}]
    assert record["original"] == {"title": DIRTY["title"], "author": "O&#39;Dell, Ren{\\'e}e"}
    assert record["references"] == [{"raw": "Marsh A. Peat. 2001.", "original": {"raw": DIRTY["references"][0]}}]
    assert "original" not in describe([Mention(1, record, "record")]).record


def test_bibtex_keeps_its_formulas(tmp_path):
    title = r"{Sorting} in $O(n^{1 + \epsilon})$ -- $k$-way"
    [record] = read(tmp_path, "a.bib", f"@article{{a, title={{{title}}}, journal={{Plain}}}}")
    assert record["title"] == r"Sorting in $O(n^{1 + \epsilon})$ – k-way"
    assert record["original"] == {"title": title}


def test_a_markdown_fence_is_no_record(tmp_path):
    assert [record["title"] for record in read(tmp_path, "a.csv", "```csv\ntitle,year\nPeat,2001\n```\n")] == ["Peat"]
