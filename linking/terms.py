"""The terms under which a record is indexed and looked up in canopies.

A term is a word of the title, a family name, or a key: a term with "_" that few other works share.
"""

from zlib import crc32

from extraction.record import Record
from extraction.scripts import word_keys
from linking.marks import is_back_reference
from linking.profile import Profile, profiles_of

LONGEST = 40
MOST_WORDS = 30
MOST_NAMES = 6
MOST_NUMBERS = 4
ABSTRACT_WORDS = 8
_COMMONEST = frozenset(word_keys("the and for with from using based для при"))


def canopy_terms(record: Record) -> list[str]:
    """ASCII terms without spaces, each at most 40 characters long."""
    return terms_of(profiles_of(record))


def terms_of(profiles: list[Profile]) -> list[str]:
    terms: list[str] = []
    for profile in profiles:
        if "raw" in profile.record and is_back_reference(profile.record["raw"]):
            continue
        terms += _keys(profile)
        words = [word for title in profile.titles for word in title.words[:MOST_WORDS]]
        if len(words) < 4 and "raw" in profile.record:  # no title, or one that the parser cut short
            words += profile.words[:MOST_WORDS]
        if "abstract" in profile.record:  # finds a file whose title was misread
            words += word_keys(" ".join(sorted(profile.record["abstract"][:600].split(), key=len)[-ABSTRACT_WORDS:]))
        terms += [word for word in words if 2 < len(word) <= LONGEST and word not in _COMMONEST]
        terms += [key[:LONGEST] for key in profile.name_keys[:MOST_NAMES]]
    return list(dict.fromkeys(terms))


def _keys(profile: Profile) -> list[str]:
    keys = [f"id_{crc32(value.encode(errors='replace')):x}" for value in profile.identifiers.values()]
    for title in profile.titles:
        keys.append(f"t_{title.letters[:24]}")
        if len(title.letters) > 24:
            keys.append(f"e_{title.letters[-24:]}")
    year, page = profile.year, profile.first_page
    place = profile.volume if profile.volume is not None else profile.issue
    if page is not None and place is not None:
        keys.append(f"v_{profile.venue[0][0] if profile.venue else ''}_{place}_{page}")
    if year and page:
        keys.append(f"p_{year}_{page}")
    if "raw" in profile.record and not (place and page):
        # Books, reports, patents and standards keep their numbers in any language.
        numbers = sorted(profile.numbers - {year}, reverse=True)[:MOST_NUMBERS]
        keys += [f"n_{number}" if number > 2100 else f"p_{year or 0}_{number}" for number in numbers]
    if profile.first_author:
        first = profile.first_author.family[:16]
        if year:
            keys.append(f"a_{first}_{year}")
        if page:
            keys.append(f"g_{first}_{page}")
        if profile.volume:
            keys.append(f"u_{first}_{profile.volume}")
    return keys
