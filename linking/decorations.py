"""What catalogues and bibliographic databases add to a title: "[Review] [45 refs]", "[German]", "RETRACTED:"."""

import re

_LANGUAGE = (
    "(?:arabic|bulgarian|chinese|croatian|czech|danish|dutch|english|finnish|french|german|greek|hebrew|hungarian"
    "|italian|japanese|korean|norwegian|persian|polish|portuguese|romanian|russian|serbian|slovak|slovene|spanish"
    "|swedish|turkish|ukrainian)"
)
# Notes come in rows and are often cut off, so the first one takes the rest of the title with it.
_NOTES = re.compile(
    r"(?<=.)(?:\[(?:(?:published )?erratum (?:appears|in\b)|retraction in|\d+ refs|cited|accessed|updated|abstract no\b"
    rf"|(?:review|letter|editorial|abstract|corrected|see comments?|(?:article )?in \w+|(?:{_LANGUAGE}(?:, )?)+)\]"
    r"|[\w ]{0,40}(?:internet|resource|online|dissertation|thesis|ресурс|текст)\])"
    r"|\((?:retracted article|multiple letters\))).*",
    re.IGNORECASE,
)
_WITHDRAWN = re.compile(r"(?:retracted|withdrawn)(?: article)?: ", re.IGNORECASE)
# Web of Science and Embase list an erratum under its subject's title, followed by where the subject was printed.
SUBJECT_PLACE = re.compile(
    r"(?<=.)\((?:(?P<retraction>retraction of )?vol\.? \w+, pg\.? \w+, \d{4}\)"
    r"|[^()]{3,120}(?:\([^()]{1,40}\) )?\((?:\w+ )?\d{4}\) \d+[ :(].*)",
    re.IGNORECASE,
)


def without_notes(title: str) -> str:
    """The title less the notes that leave it the same work."""
    if withdrawn := _WITHDRAWN.match(title):
        title = title[withdrawn.end() :]
    return _NOTES.sub("", title) if "[" in title or "(" in title else title
