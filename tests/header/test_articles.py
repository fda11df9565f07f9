from extraction.header import read_header
from extraction.lines import Line

ABSTRACT = [
    "We study how tidal currents move sediment in shallow estuaries during winter storms. A model",
    "is fitted to three years of measurements from nine moorings, and it explains most of the observed",
    "variation. Our results show that rare storms move more sand than all of the ordinary tides do.",
]
BODY = [
    "Estuaries trap a large part of the sediment that rivers carry to the sea [1]. How much of it stays",
    "there depends on the tides, and it has been debated for a century [2, 3]. Earlier surveys were made",
    "in calm weather, so they say little about what happens when the wind is strong and waves are high.",
]


def page(*blocks, number=1):
    """Lays out blocks of (size, texts); a size ending in .5 is bold."""
    lines, top = [], 50.0
    for size, *texts in blocks:
        for text in texts:
            right = 60 + min(len(text) * size / 2, 480)
            lines.append(Line(text, number, 60, right, top, top + size, size, bold=size % 1 == 0.5))
            top += 1.2 * size
        top += 14
    return lines


def paper(number=1):
    return page(
        (8, "Journal of Coastal Sand 12 (2019) 101–118"),
        (18.5, "Winter storms and the transport of sediment", "in shallow estuaries"),
        (12, "Maria Okafor1,*, Jan van der Berg2 and Li Wei1"),
        (8, "1 Department of Geography, University of Northfield, UK", "2 Institute of Marine Science, Delft"),
        (10.5, "Abstract"),
        (9, *ABSTRACT, "Keywords: sediment; tides; storms"),
        (10.5, "1. Introduction"),
        (10, *BODY, *BODY),
        (8, "https://doi.org/10.5555/jcs.2019.042"),
        number=number,
    )


def families(record):
    return [name["family"] for name in record["author"]]


def test_a_journal_article():
    header = read_header(paper(), [])
    assert header["title"] == "Winter storms and the transport of sediment in shallow estuaries"
    assert families(header) == ["Okafor", "van der Berg", "Wei"]
    assert header["abstract"] == " ".join(ABSTRACT)
    assert header["keywords"] == ["sediment", "tides", "storms"]
    assert header["DOI"] == "10.5555/jcs.2019.042"
    assert header["issued"] == {"date-parts": [[2019]]}
    assert (header["container-title"], header["volume"], header["page"]) == ("Journal of Coastal Sand", "12", "101-118")


def test_a_doi_in_the_bibliography_is_not_the_papers():
    lines = paper()[:-1] + page((10, "References"), (9, "Smith A. Sand. Geology 3, 1-9 (2001). doi:10.5555/other"))
    assert "DOI" not in read_header(lines, [])


def test_no_lines():
    assert "title" not in read_header([], [])
