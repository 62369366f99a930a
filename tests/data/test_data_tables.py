import io
import subprocess
import sys

import openpyxl
import pytest
from data_reference import fractions, load_text, moments, moments_by_definition

from exact_lda import limits
from exact_lda.data.sample import Selection
from exact_lda.data.sources import load_sample
from exact_lda.data.table import is_table
from exact_lda.errors import InputError, LimitError

ROWS = [["4.5", "1200.5"], ["2", "-4"], ["0.25", "3"], ["9", "10"], ["6", "8"]]
EXPECTED = moments_by_definition(ROWS, "AAABB")
BODY = "4.5,1200.5,A\n2,-4,A\n0.25,3,A\n9,10,B\n6,8,B\n"
CLEAN = "x1,x2,class\n" + BODY
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")


def each_line(template, text=CLEAN):
    return "".join(template.format(*line.split(","), n=n) + "\n" for n, line in enumerate(text.splitlines()))


SAME = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": EUROPEAN,
    "decimal commas, no header": EUROPEAN.partition("\n")[2],
    "decimal commas and tabs": EUROPEAN.replace(";", "\t"),
    "decimal commas and spaces": EUROPEAN.replace(";", " "),
    "quoted decimal commas": each_line('"{}","{}",{}').replace(".", ","),
    "thousands points": EUROPEAN.replace("1200", "1.200"),
    "thousands spaces": EUROPEAN.replace("1200", "1\u00a0200"),
    "thousands commas": CLEAN.replace("1200.5", '"1,200.5"'),
    "tabs": CLEAN.replace(",", "\t"),
    "several tabs": CLEAN.replace(",", "\t").replace("2\t-", "2\t\t-"),
    "pipes": CLEAN.replace(",", " | "),
    "single spaces": CLEAN.replace(",", " "),
    "aligned": each_line("{:>6} {:>8}  {:<8}"),
    "aligned, with spaces in names": each_line("{:>12}  {:>12}  {}", "sepal length,sepal width,kind\n" + BODY),
    "aligned, under a title": "Results for the year 2021\n\n" + each_line("{:>6} {:>8} {}"),
    "BOM and CRLF": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.strip(),
    "title": "My points,,\n,,\n" + CLEAN,
    "title with a number": "Exported,2021,\n" + CLEAN,
    "title and no header": "My points\n" + BODY,
    "comments": "# Exported: 2021-08-24\n# By: me, 2\n" + CLEAN,
    "sep line": "sep=;\n" + EUROPEAN,
    "NumPy's header": "# " + CLEAN.replace(",", " "),
    "no header": BODY,
    "header of numbers": "400,410,class\n" + BODY,
    "header over two lines": '"x1\n(cm)",x2,class\n' + BODY,
    "code fence": f"```csv\n{CLEAN}```\n",
    "empty rows": CLEAN.replace("A\n", "A\n\n  \n,,\n"),
    "trailing separator": CLEAN.replace("\n", ",\n"),
    "trailing separator on rows": "x1,x2,class\n" + BODY.replace("\n", ",\n"),
    "leading separator": each_line(",{},{},{}"),
    "quoted": each_line('"{}","{}","{}"'),
    "stray spaces": each_line(" {} , {},  {} "),
    "other spellings": CLEAN.replace("-4", "−4").replace("0.25", ".25").replace("4.5", "9/2").replace("10,", "1e1,"),
    "label first": each_line("{2},{0},{1}", "x1,x2,kind\n" + BODY),
    "Id": each_line("{n},{},{},{}").replace("0,x1", "Id,x1"),
    "pandas' index": each_line("{n},{},{},{}").replace("0,x1", ",x1"),
    "R's write.table": each_line('"{n}" {} {} "{}"').replace('"0" ', ""),
    "names": each_line("p{n},{},{},{}", "x1,x2,kind\n" + BODY),
    "remarks": each_line("{},{},{},fine", "x1,x2,kind\n" + BODY).replace("fine", "remarks", 1),
}


@pytest.mark.parametrize("name", ["t.csv", "t.txt"])
@pytest.mark.parametrize("text", SAME.values(), ids=SAME)
def test_a_table_reads_the_same_however_it_is_saved(tmp_path, text, name):
    assert moments(load_text(tmp_path, text, name)) == EXPECTED


