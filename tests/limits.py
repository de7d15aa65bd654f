#!/usr/bin/env python3
"""Tries each stated limit from both sides, under caps on memory and time. Usage: limits.py PLAINLY [WORD]"""

import gzip
import os
import resource
import subprocess
import sys
import tempfile
import zipfile
import zlib
from pathlib import Path

MB = 1 << 20
PROSE = b"Treatment of hypertension will commence in May. Take one tablet each morning.\n\n"
LINE = PROSE.replace(b"\n", b" ")
ENDLESS = b"treatment of hypertension and "
JAPANESE = "疾病と罹患と嚥下と".encode()


def repeated(piece, megabytes):
    return piece * (int(megabytes * MB) // len(piece))


def plain(*parts):
    return lambda path: path.write_bytes(b"".join(part() if callable(part) else part for part in parts))


def filled(piece, megabytes, before=b"", after=b""):
    return plain(before, lambda: repeated(piece, megabytes), after)


def packed(megabytes):
    return plain(lambda: gzip.compress(repeated(PROSE, 1)) * megabytes)


def office(part, before, piece, count, after):
    def write(path):
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as file:
            with file.open(part, "w") as xml:
                for chunk in [before, *[piece] * count, after]:
                    xml.write(chunk)

    return write


def docx(piece, count, after=b""):
    return office("word/document.xml", b"<w:document>", piece, count, after + b"</w:document>")


def swelling_pdf(path):
    packer = zlib.compressobj(1)
    stream = b"".join(packer.compress(b" " * MB) for _ in range(1100)) + packer.flush()
    path.write_bytes(b"%PDF-1.4\n1 0 obj <<>>\nstream\n" + stream + b"\nendstream\n%%EOF")


def batches(count, size):
    rows = (b"j,%d,%d,%d\n" % (batch, text, text % 100) for batch in range(count) for text in range(size))
    return plain(b"judge,batch,id,score\n", lambda: b"".join(rows))


def columns(count):
    names = b"".join(b",c%d" % number for number in range(count - 1))
    return plain(b"text", names, b"\n", (b"Call us." + b",1" * (count - 1) + b"\n") * 100)


# The command, the file and how to make it, the caps in MB and seconds, and words of any refusal.
CASES = [
    ("score", "most.txt", filled(PROSE, 255), 5000, 40, None),
    ("score", "more.txt", filled(PROSE, 257), 200, 1, "256 MB"),
    ("score", "swelling.txt.gz", packed(2000), 1600, 5, "256 MB"),
    ("score", "row.csv", filled(LINE, 63, b"text\n"), 1500, 10, None),
    ("score", "long-row.csv", filled(LINE, 200, b"text\n"), 500, 3, "64 MB"),
    ("score", "row.jsonl", filled(LINE, 63, b'{"text": "', b'"}'), 1500, 10, None),
    ("score", "long-row.jsonl", filled(LINE, 200, b'{"text": "', b'"}'), 500, 3, "64 MB"),
    ("score", "most.docx", docx(repeated(b"<w:p><w:pPr/></w:p>", 1), 1000), 2500, 60, None),
    ("score", "swelling.docx", docx(b" " * MB, 1100), 200, 1, "1024 MB"),
    ("score", "swelling.xlsx", office("xl/sharedStrings.xml", b"", b" " * MB, 1100, b""), 200, 1, "1024 MB"),
    ("score", "swelling.pdf", swelling_pdf, 200, 5, "1024 MB"),
    ("score", "deep.html", plain(b"<div>" * 990, PROSE), 200, 1, None),
    ("score", "deeper.html", plain(b"<div>" * 10**6), 200, 1, "1000 levels"),
    ("score", "deep.md", plain(b"> " * 990, PROSE), 200, 1, None),
    ("score", "deeper.md", plain(b"> " * 10**6, PROSE), 400, 2, "1000 levels"),
    ("score", "deeper.docx", docx(b"<a>" * 10**6, 1), 200, 1, "1000 levels"),
    ("score", "titles.csv", plain(b"A title\n" * 50, b"text\nCall us."), 200, 1, None),
    ("score", "more-titles.csv", plain(b"A title\n" * 51, b"text\nCall us."), 200, 1, "no column"),
    ("score", "wide.csv", columns(16_384), 200, 2, None),
    ("score", "wider.csv", columns(16_385), 200, 1, "16384"),
    ("judgments scale", "batch.csv", batches(1, 2000), 600, 20, None),
    ("judgments scale", "larger-batch.csv", batches(1, 2001), 200, 1, "2000 texts"),
    ("judgments scale", "many-batches.csv", batches(11, 2000), 200, 1, "20000000"),
    ("features --corpus", "large.arpa", plain(b"\\data\\\nngram 1=300000001\n"), 200, 1, "prune"),
    ("score", "one-word.txt", filled(b"a", 20), 600, 5, None),
    ("score --lang en", "hyphens.txt", filled("ab\xad\n".encode(), 10), 1200, 5, None),
    ("score", "paragraphs.txt", filled(b"a\n\n", 10), 2000, 20, None),
    ("score", "openers.md", filled(b"{{ [a]( <b> $$ `", 5), 600, 10, None),
    ("score --lang ja", "latin.txt", filled(b"a,", 1), 800, 10, None),
    ("check", "comments.md", filled(b"We <!-- plainly-x ", 2), 600, 10, None),
    ("check", "endless.txt", filled(ENDLESS, 3), 800, 20, None),
    ("check", "capitals.txt", filled(ENDLESS.upper(), 3), 800, 20, None),
    ("check --lang nl", "endless-nl.txt", filled(b"derhalve de beschikking en ", 2), 800, 20, None),
    ("check", "endless-ja.txt", filled(JAPANESE, 1, after="を見る。".encode()), 800, 20, None),
    ("features", "endless.md", filled(ENDLESS, 3), 800, 20, None),
    ("annotate", "endless.html", filled(ENDLESS, 3), 800, 10, None),
]


def attempt(command, path, megabytes, seconds):
    """The exit code, the messages, the peak memory in MB and the processor's seconds."""

    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (megabytes * MB,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (seconds,) * 2)

    # A child's own peak would include this process's, so GNU time stands between them.
    words = ["time", "--format=%M %U %S", sys.argv[1], *command.split(), path]
    settings = os.environ | {"PLAINLY_DATA_DIR": str(path.parent)}
    quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    done = subprocess.run(words, env=settings, preexec_fn=cap, text=True, **quiet)
    peak, user, system = map(float, done.stderr.splitlines()[-1].split())
    return done.returncode, done.stderr, peak / 1024, user + system


failures = 0
for command, name, write, megabytes, seconds, refusal in CASES:
    if sys.argv[2:] and sys.argv[2] not in name:
        continue
    with tempfile.TemporaryDirectory() as folder:
        write(Path(folder, name))
        code, messages, peak, spent = attempt(command, Path(folder, name), megabytes, seconds)
    is_right = code == 2 and refusal in messages if refusal else code == 0
    failures += not is_right
    verdict = ("refused" if refusal else "read") if is_right else f"FAILED with {code}: {messages[:200]!r}"
    print(f"{command:18}{name:20}{peak:6.0f} MB{spent:6.1f} s  {verdict}", flush=True)
sys.exit(failures > 0)
