"""The checker against documents whose every number is known to be right or wrong by another route."""

import pytest
from worked_examples import CONVENTIONS, Example, mistyped

import exact_lda

PASSING = ("exact", "rounded")


def checked(example, folder):
    """The report, and the finding for each of the example's numbers."""
    report = exact_lda.check(example.write(folder))
    by_place = {(finding.line, finding.column): finding for finding in report.findings}
    return report, [(number, by_place[number.line, number.column]) for number in example.numbers]


def failing(report):
    return [(finding.line, finding.column) for finding in report.findings if finding.fails]


@pytest.mark.parametrize("seed", range(40))
def test_a_right_example_passes_in_full_and_its_convention_is_named(seed, tmp_path):
    example = Example(seed)
    report, pairs = checked(example, tmp_path)
    assert report.ok
    assert [finding for _, finding in pairs if finding.verdict not in PASSING] == []
    assert CONVENTIONS[example.convention][1] in report.examples[0][1]


@pytest.mark.parametrize("seed", range(100, 160))
def test_a_typo_is_the_one_failure_and_its_right_digits_are_given(seed, tmp_path):
    example = Example(seed)
    number = example.draw.choice(example.numbers)
    right, number.printed = number.printed, mistyped(number.printed, example.draw)
    report, pairs = checked(example, tmp_path)
    assert failing(report) == [(number.line, number.column)]
    assert float(next(finding.expected for other, finding in pairs if other is number)) == float(right)


@pytest.mark.parametrize("seed", range(200, 220))
def test_a_number_that_is_cut_off_fails_unless_that_is_allowed(seed, tmp_path):
    example = Example(seed)
    number = example.truncate()
    report, pairs = checked(example, tmp_path)
    assert failing(report) == [(number.line, number.column)]
    assert next(finding.verdict for other, finding in pairs if other is number) in ("truncated", "carried")
    assert exact_lda.check(example.write(tmp_path), allow=["truncated", "carried"]).ok


def test_what_a_slip_spoils_fails_and_is_traced_to_it(tmp_path):
    """A few numbers are not traced: they came from digits that the author had, and did not print."""
    traced = []
    for seed in range(300, 340):
        example = Example(seed, spoiled=True)
        report, pairs = checked(example, tmp_path)
        assert [finding for number, finding in pairs if finding.fails == number.is_right] == []
        first, *later = (finding for finding in report.findings if finding.fails)
        assert (first.verdict, first.line, first.column) == ("wrong", example.slip.line, example.slip.column)
        traced += [(finding.verdict, finding.source) == ("inherited", (first.line, first.column)) for finding in later]
    assert sum(traced) > 0.95 * len(traced) > 400


@pytest.mark.parametrize("seed", range(400, 420))
def test_absurd_numbers_anywhere_still_give_a_finding_for_each(seed, tmp_path):
    example = Example(seed)
    for number in example.draw.sample(example.numbers, 6):
        number.printed = example.draw.choice(["0", "1e300", "1e-999", "9" * 25, "-1"])
    report, pairs = checked(example, tmp_path)
    assert [finding.printed for _, finding in pairs] == [number.printed for number, _ in pairs]
    assert not report.ok
