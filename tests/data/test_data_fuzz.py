"""Damaged files give a sample or a one-line refusal, and nothing else."""

import random

import openpyxl
import pytest
from data_reference import load_text

from exact_lda.data import table
from exact_lda.errors import InputError
from exact_lda.limits import KEPT_CELLS

SEEDS = {
    "a.csv": 'Title\n\nId,x,y,class\n1,4.5,-1,A\n2,.5,3/7,A\n3,"9",1e3,B\n4,6,8,B\n',
    "b.csv": "A;1,5;2\nA;2;1.200,5\nB;3;4\nB;7;1\n",
    "c.csv": '  x  y kind\n1 4.5  1  "A"\n2 3  2  "A"\n3 5  1  "B"\n',
    "s.toml": 'divisor = "n"\nwithin = [[2, 1], [1, 2]]\n[classes]\n'
    "A = {size = 3, mean = [1, 1.5]}\nB = {size = 2, mean = [0, 1]}",
}
PIECES = [*",;\t |\"'\n\r#.-+e/019A[]{}=\0é−", "", "  ", "\n\n", "NA", "class", "1e999999", "```", "\ufeff", "true"]


def damaged(text, generator):
    for _ in range(generator.randint(1, 5)):
        at = generator.randrange(len(text) + 1)
        text = text[:at] + generator.choice(PIECES) + text[at + generator.choice([0, 0, 1, 1, 2, 12]) :]
    return text


def assert_read_or_refused(folder, content, name, **options):
    try:
        sample = load_text(folder, content, name, **options)
    except InputError as error:
        assert name in str(error) and "\n" not in str(error), content
    else:
        assert sample.within.equals(sample.within.T), content


@pytest.mark.parametrize("kept_cells", [KEPT_CELLS, 0], ids=["plain", "fast"])
@pytest.mark.parametrize("name", SEEDS)
def test_damaged_text(tmp_path, monkeypatch, name, kept_cells):
    monkeypatch.setattr(table, "KEPT_CELLS", kept_cells)
    generator = random.Random(f"{name}{kept_cells}")
    for _ in range(200):
        assert_read_or_refused(tmp_path, damaged(SEEDS[name], generator), name, skip_missing=generator.random() < 0.5)


def test_damaged_workbooks(tmp_path):
    book, generator = openpyxl.Workbook(), random.Random(0)
    for row in (["x", "class"], [1.5, "A"], [2, "B"]):
        book.active.append(row)
    book.save(tmp_path / "t.xlsx")
    whole = (tmp_path / "t.xlsx").read_bytes()
    for _ in range(30):
        at = generator.randrange(len(whole))
        assert_read_or_refused(tmp_path, whole[:at] + generator.randbytes(2) + whole[at + 2 :], "t.xlsx")
