"""The wheel has the deep models. These fetch their encoders."""

import os
import subprocess
import sys

import plainly
import pytest

EASY = "The dog ran to the park. He saw a big red ball. Then he went home to eat."
HARD = (
    "Notwithstanding its ostensible impartiality, the tribunal's jurisprudence evinces a deferential posture."
)


def failure(*words, **settings):
    done = subprocess.run(
        [sys.executable, "-m", "plainly", *map(str, words)],
        capture_output=True,
        encoding="utf-8",
        env=os.environ | settings,
    )
    assert (done.returncode, done.stdout) == (2, "")
    return done.stderr


@pytest.mark.parametrize(
    ("easy", "hard"),
    [
        (EASY, HARD),
        ("U krijgt het geld volgende week.", "De uitkering wordt conform voornoemde bepaling geëffectueerd."),
        ("あした学校へ行きます。", "当該措置の妥当性については慎重な検討を要する。"),
    ],
)
def test_it_orders_texts_in_each_language(easy, hard):
    scores = plainly.score([easy, hard], model="deep")
    assert [score.model.name for score in scores] == ["deep", "deep"]
    assert scores[0].difficulty + 30 < scores[1].difficulty
    assert plainly.compare(easy, hard, model="deep").p_left_easier > 0.7


def test_threads_quotes_and_wrapping_change_nothing(command):
    text = f'{EASY} "It\'s mine," he said. ' * 30
    score = plainly.score(text, model="deep")
    assert score.difficulty_interval[0] < score.difficulty < score.difficulty_interval[1]
    curled = text.replace("\"It's", "“It’s").replace(',"', ",”").replace("a big", "a\nbig")
    [record] = command("score", "--model", "deep", "--threads", 1, "--format", "jsonl", text=curled)
    assert record["difficulty"] == score.difficulty


def test_suggestions_follow_the_sentence_and_keep_the_safety_rule():
    def replacements(word, sentence, model="deep"):
        found = plainly.suggest(word, sentence, model=model).suggestions
        return [one.text for one in found if one.kind == "replacement"]

    assert replacements("purchased", "She purchased a new car.")[0] == "bought"
    assert "decrease" not in replacements("increase", "Prices will increase next year.")
    for word in ("hypertension", "contraindicated", "renal", "benign", "not"):
        sentence = "It is not contraindicated in benign renal hypertension."
        assert replacements(word, sentence) == replacements(word, sentence, "default")
    with pytest.raises(plainly.PlainlyError, match="not made in Dutch"):
        plainly.suggest("derhalve", "U kunt derhalve geen geld krijgen.", model="deep")


def test_a_model_can_be_trained_on_the_encoder():
    nouns = "dog cat boy girl man cow pig hen fox bird".split()
    rows = [{"text": EASY.replace("dog", noun), "level": 1} for noun in nouns]
    rows += [{"text": HARD.replace("tribunal", noun), "level": 3} for noun in nouns]
    model = plainly.train(rows, label="level", features="encoder", folds=2, lang="en")
    assert plainly.score(EASY.replace("dog", "kid"), model=model).difficulty == pytest.approx(1, abs=0.3)
    assert plainly.score(HARD, model=model).difficulty == pytest.approx(3, abs=0.3)


def test_without_its_encoder_it_stops_with_one_message_and_no_scores(tmp_path):
    table = tmp_path / "texts.csv"
    table.write_text("text\n" + f"{EASY}\n" * 3000)
    message = failure("score", table, "--model", "deep", HF_HUB_CACHE=str(tmp_path), HF_HUB_OFFLINE="1")
    assert message.count("error:") == 1 and "HF_HUB_OFFLINE" in message
    for words in (["suggest", "big", EASY], ["compare", table, table]):
        message = failure(*words, "--model", "deep", "--encoder", tmp_path)
        assert message.count("error:") == 1 and "does not hold the encoder" in message


def test_other_models_fetch_nothing(tmp_path, monkeypatch, command):
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "cache"))
    for words in (["score"], ["features"], ["score", "--model", "deep", "--only", "formulas"]):
        assert command(*words, "--format", "jsonl", text=EASY)
    assert not (tmp_path / "cache").exists()
