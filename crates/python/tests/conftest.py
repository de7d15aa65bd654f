import json
import subprocess
import sys

import pytest


@pytest.fixture(autouse=True)
def no_user_data(tmp_path, monkeypatch):
    monkeypatch.setenv("PLAINLY_DATA_DIR", str(tmp_path / "data"))


@pytest.fixture
def texts():
    return [
        "Treatment of hypertension will commence in May. Take one tablet each morning.",
        "U kunt derhalve geen geld krijgen. Bel uw huisarts als u vragen heeft.",
        "熱が高いときは解熱剤を飲んでください。",
    ]


@pytest.fixture
def command():
    """Runs `plainly`, and gives its records without the fields that name their input."""

    def run(*words, text=None, dropped=("id", "source", "path")):
        done = subprocess.run(
            [sys.executable, "-m", "plainly", *map(str, words)],
            input=text,
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == 0, done.stderr
        if "jsonl" not in words:
            return done.stdout
        records = map(json.loads, done.stdout.splitlines())
        return [{key: value for key, value in own.items() if key not in dropped} for own in records]

    return run
