"""How much a word or a name tells. The tables ship with the model, so a verdict is the same in any library."""

from pathlib import Path

import orjson

RARITY_FILE = Path(__file__).with_name("rarity.json")


class Rarity(dict[str, float]):
    """Inverse frequency of keys, on a log scale from near 0 for "the" to 1 for a key that the table lacks."""

    def __missing__(self, key: str) -> float:
        return 1.0 if len(key) > 2 else 0.5


WORDS, FAMILY_NAMES, GIVEN_NAMES = Rarity(), Rarity(), Rarity()
TABLES = {"words": WORDS, "family names": FAMILY_NAMES, "given names": GIVEN_NAMES}
# The share of people who bear a name that its table lacks; a name of rarity r is borne by this to the power r.
UNKNOWN_NAME = 1e-5


def load_tables() -> None:
    for name, table in orjson.loads(RARITY_FILE.read_bytes()).items():
        TABLES[name].clear()
        for hundredths, keys in table.items():
            TABLES[name].update(dict.fromkeys(keys.split(), int(hundredths) / 100))


load_tables()
