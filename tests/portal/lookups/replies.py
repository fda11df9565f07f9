"""An invented paper, as the library knows it and in the shapes that Crossref and OpenAlex document."""

import json

from extraction.record import issued_in

TITLE = "Seasonal variation of tides AND ice in the White Sea"
LOCAL = {
    "title": TITLE,
    "author": [{"family": "Lee", "given": "A."}, {"family": "Frost", "given": "B."}],
    "issued": issued_in(2019),
    "URL": "https://sea.test/tides",
}
CROSSREF = {
    "DOI": "10.1234/tides",
    "type": "journal-article",
    "title": [TITLE.lower()],
    "author": [{"family": "Lee", "given": "Ann"}, {"family": "Frost", "given": "Bob"}],
    "container-title": ["Journal of Cold Seas"],
    "issued": {"date-parts": [[2019, 3]]},
    "volume": "12",
    "page": "3-19",
    "publisher": "Shore Press",
    "URL": "https://doi.org/10.1234/tides",
    "reference": [{"key": "1", "unstructured": "Zubov N. Arctic ice. 1945."}],
}
OTHER = CROSSREF | {"DOI": "10.1234/crabs", "title": ["Growth of shore crabs"], "author": [{"family": "Moss"}]}
OPENALEX = {
    "id": "https://openalex.org/W1",
    "doi": "https://doi.org/10.1234/tides",
    "display_name": TITLE,
    "publication_year": 2019,
    "authorships": [{"author": {"display_name": name}} for name in ("Ann Lee", "Bob Frost")],
    "abstract_inverted_index": {"Tides": [0], "vary.": [1]},
    "keywords": [{"display_name": "Sea ice"}],
    "topics": [{"display_name": "Arctic oceanography"}],
}


def crossref_list(*works):
    return json.dumps({"status": "ok", "message-type": "work-list", "message": {"items": works}})
