"""Runs the exported script of every model under other releases of scikit-learn.

    python -m tests.files.script_versions PYTHON...

Each PYTHON is the interpreter of an environment with one release. It prints each disagreement.
"""

import json
import subprocess
import sys
import tempfile
from dataclasses import replace
from itertools import product
from pathlib import Path

import numpy as np

from playground.core.data.features import Features
from playground.core.experiment import Experiment
from playground.core.models.model import Model
from playground.core.task import finish
from playground.files.builtin import BUILT_IN
from playground.files.scripts.script import sklearn_script
from tests.datasets import names_of
from tests.files.test_script import MODELS, clouds, with_constant
from tests.files.test_script_columns import passengers
from tests.files.test_script_sparse import MODELS as SPARSE_MODELS
from tests.files.test_script_sparse import sentences
from tests.sparse_samples import sparse_dataset

_RUNNER = """
import contextlib, io, json, runpy, sys, traceback
texts = []
for path in sys.argv[1:]:
    with contextlib.redirect_stdout(io.StringIO()) as out:
        try:
            runpy.run_path(path, run_name="__main__")
        except Exception:
            traceback.print_exc(file=out)
    texts.append(out.getvalue())
print(json.dumps(texts))
"""


def experiments():
    iris = BUILT_IN["iris"].load()
    for (algorithm, penalty, multiclass), standardize in product(MODELS, (False, True)):
        model = Model(algorithm, penalty, 0.7, 0.05, multiclass, standardize=standardize)
        apart = algorithm in ("perceptron", "max-margin")
        two, three = clouds(2, apart), clouds(3, apart)
        tables = {"two": two, "three": three, "constant": with_constant(three), "iris": iris}
        for name, dataset in tables.items():
            features = tuple(range(len(names_of(dataset))))
            title = f"{algorithm} {penalty} {multiclass} {name}{' standardized' * standardize}"
            yield title, Experiment(dataset, Features(features), models=(model,))
    for (algorithm, penalty, multiclass), classes in product(MODELS, (2, 3)):
        model = Model(algorithm, penalty, 0.7, 0.05, multiclass, class_weight=(("B", 3.0),))
        dataset = clouds(classes, apart=algorithm in ("perceptron", "max-margin"))
        title = f"{algorithm} {penalty} {multiclass} weighted {classes}"
        yield title, Experiment(dataset, models=(model,))
    for penalty in ("none", "l2", "l1"):
        features, model = Features((0, 1, 2), fill=True), Model("least-squares", penalty, alpha=0.2)
        yield f"number {penalty}", Experiment(passengers("fare", gaps=True), features, (model,))
    for model, data, standardize in product(
        SPARSE_MODELS, (sentences, sparse_dataset), (False, True)
    ):
        models = (replace(model, standardize=standardize),)
        title = f"{model.algorithm} {model.penalty} {model.shuffle} {data.__name__} {standardize}"
        if not (model.penalty == "l1" and standardize):  # Rare features then repeat each other.
            yield title, Experiment(data(), Features((0,)), models)
    for rate, shuffle in product((0.1, 1.0), (False, True)):
        model = replace(Model("perceptron", "none"), rate=rate, shuffle=shuffle)
        yield (
            f"perceptron with ties {rate} {shuffle}",
            Experiment(iris, Features((2, 3)), models=(model,)),
        )


def complaint(text):
    """What is wrong with a script's output, if anything."""
    if "Traceback" in text:
        return text.splitlines()[-1]
    about, _, table = text.rpartition("   Linear Playground\n")
    about = " ".join(about.split())
    if "will differ" in about:
        return ""
    lines = [line for line in table.splitlines()[:-1] if line.startswith(" ")]
    theirs, ours = np.array([line.split()[:2] for line in lines], float).T
    gaps = theirs - ours
    if "off by one number" in about:
        intercepts = [line.endswith(": intercept") for line in lines]
        gaps[intercepts] -= gaps[intercepts].mean()
    gap = np.abs(gaps).max() / np.abs(ours).max()
    remarks = about.partition("remarks:")[2][:100]
    return f"off by {gap:.1e} {remarks}" if gap > 1e-3 or remarks else ""


def main():
    with tempfile.TemporaryDirectory() as folder:
        paths = []
        for title, experiment in experiments():
            paths.append(Path(folder, f"{title}.py"))
            paths[-1].write_text(finish(sklearn_script(experiment)), encoding="utf-8")
        for python in sys.argv[1:]:
            texts = json.loads(subprocess.check_output([python, "-c", _RUNNER, *paths]))
            print(f"{python}: {len(texts)} scripts", flush=True)
            for path, text in zip(paths, texts, strict=True):
                if found := complaint(text):
                    print(f"  {path.stem}: {found}", flush=True)


if __name__ == "__main__":
    main()
