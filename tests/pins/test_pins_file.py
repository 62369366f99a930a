"""The pin file: its frozen first version, what it records, and what happens when it is damaged."""

import re
import shutil
import tomllib
from pathlib import Path

import pytest
from pins_blog import EXAMPLES, NOTES, POINTS, check, edit, failing, pinned, pins_of, read, run, write

from exact_lda.checker.pins.pinfile import KEYS

FROZEN = Path(__file__).parent / "version1"
CSV = "class,x1,x2\n" + "".join(f"{label},{x},{y}\n" for label, rows in POINTS.items() for x, y in rows)
RESULTS = NOTES[NOTES.index("$S_W") :]


@pytest.fixture
def notes(tmp_path):
    return pinned(tmp_path / "notes.md", NOTES)


def test_the_example_post_is_right_and_wholly_pinned(tmp_path):
    report = check(EXAMPLES / "post.md")
    assert report.ok
    assert {finding.bound_by for finding in report.findings if finding.verdict != "data"} == {"pin"}
    assert "up to date" in run("pin", shutil.copytree(EXAMPLES, tmp_path / "examples") / "post.md").out


def test_a_version_1_file_is_still_read(tmp_path):
    path = shutil.copytree(FROZEN, tmp_path / "copy") / "post.md"
    report = check(path)
    assert (report.ok, report.allowed) == (True, ("carried", "truncated"))
    assert [report.counts[verdict] for verdict in ("ignored", "unchecked")] == [1, 1]
    assert sum(finding.bound_by == "pin" for finding in report.findings) == 33
    edit(path.with_name("points.csv"), "A;1;2", "A;2;2")
    assert failing(path)[:2] == ["-4.5", "15.5"]


def test_the_version_1_file_uses_every_key():
    content = tomllib.loads(read(pins_of(FROZEN / "post.md")))
    assert {kind: {key for entry in content[kind] for key in entry} for kind in KEYS} == {
        kind: set(keys) for kind, keys in KEYS.items()
    }


def test_no_value_is_recorded_and_a_failing_number_is_not_accepted(tmp_path):
    path = write(tmp_path / "notes.md", NOTES.replace("3.7662", "3.7692"))
    assert run("pin", path).status == 1
    assert not re.search(r"3\.76|4\.547|19\.5", read(pins_of(path)))
    assert failing(path) == ["3.7692"]