@pytest.mark.parametrize(
    ("case", "note"),
    [
        ("title", "Set aside the text above the table (line 1)."),
        ("no header", "There is no header, so line 1 is data, with its label in column 3."),
        ("Id", "Set aside as naming the rows: column 1 (Id)."),
        ("R's write.table", "Set aside as naming the rows: column 1 (row names)."),
        ("remarks", "Set aside as holding no numbers: column 4 (remarks)."),
    ],
)
def test_what_is_set_aside_is_said(tmp_path, case, note):
    assert load_text(tmp_path, SAME[case]).notes == (note,)


REFUSED = {
    "": "t.csv: the file is empty",
    "x1,x2,class\n": "t.csv: there is no row with a number",
    "x,class\n1,A\n2,A\n": "at least two classes, and this has 1",
    CLEAN.replace("2,-4,", "2,"): "line 3, column 3: this row has 2 cells, where the table has 3",
    CLEAN.replace("2,-4,", "2,-4,7,"): "line 3, column 4: this row has 4 cells",
    CLEAN.replace("4.5,1200.5,", "4.5,"): "line 2, column 3: this row has 2 cells",
    BODY.replace("4.5,1200.5,", "4.5,"): "line 1, column 3: this row has 2 cells",
    "x,y,class\n4,5,1,5,A\n2,5,3,5,A\n1,5,2,5,B\n": "line 2, column 4: this row has 5 cells",
    CLEAN.replace("-4", ""): "line 3, column 2 (x2): the value is missing; --skip-missing",
    CLEAN.replace("-4", "NaN"): "line 3, column 2 (x2): 'NaN' marks a missing value",
    CLEAN.replace("8,B", "8,"): "line 6, column 3 (class): the label is missing",
    CLEAN.replace("-4", "abc"): "line 3, column 2 (x2): 'abc' is not a number",
    CLEAN.replace("-4", "inf"): "line 3, column 2 (x2): 'inf' is not a number",
    CLEAN.replace("-4", "1/0"): "line 3, column 2 (x2): '1/0' divides by zero",
    CLEAN.replace("4.5,1200.5", "abc,def"): "line 2, column 1 (x1): 'abc' is not a number",
    "x,kind\nabc,A\n1,B\n2,C\n": "line 2, column 1 (x): 'abc' is not a number",
    "x1,x2,class\n,,C\n" + BODY: "line 2, column 1 (x1): the value is missing",
    "name,x,y,kind\nbo,1,A\nan,2,3,A\ncy,4,5,B\n": "line 2, column 4: this row has 3 cells",
    BODY.replace("4.5,", "abc,"): "line 1, column 1 (x1): 'abc' is not a number",
    BODY.replace("4.5,1200.5", "NA,NA"): "line 1, column 1 (x1): 'NA' marks a missing value",
    "x1,x2,class\ncm,cm,\n" + BODY: "line 2, column 3 (class): the label is missing",
    each_line("{},{} cm,{}"): "line 2, column 2 (x2 cm): '1200.5 cm' is not a number",
    CLEAN.replace("-4,A", '-4,"A'): "line 3: a quotation mark is not closed",
    CLEAN.replace("-4", '"1,234"'): "line 3, column 2 (x2): '1,234' may be a decimal or thousands; say which",
    "x;class\n1.234;A\n2;B\n": "line 2, column 1 (x): '1.234' may be a decimal or thousands",
    EUROPEAN.replace("0,25", "0.25"): "line 4, column 1 (x1): '0.25' does not use the decimal mark ','",
    CLEAN.replace("3,A", "3,a"): "line 4, column 3 (class): 'a' differs from 'A' only in case",
    CLEAN + "21.75,1217.5,Total\n": "line 7, column 3 (class): 'Total' looks like a row of totals",
    "400,410,kind\n" + BODY: "line 1, column 3: 'kind' may be a header or a class of one row",
    "x,sex,site\n1,m,a\n2,f,a\n3,f,b\n": "any of column 2 (sex), column 3 (site); say which with --label",
    "a,x,b\n0,1.5,1\n0,2,2\n1,3,1\n1,4,2\n": "any of column 1 (a), column 3 (b); say which with --label",
    "a,b\n1.5,2\n2.5,3\n": "no column looks like class labels",
    "x,x,class\n" + BODY: "columns 1, 2 are all named 'x'",
    "id,class\n1,A\n2,B\n": "no column of numbers",
    "x,class\n1,é\n2,B\n".encode("cp1252"): "t.csv: this is not UTF-8 text",
    CLEAN.encode("utf-16"): "t.csv: this is not UTF-8 text",
}


