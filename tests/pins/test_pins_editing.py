"""A pinned post is edited as its author would. Its pins must follow, or fail and say how to mend them."""

import random
import re
import textwrap

import pytest
from pins_blog import (
    NOTES,
    OTHER,
    POINTS,
    blocks,
    check,
    edit,
    failing,
    moved,
    pinned,
    pins_of,
    post,
    read,
    rendered,
    run,
    write,
)

RESULTS = 112
"""The numbers of the post that are not inputs."""


@pytest.fixture
def path(tmp_path):
    return pinned(tmp_path / "post.md", post())


@pytest.fixture
def notes(tmp_path):
    return pinned(tmp_path / "notes.md", NOTES)


def pinned_count(path):
    return sum(finding.bound_by == "pin" for finding in check(path).findings)


def add_paragraphs(parts, rng):
    return [new for part in parts for new in (part, f"Written in {rng.randint(1990, 2030)}, on a train.")]


def rewrap(parts, rng):
    return [
        textwrap.fill(p, 14, break_long_words=False, break_on_hyphens=False) if p[0] in "TSIA" else p
        for p in _prose(parts)
    ]


def _prose(parts):
    return [part if isinstance(part, str) else rendered([part]).strip() for part in parts]


def move_sections(parts, rng):
    sections = re.split(r"(?m)^(?=# )", rendered(parts))[1:]
    return [section.strip() for section in reversed(sections)]


def swap_like_tables(parts, rng):
    return [*parts[:4], parts[6], parts[5], parts[4], *parts[7:]]


def reorder_rows(parts, rng):
    return [part if isinstance(part, str) else [part[0], *rng.sample(part[1:], len(part) - 1)] for part in parts]


def reorder_columns(parts, rng):
    return [*parts[:-2], [[row[0], row[2], row[1]] for row in parts[-2]], parts[-1]]


def rename_headings(parts, rng):
    return [f"# {rng.randint(1, 9)}. More on {part[2:].lower()}" if part[0] == "#" else part for part in parts]


def reword(parts, rng):
    text = rendered(parts).replace("Its score is", "That scores").replace("average score is about", "mean lands near")
    return [text.replace(r"J=g^\top u\approx", r"J = g^\top u \approx ")]


EDITS = [
    add_paragraphs,
    rewrap,
    move_sections,
    swap_like_tables,
    reorder_rows,
    reorder_columns,
    rename_headings,
    reword,
]


@pytest.mark.parametrize("change", EDITS)
def test_every_pin_survives_an_ordinary_edit(path, change):
    write(path, rendered(change(blocks(POINTS), random.Random(1))))
    report = check(path)
    assert (report.problems, report.ok) == ((), True)
    assert sum(finding.bound_by == "pin" for finding in report.findings) == RESULTS


def test_an_edited_post_still_follows_its_data(path):
    def edited(parts):
        rng = random.Random(2)
        return rendered(move_sections(rename_headings(add_paragraphs(reorder_rows(parts, rng), rng), rng), rng))

    write(path, edited(blocks(POINTS, listed=moved(3))))
    assert run("check", path, "--fix").status == 0
    assert read(path) == edited(blocks(moved(3)))


def test_a_number_that_only_its_value_tied_down_is_guarded(notes):
    edit(notes, "4.5471", "9.1234")
    assert failing(notes) == ["9.1234"]
    pins_of(notes).unlink()
    assert failing(notes) == []


def test_a_deleted_number_fails_until_the_post_is_pinned_again(notes):
    edit(pins_of(notes), 'quantity = "J"', 'quantity = "J"  # the headline')
    edit(notes, "Its score is $J = 3.7662$.", "")
    (problem,) = check(notes).problems
    line = int(re.match(r".*\.lda\.toml:([0-9]+): .* is lost.*run `exact-lda pin`", problem)[1])
    assert read(pins_of(notes)).splitlines()[line - 1 : line + 1] == ["[[number]]", 'after = "Its score is"']
    assert "1 stale" in run("pin", notes).out
    assert check(notes).ok
    assert '# stale: quantity = "J"  # the headline' in read(pins_of(notes))


def test_a_repeated_sentence_is_ambiguous(notes):
    write(notes, NOTES + "\nIts score is $J = 3.7662$.\n")
    assert "ambiguous" in check(notes).problems[0]
    assert run("pin", notes).status == 0


def test_a_pin_does_not_move_to_another_number_that_looks_like_its_own(notes):
    edit(notes, "Its score is $J = 3.7662$.", "Height alone gives $J = 1.3500$.")
    assert "is lost" in check(notes).problems[0]
    run("check", notes, "--fix")
    assert "1.3500" in read(notes)


def test_like_sentences_that_change_places_are_not_rewritten(tmp_path):
    first, second = (
        f"\nFor the {name} class.\n\nIt is about {z}.\n" for name, z in (("first", 0.3906), ("second", 4.5471))
    )
    start = NOTES.partition("The second")[0] + "$v = (0.899387, -0.437152)$\n"
    path = pinned(tmp_path / "notes.md", start + first + second)
    assert "nth = 2" in read(pins_of(path))
    write(path, start + second + first)
    assert "changed places" in run("check", path, "--fix").out
    assert read(path) == start + second + first


