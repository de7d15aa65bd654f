"""The peer for `annotate`: a spaCy model tags, lemmatises and parses each line's text."""

import json
import sys

import spacy


def main(model: str, path: str) -> None:
    pipeline = spacy.load(model, exclude=["ner"])
    with open(path, encoding="utf-8") as lines:
        for doc in pipeline.pipe(json.loads(line)["text"] for line in lines):
            for word in doc:
                print(word.text, word.lemma_, word.pos_, word.head.i, word.dep_, sep="\t")


if __name__ == "__main__":
    main(*sys.argv[1:])
