"""The checker reads the worked solutions as it would anyone's: from their text."""

import random
import re

import pytest

import exact_lda


def random_data(seed):
    draw = random.Random(seed)
    d, sizes = draw.choice([2, 3]), draw.sample(range(3, 8), draw.choice([2, 2, 3]))
    labels = [label for label, size in zip("ABC", sizes, strict=False) for _ in range(size)]
    return [[draw.randint(-8, 18) / 2 + "ABC".index(label) for _ in range(d)] for label in labels], labels


ANALYSES = {
    **{name: lambda name=name: exact_lda.load(name) for name in ("ten-points", "eight-points", "iris", "wine")},
    **{f"random-{seed}": lambda seed=seed: exact_lda.fit(*random_data(seed)) for seed in range(6)},
    "over-nc": lambda: exact_lda.fit(*random_data(6), convention="over-nc"),
    "pooled": lambda: exact_lda.fit(*random_data(7), convention="pooled"),
    "ridge": lambda: exact_lda.fit(*random_data(8), ridge="0.5"),
}


def is_computed(finding):
    """Section numbers, labels and the constants of formulas are single digits, so these are the rest."""
    return finding.verdict != "data" and not re.fullmatch("[0-9]", finding.printed)


@pytest.mark.parametrize("suffix", ["md", "tex"])
@pytest.mark.parametrize("name", ANALYSES)
def test_nothing_fails_and_nearly_every_computed_number_is_judged(name, suffix, tmp_path):
    (path := tmp_path / f"solution.{suffix}").write_text(ANALYSES[name]().report(suffix), encoding="utf-8")
    report = exact_lda.check(path)
    computed = list(filter(is_computed, report.findings))
    assert report.ok
    assert sum(finding.verdict != "unchecked" for finding in computed) >= 0.95 * len(computed) > 50


def test_a_report_is_data_for_the_same_analysis(tmp_path):
    analysis = exact_lda.fit(*random_data(1))
    (path := tmp_path / "solution.md").write_text(analysis.report("md"), encoding="utf-8")
    assert exact_lda.load(path).S_W == analysis.S_W
