"""Small files that several test modules use."""

import csv
import io

from tests.live import ROOT

HOSTILE_COLUMN = "![a](x.png) <b>$x$</b> %{y}"
HOSTILE_CLASSES = ("=1+1", "<img src=//a.invalid/x>", "www.a.invalid `x` -> :smile:")


def sample_rows(name):
    return list(csv.reader((ROOT / "data" / f"{name}.csv").read_text().splitlines()))


def as_csv(rows, **dialect):
    file = io.StringIO()
    csv.writer(file, **{"lineterminator": "\n"} | dialect).writerows(rows)
    return file.getvalue()


def iris_with(classes, first_column="sepal length (cm)"):
    header, *rows = sample_rows("iris")
    renamed = dict(zip(sorted({row[-1] for row in rows}), classes, strict=True))
    return as_csv([[first_column, *header[1:]], *([*row[:-1], renamed[row[-1]]] for row in rows)])
