import pickle
from pathlib import Path

import plainly
import pytest

LEAFLET = Path(__file__).parents[3] / "examples/leaflet.docx"
JSONL = ("--format", "jsonl")


def test_results_equal_the_commands(command, texts):
    for text in texts:
        assert [plainly.score(text, explain=True)] == command("score", "--explain", *JSONL, text=text)
        assert [plainly.features(text)] == command("features", *JSONL, text=text)
        assert plainly.check(text) == command("check", *JSONL, text=text) != []
        assert plainly.annotate(text).conllu == command("annotate", text=text)
    assert [plainly.suggest("commence", texts[0])] == command("suggest", "commence", texts[0], *JSONL)


def test_files_are_read_as_the_command_reads_them(command):
    other = LEAFLET.with_suffix(".md")
    assert [plainly.score(LEAFLET)] == command("score", LEAFLET, *JSONL)
    assert plainly.score(other.read_text(), format="md") == plainly.score(other)
    assert plainly.check(LEAFLET, audience="basic") == command("check", LEAFLET, "--audience=basic", *JSONL)
    assert [plainly.compare(LEAFLET, other)] == command(
        "compare", LEAFLET, other, *JSONL, dropped=("left", "right")
    )


def test_a_result_reads_well(texts):
    score = plainly.score(texts[0])
    assert (score.counts.words, score.formulas.smog) == (12, score["formulas"]["smog"])
    assert repr(score).startswith("Score(lang='en', difficulty=")
    assert pickle.loads(pickle.dumps(score)) == score
    assert [word.lemma for word in plainly.annotate("She doesn't go.")[0]] == ["she", "do", "not", "go", "."]
    assert "&lt;b&gt;" in plainly.annotate("Say `<b>` now.", format="md")._repr_html_()
    assert plainly.check(texts[0], targets={"grade": 1}, known_words=["commence"])[0].rule == "target"


@pytest.mark.parametrize("wrong", [None, 5, b"bytes", ["a", 5], {"a": "b"}])
def test_a_wrong_type_is_a_type_error(wrong):
    with pytest.raises(TypeError):
        plainly.score(wrong)


def test_other_faults_are_named():
    with pytest.raises(FileNotFoundError):
        plainly.score(Path("no such.docx"))
    for text, lang, fault in [
        ("Prenez un comprimé chaque matin avec un grand verre d'eau.", None, "language"),
        ("Hello.", "fr", "fr"),
        ("a\ud800", None, "surrogate"),
    ]:
        with pytest.raises(plainly.PlainlyError, match=fault):
            plainly.score(text, lang)


def test_the_example_in_the_docs_runs(monkeypatch, capsys):
    monkeypatch.chdir(LEAFLET.parents[1])
    exec(Path("docs/python.md").read_text().split("```python")[1].split("```")[0])
    assert "the text is missing" in capsys.readouterr().out