def test_the_data_and_its_options_are_recorded(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    data = write(Path("data/points.csv"), CSV + "C,0,0\n")
    path = pinned(Path("posts/notes.md"), RESULTS, "--data", data, "--classes", "A,B")
    monkeypatch.chdir("posts")
    assert check(Path(path.name)).ok
    edit(".." / data, "A,1,2", "A,1,3")
    assert failing(Path(path.name)) == ["19.5", "19.5", "40.75", "3.7662", "4.5471"]


def test_pinning_again_can_name_other_data_and_allow_verdicts(tmp_path):
    path = pinned(tmp_path / "notes.md", RESULTS, "--data", write(tmp_path / "old.csv", CSV))
    edit(pins_of(path), '"old.csv"', '"old.csv"  # from the lab')
    before = read(pins_of(path))
    (tmp_path / "old.csv").rename(tmp_path / "new.csv")
    assert "old.csv" in check_error(path)
    assert run("pin", path, "--data", tmp_path / "new.csv", "--allow", "carried").status == 0
    after = before.replace("old.csv", "new.csv").replace("format = 1\n", 'format = 1\nallow = ["carried"]\n')
    assert read(pins_of(path)) == after


def test_the_convention_is_not_guessed_again(tmp_path):
    path = pinned(tmp_path / "notes.md", NOTES)
    edit(path, "[15, 19.5; 19.5, 40.75]", "[2.143, 2.786; 2.786, 5.821]")
    assert len(failing(path)) == 4


def test_data_that_is_gone_fails(notes):
    write(notes, RESULTS)
    before = read(pins_of(notes))
    assert "no longer in the document" in check(notes).problems[0]
    assert (run("pin", notes).status, read(pins_of(notes))) == (1, before)


def test_a_pin_file_without_its_document_is_an_error(notes):
    notes.unlink()
    outcome = run("check", notes.parent)
    assert (outcome.status, "notes.md: No such file" in outcome.err) == (2, True)


@pytest.mark.parametrize("words", ['a "quoted" \\path', "it's '''odd''' \\", "[[number]] # = x", "日本語 \x7f\x1b 🙂"])
def test_any_text_can_be_an_anchor(tmp_path, words):
    path = pinned(tmp_path / "notes.md", f"# Notes {words}\n\n" + NOTES.replace("Its score", f"{words} score"))
    assert tomllib.loads(read(pins_of(path)))["number"][0]["heading"].startswith("Notes ")
    assert "up to date" in run("pin", path).out
    edit(path, "4.5471", "9.1234")
    assert failing(path) == ["9.1234"]


def test_a_file_saved_on_windows_is_read_and_added_to_in_kind(notes):
    write(pins_of(notes), before := "\ufeff" + read(pins_of(notes)).replace("\n", "\r\n").rstrip())
    assert "up to date" in run("pin", notes).out
    write(notes, NOTES + "\n$\\mu_B = (7, 4)$\n")
    assert "1 new entry" in run("pin", notes).out
    assert read(pins_of(notes)).startswith(before)
    assert not re.search("[^\r]\n", read(pins_of(notes)))


def check_error(path):
    outcome = run("check", path)
    assert outcome.status == 2
    return outcome.err


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format = 1", "format = 2\nnovelty = 1", "has format 2, and this exact-lda reads only 1"),
        ("format = 1", "", "starts with `format = 1`"),
        ("format = 1", 'format = 1\nallow = ["wrong"]', "only carried and truncated can be allowed"),
        ("[[number]]", "<<<<<<< HEAD\n[[number]]", r"not TOML.*line 1[0-9]"),
        ("[[number]]", "[[numbers]]", "no key 'numbers'"),
        ('"J = #"', '"\\lambda = #"', "put TeX in 'single quotes'"),
        ('quantity = "J"', 'quantiy = "J"', r"toml:[0-9]+: .*no key 'quantiy'"),
        ('quantity = "J"', "", "has no quantity"),
        ('quantity = "J"', "quantity = 3.7662", "quantity must be text in quotes"),
        ('quantity = "J"', "quantity = [3.7662]", "never a value"),
        ('quantity = "J"', 'quantity = "JJ"', r"toml:[0-9]+: `JJ`: there is no quantity"),
        ('quantity = "J"', 'quantity = "J +"', r"toml:[0-9]+: `J \+`"),
        ('quantity = "J"', 'quantity = "J"\nnth = 2', "nth must be from 1"),
        ('quantity = "J"', 'quantity = "J"\nexample = 2', "no example 2"),
        ('within = "raw"', 'within = "pool"', "within must be one of"),
        ('"document"', '"absent.csv"', r"toml: \[\[example\]\].*absent.csv"),
    ],
)
def test_a_damaged_file_is_a_clear_error_and_is_left_as_it_is(notes, old, new, message):
    edit(pins_of(notes), old, new)
    edit(notes, "40.75", "40.95")
    before = read(pins_of(notes)), read(notes)
    assert re.search(message, check_error(notes))
    assert [run("pin", notes).status, run("check", notes, "--fix").status] == [2, 2]
    assert (read(pins_of(notes)), read(notes)) == before


def test_a_quantity_of_the_wrong_shape_is_stale(notes):
    edit(pins_of(notes), '"J"', '"g"')
    assert "`g`, which is 2×1 and not 1×1" in check(notes).problems[0]


def test_entries_that_are_not_blocks_are_read_but_not_rewritten(tmp_path):
    path = write(tmp_path / "notes.md", NOTES)
    write(pins_of(path), text := 'format = 1\nnumber = [{ text = "J = #", quantity = "J" }]\n')
    assert [finding.printed for finding in check(path).findings if finding.bound_by == "pin"] == ["3.7662"]
    assert ("block of its own" in run("pin", path).err, read(pins_of(path))) == (True, text)
