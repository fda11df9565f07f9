from charset_normalizer import from_bytes

from extraction.errors import UnreadableFile

ENCODINGS = ["utf_8", "utf_16", "cp1251", "cp1252", "koi8_r", "cp866"]


def decode(data: bytes) -> str:
    """The text of a file in any encoding that English and Russian are commonly saved in."""
    match = from_bytes(data, cp_isolation=ENCODINGS).best()
    if match is None:
        raise UnreadableFile("This is not text in a known encoding. Save it as UTF-8.")
    return str(match)
