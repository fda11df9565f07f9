"""The addresses in a sitemap or on a contents page, and which of them lead to articles."""

import re
import zlib
from dataclasses import dataclass
from fnmatch import fnmatchcase
from urllib.parse import parse_qs, unquote, urlsplit

from lxml import etree

from extraction.errors import UnreadableFile
from extraction.trees import parse_xml
from extraction.webpages.page import Page, web_address

MAX_SITEMAP_BYTES = 50 << 20  # the protocol's own limit
SITEMAP = re.compile(rb"<(?:\w+:)?(?:urlset|sitemapindex)[\s>]")
FILE = re.compile(r"\.(?:pdf|docx?|djvu|zip|jpe?g|png|gif|xml|epub)$", re.I)


@dataclass(frozen=True)
class Links:
    pages: list[str]
    sitemaps: list[str]


def links_in(content: bytes, url: str) -> Links:
    """Tells a sitemap, a sitemap index and an HTML page apart by their content. Raises UnreadableFile."""
    try:
        if content.startswith(b"\x1f\x8b"):
            unpacking = zlib.decompressobj(wbits=31)
            content = unpacking.decompress(content, MAX_SITEMAP_BYTES)
            if unpacking.unconsumed_tail:
                raise UnreadableFile(f"The sitemap is larger than the limit of {MAX_SITEMAP_BYTES >> 20} MB.")
        if SITEMAP.search(content[:2000]):
            root = parse_xml(content.lstrip())
            pages, sitemaps = (
                [loc.text or "" for loc in root.iterfind(f"{{*}}{tag}/{{*}}loc")] for tag in ("url", "sitemap")
            )
            return Links(_distinct(pages, url), _distinct(sitemaps, url))
    except (zlib.error, etree.XMLSyntaxError) as error:
        raise UnreadableFile("The sitemap is damaged.") from error
    page = Page.from_bytes(content, url)
    return Links(_distinct([page.address(link) for link in page.tree.xpath("//a/@href")], url), [])


def _distinct(links: list[str], base: str) -> list[str]:
    return list(dict.fromkeys(filter(None, (web_address(link, base) for link in links if link.strip()))))


def host_of(url: str) -> str:
    return (urlsplit(url).hostname or "").removeprefix("www.")


def contains(url: str, pattern: str) -> bool:
    """In the pattern, * stands for anything."""
    return fnmatchcase(unquote(url), "*" + re.sub(r"[?\[]", r"[\g<0>]", unquote(pattern)) + "*")


def is_like(url: str, example: str) -> bool:
    """Whether two addresses differ only as those of two articles do: in numbers and in their last part."""
    ours, theirs = urlsplit(url), urlsplit(example)
    parts, model = (address.path.strip("/").split("/") for address in (ours, theirs))
    if host_of(url) != host_of(example) or len(parts) != len(model) or FILE.search(ours.path):
        return False
    if parse_qs(ours.query).keys() != parse_qs(theirs.query).keys():
        return False
    numbered = [(bool(re.search(r"\d", a)), bool(re.search(r"\d", b))) for a, b in zip(parts, model, strict=True)]
    alike = [a == b or all(both) for a, b, both in zip(parts, model, numbered, strict=True)]
    is_slug = not theirs.query and all(len(re.findall("[-_]", part)) > 1 for part in (parts[-1], model[-1]))
    return all(alike[:-1]) and (alike[-1] or is_slug)
