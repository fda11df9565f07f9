"""How much a word tells. The table ships with the model, so a pair's features are the same in any library."""

from pathlib import Path

import orjson

RARITY_FILE = Path(__file__).with_name("rarity.json")


class Rarity(dict[str, float]):
    """Inverse document frequency of word keys, from near 0 for "the" to 1 for a word that the table lacks."""

    def __missing__(self, key: str) -> float:
        return 1.0 if len(key) > 2 else 0.5

    def load(self) -> None:
        self.clear()
        for hundredths, keys in orjson.loads(RARITY_FILE.read_bytes()).items():
            self.update(dict.fromkeys(keys.split(), int(hundredths) / 100))


RARITY = Rarity()
RARITY.load()
