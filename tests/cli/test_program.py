import csv
import io
import shlex

import pytest

from regression.cli.program import main
from tests.files import iris_with


def test_every_row_of_a_file_to_label_comes_back(cli, tmp_path):
    (new := tmp_path / "new.csv").write_text(
        "tag,Petal Width,petal length,sepal width,sepal length\n"
        "a,0.2,1.4,3.5,5.1\nb,,1.4,3.5,5.1\nc,15,42,30,59\nd,1,2,3,4,5\ne,2.3,5.9,3.2,6.8\nf,2.3,5.9,3.2,6.8\n"
    )
    rows = cli("classify", "--predict-file", new)["file_predictions"]
    assert [(row["line"], row["class"]) for row in rows[:5]] == [
        *[(2, "Iris-setosa"), (3, None), (4, None), (5, None), (6, "Iris-virginica")]
    ]
    causes = ["has no value", "far outside", "6 cells"]
    assert all(cause in row["note"] for cause, row in zip(causes, rows[1:], strict=False))


def test_a_file_to_predict_is_matched_by_name(cli, tmp_path):
    (new := tmp_path / "new.csv").write_text("B,a\n1,0\n0,1\n")
    words, file = (
        ["fit", "--x", "a", "--x", "b", "--predict-file", new],
        "a,b,y\n0,0,1\n1,0,3\n0,1,11\n1,1,13\n",
    )
    assert [row["exact"] for row in cli(*words, file=file)["file_predictions"]] == pytest.approx(
        [11, 3]
    )
    new.write_text("a,c\n1,0\n0,1\n")
    assert "no column “b”" in cli(*words, file=file, refused=True)


def test_a_file_to_predict_may_have_one_column(cli, tmp_path):
    (new := tmp_path / "new.csv").write_text("x\n1,5\n2,5\n")
    result = cli("fit", "--predict-file", new, file="x,y\n1,3\n2,5\n3,7\n")
    assert [row["exact"] for row in result["file_predictions"]] == pytest.approx([4, 6])


def test_control_codes_never_reach_the_terminal(cli):
    assert "\x1b" not in cli("classify", file=iris_with(["\x1b[2Ja", "b", "c"]), text=True)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["fit", "nowhere.csv"], "Cannot open"),
        (["fit", "--iterations", "many"], "many"),
        (["fit", "--rule", "adam"], "adam"),
        (["fit", "--sample", "cars"], "students"),
        (["classify", "--predict", "1,2"], "give 4"),
        (["classify", "--split", "1"], "rows to test"),
        (["plot"], "plot"),
        (["fit", "--header-row", "2"], "name the file"),
    ],
)
def test_bad_input_is_one_line_and_status_2(cli, words, cause):
    assert cause in cli(*words, refused=True)


def test_a_classroom_needs_a_real_address(capsys):
    assert main(["--classroom", "0.0.0.0"]) == 2
    assert "address that students will type" in capsys.readouterr().err


def test_standard_input_and_a_guessed_target(cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"a,b\n1,3\n2,5\n4,9\n")))
    result = cli("fit", "-")
    assert result["exact"]["coefficients"] == pytest.approx([2])
    assert "--y" in result["notes"][0]
    assert "bundled sample" in cli("fit")["notes"][0]


def test_a_remedy_works_when_followed(cli):
    file = "x,y\n1,3\n2,5.5\n3,-999\n4,9\n5,10\n"
    flags = cli("fit", file=file, text=True).split("as a real value: ")[1].splitlines()[0]
    assert cli("fit", *shlex.split(flags), file=file)["rows_used"] == 5


def test_a_long_file_of_answers_comes_whole_as_json_and_csv(cli, capsys, tmp_path):
    (new := tmp_path / "new.csv").write_text("x\n" + "2\n" * 30_000 + "none\n")
    rows = cli("fit", "--predict-file", new, file="x,y\n1,3\n2,5\n4,9\n")["file_predictions"]
    assert [row["exact"] for row in rows[-2:]] == [pytest.approx(5), None]
    assert main(["fit", str(tmp_path / "table.csv"), "--predict-file", str(new), "--csv"]) == 0
    out, err = capsys.readouterr()
    assert len(list(csv.DictReader(io.StringIO(out)))) == len(rows) == 30_001
    assert "30,000 rows answered, 1 not" in err
