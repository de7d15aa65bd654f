import pickle

import pandas
import plainly
import polars
import pytest

GRADED = pandas.DataFrame(
    {"text": "We saw a cat and " * (at % 10) + "the " + "big " * (at % 7) + "dog ran home.", "grade": at % 10}
    for at in range(40)
)


def test_a_trained_model_is_the_commands_and_pickles(command, tmp_path):
    model = plainly.train(GRADED, label="grade", features=["surface"], name="ours")
    GRADED.to_csv(tmp_path / "graded.csv", index=False)
    command(
        "train", tmp_path / "graded.csv", "--label=grade", "--features=surface", "-o", tmp_path / "ours.model"
    )
    models = [model, pickle.loads(pickle.dumps(model)), tmp_path / "ours.model"]
    assert len({plainly.score(GRADED.text[5], model=own).difficulty for own in models}) == 1
    assert repr(pickle.loads(pickle.dumps(plainly.Model("open")))).startswith("Model('open'")
    found = plainly.evaluate(polars.from_pandas(GRADED), label="grade", features="surface", folds=4)
    options = ["--label=grade", "--features=surface", "--folds=4", "--format", "jsonl"]
    assert found == command("evaluate", tmp_path / "graded.csv", *options)
    assert "model ours" in [own.name for own in plainly.evaluate(GRADED, label="grade", model=model)]


def test_judgments_take_tables():
    table = {
        "judge": ["x", "x", "y"],
        "left": ["a", "b", "a"],
        "right": ["b", "c", "c"],
        "outcome": ["LME"] * 3,
    }
    assert [text.id for text in sorted(plainly.judgments.scale(table), key=lambda text: text.logit)] == list(
        "abc"
    )
    assert len(plainly.judgments.pairs(table)) == 3
    assert [judge.judgments for judge in plainly.judgments.agreement(table, by="judge")] == [2, 1]
    assert "3 judged pairs" in plainly.judgments.report(table)


def test_faults_become_exceptions():
    with pytest.raises(plainly.PlainlyError, match='no column is named "level"'):
        plainly.train(GRADED, label="level")
    with pytest.raises(TypeError, match="--lable"):
        plainly.train(GRADED, lable="grade")
