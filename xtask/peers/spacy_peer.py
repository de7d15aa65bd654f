"""The peer for `annotate`: spaCy's small English model tags, lemmatises and parses each line's text."""

import json
import sys

import spacy


def main(path: str) -> None:
    pipeline = spacy.load("en_core_web_sm", exclude=["ner"])
    with open(path, encoding="utf-8") as lines:
        for doc in pipeline.pipe(json.loads(line)["text"] for line in lines):
            for word in doc:
                print(word.text, word.lemma_, word.pos_, word.head.i, word.dep_, sep="\t")


if __name__ == "__main__":
    main(sys.argv[1])
