"""The peers for the learners. Prints the fastest setting's seconds, result and name as JSON."""

import json
import sys
import time
from collections.abc import Callable
from typing import Any

import choix
import numpy as np
from sklearn.ensemble import RandomForestRegressor
from sklearn.neighbors import KNeighborsRegressor
from sklearn.svm import LinearSVC

Settings = dict[str, Callable[[], Any]]


def bradley_terry(data: dict[str, Any]) -> Settings:
    items, wins = data["items"], np.array(data["wins"])

    def dense() -> Any:
        counts = np.zeros((items, items))
        np.add.at(counts, (wins[:, 0], wins[:, 1]), 1)
        return choix.ilsr_pairwise_dense(counts, tol=1e-6)

    # Its other methods, mm_pairwise and opt_pairwise, are slower than both of these.
    return {
        "ilsr_pairwise": lambda: choix.ilsr_pairwise(items, data["wins"], tol=1e-6),
        "ilsr_pairwise_dense": dense,
    }


def learner(job: str, data: dict[str, Any]) -> Settings:
    x, test = (np.array(data[name], dtype=np.float32) for name in ("x", "test"))
    y = np.array(data["y"])
    if job == "forest":
        forest = RandomForestRegressor(200, min_samples_leaf=3, max_features=1 / 3, random_state=1)
        return {job: lambda: forest.fit(x, y).predict(test)}
    if job == "knn":
        return {job: lambda: KNeighborsRegressor(10).fit(x, y).predict(test)}
    first, second = np.triu_indices(len(y), 1)
    differences, signs = x[first] - x[second], np.sign(y[first] - y[second])
    svm = LinearSVC(C=0.001, fit_intercept=False)
    return {job: lambda: test @ svm.fit(differences[signs != 0], signs[signs != 0]).coef_[0]}


def main(job: str, path: str) -> None:
    with open(path, encoding="utf-8") as file:
        data = json.load(file)
    settings = bradley_terry(data) if job == "bradley_terry" else learner(job, data)
    runs = []
    for name, run in list(settings.items()) * 3:
        start = time.perf_counter()
        result = run()
        runs.append((time.perf_counter() - start, result.tolist(), name))
    print(json.dumps(min(runs)))


if __name__ == "__main__":
    main(*sys.argv[1:])
