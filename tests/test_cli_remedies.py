"""`fit` explains an ending as the window does, and its remedy can be typed as it stands."""

import json

import pytest

from playground.cli import main


def fit(capsys, words):
    assert main(["fit", *words, "--json"]) == 0
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize(
    ("words", "options"),
    [
        ("two-clouds --penalty none", "--penalty l2"),
        ("xor --algorithm max-margin", "--algorithm svm"),
        ("two-clouds --max-steps 5", "--max-steps 50"),
        ("iris --algorithm least-squares --solver gd --rate 3", "without --rate"),
        ("xor --algorithm perceptron --shuffle", "--algorithm logistic, without --shuffle"),
        ("xor --solver sgd --rate 1 --standardize", "--solver auto, without --rate"),
    ],
)
def test_the_remedy_leads_to_convergence(capsys, words, options):
    words = words.split()
    assert fit(capsys, words)["remedy"]["options"] == options
    added, _, dropped = options.partition("without ")
    if dropped:
        del words[words.index(dropped) : words.index(dropped) + 2]
    result = fit(capsys, words + added.replace(",", "").split())
    assert (result["ending"], result["remedy"]) == ("converged", None)


def test_the_text_says_what_was_done_to_the_rate_and_which_features_were_judged(capsys):
    main(["fit", "iris", "--features", "1,2", "--solver", "gd", "--max-steps", "9"])
    text = capsys.readouterr().out
    assert "The rate was scaled for each feature" in text
    assert "Allow 90 steps: --max-steps 90" in text
    assert "virginica against the rest: not separable in these 2 of 4 features" in text