@pytest.mark.parametrize(("text", "message"), REFUSED.items(), ids=REFUSED.values())
def test_a_fault_is_refused_with_its_place(tmp_path, text, message):
    with pytest.raises(InputError) as refusal:
        load_text(tmp_path, text)
    assert message in str(refusal.value)


PAST_LIMITS = {
    "exponent": CLEAN.replace("-4", "1e999999999"),
    "digits": CLEAN.replace("-4", "9" * (limits.NUMBER_DIGITS + 1)),
    "features": "".join("1," * (limits.FEATURES + 1) + f"{label}\n" for label in "AAB"),
    "many features": "1," * 5 * limits.FEATURES + "A",
    "classes": "x,class\n" + "".join(f"1,c{n}\n" for n in range(limits.CLASSES + 1)),
    "line": "1," * 2_000_000,
}


@pytest.mark.parametrize("text", PAST_LIMITS.values(), ids=PAST_LIMITS)
def test_input_past_a_limit_is_refused(tmp_path, text):
    with pytest.raises(LimitError):
        load_text(tmp_path, text)


@pytest.mark.parametrize("template", ["{},{},{}", "{2},{0},{1}"])
@pytest.mark.parametrize("header", ["", "a,b,c\n"])
def test_numbered_classes_come_in_natural_order(tmp_path, template, header):
    sample = load_text(tmp_path, each_line(template, header + BODY.replace("A", "10").replace("B", "2")))
    assert (sample.classes, sample.sizes, fractions(sample.within)) == (("2", "10"), (2, 3), EXPECTED[1])


@pytest.mark.parametrize("labels", [("n", "y"), ("+", "-"), ("None", "Some")])
def test_labels_that_look_like_something_else(tmp_path, labels):
    sample = load_text(tmp_path, "a,b,y\n" + BODY.replace("A", labels[0]).replace("B", labels[1]))
    assert (sample.classes, sample.sizes) == (labels, (3, 2))


@pytest.mark.parametrize("name", ["4", "kind"])
def test_columns_that_pandas_numbered_have_a_header(tmp_path, name):
    sample = load_text(tmp_path, f"0,1,2,3,{name}\n" + "1.5,2,3,4,0\n2.5,1,1,1,1\n" * 2)
    assert (sample.label, sample.sizes) == (name, (2, 2))


def test_a_thousand_is_not_another_spelling_of_one(tmp_path):
    sample = load_text(tmp_path, "a,b,dose\n" + BODY.replace("A", "1").replace("B", '"1,000"'), label="dose")
    assert sample.classes == ("1", "1,000")


def test_spellings_of_one_label_are_one_class(tmp_path):
    assert load_text(tmp_path, "x,class\n1,\u00e9\n2,e\u0301\n3,2\n4,2.0\n5,2.000e+00\n").sizes == (3, 2)


@pytest.mark.parametrize(("mark", "mean"), [(".", "1234"), (",", "617/500")])
def test_the_decimal_option_settles_a_lone_comma(tmp_path, mark, mean):
    assert str(load_text(tmp_path, 'x,class\n"1,234",A\n2,B\n', decimal=mark).means[0][0]) == mean


@pytest.mark.parametrize("options", [{"label": "site"}, {"label": "SITE"}, {"label": "3"}])
def test_the_label_option_takes_a_name_or_a_number(tmp_path, options):
    sample = load_text(tmp_path, "x,sex,site\n1,m,a\n2,f,a\n3,f,b\n", **options)
    assert (sample.label, sample.classes, sample.features) == ("site", ("a", "b"), ("x",))


def test_features_are_chosen_before_cells_are_read(tmp_path):
    sample = load_text(tmp_path, "a,b,c,d\n1,?,5,1\n2,7,6,2\n", features=("c", "a"), label="d")
    assert (sample.features, fractions(sample.points[1])) == (("c", "a"), [[6, 2]])


