"""Writes the least of a Word 97 file that antiword reads: see [MS-CFB] and [MS-DOC]."""

from struct import pack, pack_into

SECTOR = 512
STREAM = 8 * SECTOR  # a shorter stream would have to go into the container's mini stream
END, FREE, FAT = -2, -1, -3
TEXT_AT, FORMATS_SECTOR = 2 * SECTOR, 7
BOLD = pack("<BHB", 3, 0x0835, 1)


def word97(paragraphs):
    """The first paragraph is bold."""
    text = "".join(f"{paragraph}\r" for paragraph in paragraphs)
    bold_end, end = TEXT_AT + 2 * len(paragraphs[0]), TEXT_AT + 2 * len(text)
    tables = {  # by the place in the document's header that points to each
        0xA2: pack("<HHH14xH", 18, 1, 10, 0),  # styles: one, empty
        0xFA: pack("<III", TEXT_AT, end, FORMATS_SECTOR),  # where the formats of characters are
        0x1A2: pack("<BIIIHIH", 2, 16, 0, len(text), 0, TEXT_AT, 0),  # the text, in one piece
    }

    document = bytearray(STREAM)
    pack_into("<HHHHHHH", document, 0, 0xA5EC, 193, 0, 0x419, 0, 0x1200, 191)  # Word 97, Russian, with "1Table"
    pack_into("<II", document, 0x18, TEXT_AT, end)
    pack_into("<I", document, 0x4C, len(text))
    table = b""
    for place, content in tables.items():
        pack_into("<II", document, place, len(table), len(content))
        table += content
    document[TEXT_AT:end] = text.encode("utf-16-le")
    formats = pack("<IIIBB", TEXT_AT, bold_end, end, 8, 0).ljust(16, b"\0") + BOLD
    document[FORMATS_SECTOR * SECTOR :] = formats.ljust(SECTOR - 1, b"\0") + b"\2"
    return _container(document, table.ljust(STREAM, b"\0"))


def _container(document, table):
    """Sector 0 is the allocation table, 1 the directory, and the two streams follow."""
    header = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + pack("<16x5H10x", 0x3E, 3, 0xFFFE, 9, 6)
    header += pack("<9i", 1, 1, 0, STREAM, END, 0, END, 0, 0)
    allocation = pack("<18i", FAT, END, *range(3, 10), END, *range(11, 18), END)
    directory = [
        _entry("Root Entry", 5, FREE, 1, END, 0),
        _entry("1Table", 2, 2, FREE, 10, STREAM),
        _entry("WordDocument", 2, FREE, FREE, 2, STREAM),
        _entry("", 0, FREE, FREE, 0, 0),
    ]
    return b"".join([header.ljust(SECTOR, b"\xff"), allocation.ljust(SECTOR, b"\xff"), *directory, document, table])


def _entry(name, kind, sibling, child, start, size):
    return pack(
        "<64sHBB3i36xiQ", name.encode("utf-16-le"), 2 * len(name) + 2, kind, 1, FREE, sibling, child, start, size
    )
