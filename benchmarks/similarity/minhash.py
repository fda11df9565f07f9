"""The peer: datasketch's MinHash LSH, with its default 128 permutations, on the sets of words of a JSON Lines file."""

import json
import re
import sys
from pathlib import Path

from datasketch import MinHash, MinHashLSH

THRESHOLD = 0.5


def main() -> None:
    records = [json.loads(line) for line in Path(sys.argv[1]).read_bytes().splitlines()]
    texts = (f"{record['title']} {record['abstract']}".lower() for record in records)
    sketches = MinHash.generator({word.encode() for word in re.findall(r"\w+", text)} for text in texts)
    index, seen = MinHashLSH(THRESHOLD), list[MinHash]()
    for number, sketch in enumerate(sketches):
        for other in index.query(sketch):
            if (score := sketch.jaccard(seen[other])) >= THRESHOLD:
                print(json.dumps({"a": records[other]["id"], "b": records[number]["id"], "score": score}))
        index.insert(number, sketch)
        seen.append(sketch)


if __name__ == "__main__":
    main()
