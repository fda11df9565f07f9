"""The forms of standard identifiers. Where to look for one is each reader's own business."""

DOI_PREFIX = r"10\.\d{4,9}/"
ISBN = r"(?:97[89][-–‑ ]?)?\d(?:[-–‑ ]?\d){8}[-–‑ ]?[\dXxХх]"
ISSN = r"\d{4} ?[-–‑]? ?\d{3}[\dXxХх]"

_PLAIN = str.maketrans("–‑ xХх", "---XXX")


def plain_isbn(printed: str) -> str:
    """With hyphens, and a Latin X."""
    return printed.translate(_PLAIN)


def plain_issn(printed: str) -> str:
    digits = printed.translate(_PLAIN).replace("-", "")
    return f"{digits[:4]}-{digits[4:]}"


def trimmed_link(link: str) -> str:
    """A DOI or URL without inner spaces, and without the punctuation of the sentence around it."""
    link = link.replace(" ", "").rstrip(".,;:>”’'")
    while (opening := {")": "(", "]": "["}.get(link[-1:])) and link.count(link[-1]) > link.count(opening):
        link = link[:-1].rstrip(".,;:")
    return link
