from random import Random

from extraction.header.titles import find_title
from training.header import fitting
from training.header.articles import article, inner_page
from training.header.material import Language, Material
from training.header.samples import aligned
from training.header.title_pages import title_page

SENTENCES = ["Estuaries trap a large part of the sediment that rivers carry to the sea.", "It is still not known why."]
LANGUAGE = Language(
    titles=["Winter storms in shallow estuaries", "A survey of tidal currents"],
    abstracts=["We study how tidal currents move sediment. Our results show that storms matter most."],
    sentences=SENTENCES,
    keywords=["tides", "sand"],
    journals=["Coastal Sand"],
    people=[("Maria Ann", "Okafor"), ("Tom", "Hay")],
    organisations=["Department of Geography, University of Northfield"],
)
MATERIAL = Material(LANGUAGE, LANGUAGE, ["Тверь"], ["Наука"], ["Hay T. Sand. Geology 3, 1-9 (2001)."])


def test_a_model_learns_titles_from_generated_pages(monkeypatch):
    monkeypatch.setattr(fitting, "LINES_PER_PASS", 1500)
    random = Random(0)
    model = fitting.fit([make(MATERIAL, random) for make in [article, article, inner_page, title_page] * 25])
    unseen = [article(MATERIAL, random) for _ in range(20)]
    starts = [sample.labels[find_title(model.label(sample.lines)).span.start] for sample in unseen]
    assert starts.count("title") >= 17


def test_a_pdfs_lines_are_labelled_from_its_publishers_record(page):
    lines = page((8, "Okafor: Winter storms"), (18, "Winter storms in", "shallow estuaries"), (12, "Maria Okafor1,2"))
    lines += page((9, "Abstract", SENTENCES[0]), (10, "Other words follow in the body of the paper."))
    for number, line in enumerate(lines):
        line.top, line.bottom = 30 * number, 30 * number + 10
    truth = {"title": LANGUAGE.titles[0], "authors": [{"family": "Okafor"}], "abstract": SENTENCES[0]}
    assert aligned(lines, truth).labels == ["other", "title", "title", "author", "other", "abstract", "other"]
