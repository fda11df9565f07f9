"""Invented papers that cite each other, as real PDFs."""

from io import BytesIO

from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import Paragraph, SimpleDocTemplate, Spacer

TIDES = "Tidal sorting of gravel on sheltered beaches"
CRABS = "Burrowing crabs and the stability of gravel banks"
STORMS = "Storm damage to shingle ridges in three estuaries"
HANDBOOK = "A handbook of coastal sediments"

CITED = {
    TIDES: f"Marlowby A, Trennick P. {TIDES}. Coastal Notes. 2009;12(3):45-61.",
    CRABS: f"Oakhurst D, Marlowby A. {CRABS}. Shore Ecology. 2014;7(1):101-117.",
    HANDBOOK: f"Penhallow R. {HANDBOOK}. Eastmere: Harbour Press; 1995.",
}
OTHERS = [
    "Quarrender S, Lisle M. Wave energy behind offshore reefs. Coastal Notes. 2001;4(2):88-97.",
    "Vantongeren H. Measuring pebble roundness with callipers. Field Methods. 1988;19(4):300-309.",
]
BODY = (
    "We walked each transect at low water and weighed the samples after drying them for two days [1]. "
    "The coarse fraction was larger on the upper shore than on the lower, as others have found [2, 3]. "
)


def make_pdf(title, authors, imprint, references, **options):
    styles = getSampleStyleSheet()
    normal, heading = styles["Normal"], styles["Heading2"]
    story = [
        Paragraph(imprint, normal),
        Spacer(0, 20),
        Paragraph(title, styles["Title"]),
        Paragraph(authors, styles["Heading3"]),
        Paragraph("Department of Geography, University of Eastmere", styles["Italic"]),
        Paragraph("Abstract", heading),
        Paragraph("We surveyed twelve beaches over four winters, and report how their sediments moved. " * 3, normal),
        Paragraph("1. Introduction", heading),
        *(Paragraph(BODY * 4, styles["BodyText"]) for _ in range(8)),
        Paragraph("References", heading),
        *(Paragraph(f"{number}. {text}", styles["BodyText"]) for number, text in enumerate(references, 1)),
    ]
    content = BytesIO()
    SimpleDocTemplate(content, invariant=True, **options).build(story)
    return content.getvalue()


def papers():
    """File name -> content. Storms cites crabs and tides, crabs cites tides, and all cite the handbook."""
    return {
        "tides.pdf": make_pdf(
            TIDES, "Anna Marlowby, Peter Trennick", "Coastal Notes 12 (2009) 45-61", [CITED[HANDBOOK], *OTHERS]
        ),
        "crabs.pdf": make_pdf(
            CRABS,
            "Dinah Oakhurst, Anna Marlowby",
            "Shore Ecology 7 (2014) 101-117",
            [CITED[TIDES], CITED[HANDBOOK], OTHERS[0]],
        ),
        "storms.pdf": make_pdf(
            STORMS, "Felix Underbarrow, Greta Sandoe", "Coastal Notes 21 (2018) 5-19", list(CITED.values())
        ),
    }


def write_papers(folder):
    folder.mkdir(exist_ok=True)
    for name, content in papers().items():
        (folder / name).write_bytes(content)
    return sorted(folder.iterdir())