def test_new_numbers_are_checked_and_then_pinned(notes):
    before = read(pins_of(notes))
    write(notes, NOTES + "\n$\\mu_B = (7, 4.5)$\n")
    assert failing(notes) == ["4.5"]
    assert run("pin", notes).status == 1
    assert read(pins_of(notes)).startswith(before)
    assert 'quantity = "mean(B)"' in read(pins_of(notes))
    assert failing(notes) == ["4.5"]


def test_a_new_row_is_pinned_beside_the_old_ones(path):
    edit(path, "| Fisher (", "| Width (0, 1) | -0.2500 | 40.7500 | 0.0015 |\n| Fisher (")
    before = read(pins_of(path))
    assert run("pin", path).status == 0
    assert read(pins_of(path)).startswith(before)
    assert pinned_count(path) == RESULTS + 3


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("| B3 | (8, 4) | 5.4465 |\n", "", "lost its row `B3`"),
        ("| $D$ |", "| Spread |", "is lost"),
        ("Height (1, 0)", "Height (2, 0)", "takes [1, 0] as given"),
        ("| 5.4465 |", "| large |", "at row `B3`"),
    ],
)
def test_a_table_that_lost_something_is_stale(path, old, new, words):
    edit(path, old, new)
    assert words in check(path).problems[0]
    assert "problem" not in run("pin", path).out


def test_rows_keep_their_points_when_one_is_added_or_removed(path):
    grown = POINTS | {"A": [*POINTS["A"], (5, 3)]}
    write(path, post(POINTS, listed=grown))
    assert run("check", path, "--fix").status == 0
    assert read(path) == re.sub(r"\| A5 \| \(.*\n", "", post(grown))
    write(path, re.sub(r"\| A2 \|.*\n", "", post()))
    assert run("check", path, "--fix").status == 1
    assert run("pin", path).status == 0
    assert ("| A3 | (3, 3) |" in read(path), check(path).counts["unchecked"]) == (True, 0)


def test_the_data_survives_a_new_header_but_not_a_new_class(path):
    edit(path, "| Point | Class |", "| Plant | Kind |")
    assert check(path).ok
    edit(path, "| A4 | A |", "| A4 | C |")
    assert "no longer in the document" in check(path).problems[0]


def test_rows_without_labels_are_known_by_their_points(tmp_path):
    def text(points, listed, order):
        parts = blocks(points, listed)
        header, *rows = (row[1:] for row in parts[-2])
        return rendered([parts[1], parts[9], [header, *rows[::order]]])

    path = pinned(tmp_path / "post.md", text(POINTS, POINTS, 1))
    write(path, text(POINTS, moved(4), -1))
    assert run("check", path, "--fix").status == 0
    assert read(path) == text(moved(4), moved(4), -1)


def test_pinning_again_keeps_hand_edits_and_changes_only_what_changed(path):
    edit(pins_of(path), 'quantity = "J"', '# Mine.\nquantity = [\n  "g^T u",  # as in the text\n]')
    edit(pins_of(path), 'heading = "Scores"', "heading='Scores'   # the last section")
    before, stamp = read(pins_of(path)), pins_of(path).stat().st_mtime_ns
    assert "up to date" in run("pin", path).out
    assert pins_of(path).stat().st_mtime_ns == stamp
    edit(path, "# Scores", "# Where they land")
    assert run("pin", path).status == 0
    assert read(pins_of(path)) == re.sub("""heading ?= ?['"]Scores['"]""", 'heading = "Where they land"', before)


def test_an_unbound_number_gets_an_entry_to_fill_in(tmp_path):
    path = write(tmp_path / "notes.md", NOTES + "\nAfter 12 days it was roughly 3.8, I think.\n")
    assert re.search(r"notes.md:11:30: 3.8  perhaps .*J", run("pin", path).out)
    edit(pins_of(path), 'quantity = ""  # 12', 'quantity = "ignore"  # 12')
    edit(pins_of(path), 'quantity = ""  # 3.8', 'quantity = "J"  # 3.8')
    assert [finding.verdict for finding in check(path).findings[-2:]] == ["ignored", "rounded"]
    edit(path, "3.8,", "3.9,")
    assert failing(path) == ["3.9"]


def test_an_entry_is_filled_in_once_its_number_can_be_bound(tmp_path):
    path = pinned(tmp_path / "notes.md", NOTES.replace("4.5471", "9.1234"))
    write(path, NOTES)
    assert run("pin", path).status == 0
    assert 'quantity = "v^T * mean(B)"  # 9.1234' in read(pins_of(path))


def test_examples_keep_their_own_data_when_they_are_moved_or_removed(tmp_path):
    one, two = (
        f"# {name}\n\n" + post(points).replace("# ", "## ") + "\n" for name, points in (("One", POINTS), ("Two", OTHER))
    )
    path = pinned(tmp_path / "post.md", one + two)
    assert read(pins_of(path)).count("[[example]]") == 2
    assert check(write(path, two + one)).ok
    assert check(write(path, two)).problems
    assert run("pin", path).status == 0
    assert pinned_count(path) == RESULTS
