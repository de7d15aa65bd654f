import os
import sys

import plainly
import pyarrow
import pyspark
from plainly.spark import with_features, with_scores
from pyspark.sql import SparkSession


def test_two_executors_give_what_one_machine_does(texts, monkeypatch):
    monkeypatch.setenv("PYSPARK_PYTHON", sys.executable)
    monkeypatch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
    monkeypatch.setenv("SPARK_LOCAL_HOSTNAME", "127.0.0.1")
    monkeypatch.setenv("SPARK_HOME", os.path.dirname(pyspark.__file__))
    monkeypatch.setenv("SPARK_SCALA_VERSION", "2.13")
    builder = SparkSession.builder.master("local-cluster[2,1,1024]").config("spark.ui.enabled", "false")
    builder = builder.config("spark.scheduler.minRegisteredResourcesRatio", "1.0")
    texts = [*texts, None, ""] * 40
    with builder.getOrCreate() as spark:
        frame = spark.createDataFrame(list(enumerate(texts)), "id long, text string").repartition(8)
        scores = with_scores(frame, model="open").orderBy("id").drop("id", "text").collect()
        measured = (
            with_features(frame, names="syntax", prefix="f_").orderBy("id").drop("id", "text").collect()
        )
        # The driver is among them.
        assert spark.sparkContext._jsc.sc().getExecutorMemoryStatus().size() == 3
    column = pyarrow.array(texts)
    assert [row.asDict() for row in scores] == plainly.score(column, model="open").to_pylist()
    local = plainly.features(column, names="syntax").to_pylist()
    assert [list(row) for row in measured] == [list(row.values()) for row in local]
