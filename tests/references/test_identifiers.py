import pytest

from extraction.references.identifiers import find_identifiers


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("(doi:10.5555/azl.2014.0312)", {"DOI": "10.5555/azl.2014.0312"}),
        ("https://doi.org/10.5555/S0140-6736(05)67528-9.", {"DOI": "10.5555/S0140-6736(05)67528-9"}),
        ("doi:10.5555/ azl. 2014.0312.", {"DOI": "10.5555/azl.2014.0312"}),
        ("doi:10.5555/1471- 2334-14-419 [PubMed]", {"DOI": "10.5555/1471-2334-14-419"}),
        ("doi:10.5555/azl.12. 2014.", {"DOI": "10.5555/azl.12"}),
        ("doi:10.5555/azl.12. 14 p.", {"DOI": "10.5555/azl.12"}),
        ("doi:10.5555/azl.12. pmid:18936260", {"DOI": "10.5555/azl.12", "PMID": "18936260"}),
        ("https://doi.org/10.5555%2Fazl.12", {"DOI": "10.5555/azl.12"}),
        (
            "DOI 10.5555/(SICI)1097(199601)47:1<23::AID>3.0.CO;2-2.",
            {"DOI": "10.5555/(SICI)1097(199601)47:1<23::AID>3.0.CO;2-2"},
        ),
        ("arXiv preprint arXiv:1406.0932v2, 2014", {"arxiv": "1406.0932"}),
        ("[hep-th/9711257]", {"arxiv": "hep-th/9711257"}),
        ("– ISBN 978-5-209-05753-6.", {"ISBN": "978-5-209-05753-6"}),
        ("ISBN 5-02-013850-Х", {"ISBN": "5-02-013850-X"}),
        ("URL: http://example.org/a- b/c.pdf (дата обращения: 01.02.2020).", {"URL": "http://example.org/a-b/c.pdf"}),
        ("[http://example.org/wiki/Eel_(fish)].", {"URL": "http://example.org/wiki/Eel_(fish)"}),
        ("http://example.org/a. 12.03.2010.", {"URL": "http://example.org/a"}),
        ("Vol. 10. 1999/2000. P. 5.", {}),
    ],
)
def test_identifiers(text, expected):
    assert find_identifiers(text) == expected
