"""The peer for `features`: TextDescriptives over each line's text.

Its quality component is left out, as it fails to load with current spaCy.
"""

import json
import sys

import spacy
import textdescriptives

COMPONENTS = [
    "descriptive_stats",
    "readability",
    "dependency_distance",
    "pos_proportions",
    "coherence",
    "information_theory",
]


def main(path: str) -> None:
    pipeline = spacy.load("en_core_web_sm", exclude=["ner"])
    for component in COMPONENTS:
        if not pipeline.has_pipe(f"textdescriptives/{component}"):
            pipeline.add_pipe(f"textdescriptives/{component}")
    with open(path, encoding="utf-8") as lines:
        for doc in pipeline.pipe(json.loads(line)["text"] for line in lines):
            print(textdescriptives.extract_dict(doc, include_text=False))


if __name__ == "__main__":
    main(sys.argv[1])
