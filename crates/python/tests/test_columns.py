import itertools
import multiprocessing
import signal
import threading

import pandas
import plainly
import polars
import pyarrow
import pyarrow.parquet
import pytest
from plainly.sklearn import FeatureTransformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import Ridge
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline


def test_every_kind_of_column_gives_the_same(texts):
    texts = [*texts, None] * 1500
    expected = [score.difficulty for score in plainly.score(texts)]
    assert expected[:3] == [plainly.score(text).difficulty for text in texts[:3]]
    arrow = plainly.score(pyarrow.chunked_array([texts[:5], texts[5:]]), threads=3)
    assert arrow["difficulty"].to_pylist() == expected
    assert plainly.score(polars.Series(texts)).to_dicts() == arrow.to_pylist()
    frame = plainly.score(pandas.Series(texts, index=range(7, 6007), dtype="string"))
    assert (frame.index[0], frame["difficulty"].tolist()[:3]) == (7, expected[:3])
    assert plainly.score(pyarrow.array([], "string")).schema == arrow.schema


def test_a_bad_row_is_null_with_its_reason():
    scores = plainly.score([None, float("nan"), pandas.NA, "", "a\ud800", "We go on."])
    assert [score.difficulty is None for score in scores] == [True] * 5 + [False]
    reasons = ["missing", "missing", "missing", "no words", "surrogate"]
    assert all(reason in score.warnings[0] for reason, score in zip(reasons, scores, strict=False))


def test_a_batch_lets_other_threads_run_and_can_be_interrupted(texts):
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        plainly.score(itertools.repeat(texts[0] * 50))


def test_batches_work_after_a_fork(texts):
    expected = plainly.score(texts * 500)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(plainly.score, [texts * 500]).get(60) == expected


@pytest.mark.parametrize("compression", ["snappy", "zstd", "gzip", "lz4", "brotli"])
def test_parquet_keeps_its_other_columns(command, texts, tmp_path, compression):
    table = pyarrow.table({"Text": [*texts, None], "lang": list("abcd"), "tags": [[1], [], None, [2, 3]]})
    pyarrow.parquet.write_table(table, tmp_path / "in.parquet", row_group_size=3, compression=compression)
    command("score", tmp_path / "in.parquet", "--output", tmp_path / "out.parquet")
    written, scores = pyarrow.parquet.read_table(tmp_path / "out.parquet"), plainly.score(table["Text"])
    assert written.select(range(3)).to_pylist() == table.to_pylist()
    assert written.column_names[3] == "plainly_lang" and written.columns[3:] == scores.columns
    assert command("score", tmp_path / "in.parquet", "--format", "jsonl")[:3] == plainly.score(texts)


def test_any_table_of_results_can_be_parquet(command, texts, tmp_path):
    for job in ["score", "features", "check"]:
        command(job, "--output", tmp_path / "out.parquet", text=texts[0])
        command(job, "--output", tmp_path / "out.csv", text=texts[0])
        written, plain = pandas.read_parquet(tmp_path / "out.parquet"), pandas.read_csv(tmp_path / "out.csv")
        assert (
            written.shape == plain.shape and written.iloc[0, 2:5].tolist()[:2] == plain.iloc[0, 2:4].tolist()
        )


def test_the_transformer_works_in_a_pipeline():
    texts = ["We saw a cat and " * (at % 10) + "the dog ran home." for at in range(40)]
    step = FeatureTransformer(["surface"], lang="en")
    named = step.set_output(transform="pandas").fit_transform(pandas.DataFrame({"text": texts}))
    assert named.iloc[3].dropna().to_dict() == {
        name: value
        for name, value in plainly.features(texts[3], names="surface").features.items()
        if value is not None
    }
    pipeline = make_pipeline(step, SimpleImputer(keep_empty_features=True), Ridge())
    assert min(cross_val_score(pipeline, texts, [at % 10 for at in range(40)], cv=2)) > 0.95