def test_named_classes_are_ordered_and_the_rest_counted(tmp_path):
    sample = load_text(tmp_path, CLEAN + "1,2,a\n?,3,C\n1,1,NA\n", classes=("NA", "a", "A"))
    assert (sample.classes, sample.sizes) == (("NA", "a", "A"), (1, 1, 3))
    assert sample.notes == ("Left out 3 rows of other classes (B, C).",)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"label": "kind"}, "no column 'kind' among x1, x2, class"),
        ({"features": ("x1", "x1")}, "the column 'x1' is selected twice"),
        ({"features": ("x1",), "label": "x1"}, "cannot be both"),
        ({"classes": ("A", "C")}, "no class 'C' among A, B"),
        ({"classes": ("A",)}, "at least two classes"),
        ({"decimal": ";"}, "must be . or ,"),
    ],
)
def test_a_wrong_option_is_refused(tmp_path, options, message):
    with pytest.raises(InputError, match=message):
        load_text(tmp_path, CLEAN, **options)


def test_a_feature_that_counts_the_rows_is_pointed_out(tmp_path):
    text = "".join(f"{n},{n % 3}.5,{label}\n" for n, label in enumerate("AAABBB", 1))
    assert "though it counts the rows" in load_text(tmp_path, text).notes[-1]


@pytest.mark.parametrize("text", ["class 1: (4,1) (2,4)\nclass 2: (9,10) (6,8)\n", CLEAN + "J = 3.13\n", "Words.\n"])
def test_notes_in_a_text_file_are_not_a_table(text):
    assert not is_table(io.StringIO(text), "t.txt", Selection())


def test_skipped_rows_are_counted(tmp_path):
    sample = load_text(tmp_path, CLEAN + "1,,A\n2,2,\n", skip_missing=True)
    assert (moments(sample), sample.notes) == (EXPECTED, ("Skipped 2 rows with a missing cell (lines 7, 8).",))


def test_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(SAME["BOM and CRLF"].encode()), "ascii"))
    assert moments(load_sample("-")) == EXPECTED


def workbook(path, rows):
    book = openpyxl.Workbook()
    book.active.append(["Made in", 2021])
    sheet = book.create_sheet("points")
    for row in rows:
        sheet.append(row)
    book.save(path)
    return path


@pytest.mark.parametrize("mark", [None, ","])
def test_a_workbook_reads_as_its_table(tmp_path, mark):
    rows = [[*map(float, row), label] for row, label in zip(ROWS, "AAABB", strict=True)]
    path = workbook(tmp_path / "t.xlsx", [["My points"], [], ["x1", "x2", "class"], *rows])
    sample = load_sample(path, Selection(decimal=mark))
    assert moments(sample) == EXPECTED
    assert sample.notes == ("Read only the sheet 'points'.", "Set aside the text above the table (row 1).")


def test_a_gap_in_a_workbook_has_its_place(tmp_path):
    with pytest.raises(InputError, match=r"row 3, column 2 \(class\): the label is missing"):
        load_sample(workbook(tmp_path / "t.xlsx", [["x", "class"], [1, "A"], [2], [3, "B"]]))


@pytest.mark.parametrize(
    ("name", "message"),
    [("t.pdf", "copy the points into a CSV"), ("t.xls", "save it as .xlsx"), ("t.xlsx", "readable")],
)
def test_other_formats_get_advice(tmp_path, name, message):
    with pytest.raises(InputError, match=message):
        load_text(tmp_path, CLEAN, name)


def test_a_missing_file_and_a_folder_are_refused(tmp_path):
    for path in (tmp_path / "none.csv", tmp_path):
        with pytest.raises(InputError):
            load_sample(path)


def test_the_built_in_data_are_the_published_ones():
    from sklearn.datasets import load_iris, load_wine

    for name, published in (("iris", load_iris()), ("wine", load_wine())):
        sample = load_sample(name)
        assert [
            [float(cell) for cell in row] for block in sample.points for row in fractions(block)
        ] == published.data.tolist()
        assert sample.notes
    ours, theirs = (load_sample(name).points[0].rows() for name in ("iris", "iris-uci"))
    assert [n for n in range(1, 51) if ours[n - 1] != theirs[n - 1]] == [35, 38]


def test_small_input_imports_no_large_library():
    script = (
        "import sys; from exact_lda.data import arrays, sources; sources.load_sample('wine');"
        "arrays.sample_from_arrays([[1.5], [2]], ['a', 'b']); print({'numpy', 'sympy', 'openpyxl'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
