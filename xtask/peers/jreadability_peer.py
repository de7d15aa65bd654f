"""The peer for Japanese formulas: jreadability's score for each line's text."""

import json
import sys

from fugashi import Tagger
from jreadability import compute_readability


def main(path: str) -> None:
    tagger = Tagger()
    with open(path, encoding="utf-8") as lines:
        for line in lines:
            print(compute_readability(json.loads(line)["text"], tagger))


if __name__ == "__main__":
    main(sys.argv[1])
