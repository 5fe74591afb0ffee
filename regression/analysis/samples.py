"""The bundled samples, each with its own choice of columns. `data/README.md` has their origins."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from regression.tables import Table, read_table

_PACKAGE = Path(__file__).resolve().parents[1]
# An installed wheel keeps app.py, pages/ and data/ inside the package; a clone, beside it.
HOME = _PACKAGE / "dashboard" if (_PACKAGE / "dashboard").is_dir() else _PACKAGE.parent


@dataclass(frozen=True)
class Sample:
    title: str
    file: str
    target: str
    columns: tuple[str, ...] = ()
    predict: str = ""  # the values to predict for, at first
    noun: str = "row"
    method: str = "lda"
    stratify: bool = True

    @property
    def table(self) -> Table:
        return _read(self.file)

    def choice(self, columns: list[str], target: str | None) -> tuple[list[str], str | None]:
        """The user's columns and target, with the sample's own in place of any not given."""
        taken = {self.table.column(key).name for key in [*columns, *filter(None, [target])]}
        own = [name for name in self.columns if name not in taken]
        return columns or own, target or (None if self.target in taken else self.target)

    def for_label(self, label: str) -> "Sample":
        """A sample's method suits its own label. With another, it is like any other table."""
        return self if label == self.target else OWN_TABLE

    def first_predictions(self, columns: list[str]) -> str:
        return self.predict if tuple(columns) == self.columns else ""


@cache
def _read(file: str) -> Table:
    return read_table(HOME / "data" / file)


OWN_TABLE = Sample("Your table", "", "")  # the defaults for anything that is not a sample

FIT_SAMPLES = {
    "students": Sample(
        "Students (simulated)", "students.csv", "score", ("hours",), "100, 88, 76, 64, 52, 40, 28"
    ),
    "penguins": Sample(
        "Palmer penguins", "penguins.csv", "body_mass_g", ("flipper_length_mm",), "180, 200, 220"
    ),
    "crop": Sample("Crop trial (simulated)", "crop.csv", "yield", ("fertiliser",), "2, 5, 8"),
    **{
        f"anscombe{k}": Sample(f"Anscombe's set {k}", "anscombe.csv", f"y{k}", (f"x{k}",), "9, 12")
        for k in (1, 2, 3, 4)
    },
}

CLASS_SAMPLES = {
    # `rounded` is only as good as its class order. It suits iris; every other table opens on lda.
    "iris": Sample(
        "Fisher's iris",
        "iris.csv",
        "species",
        ("sepal length (cm)", "sepal width (cm)", "petal length (cm)", "petal width (cm)"),
        predict="6.8, 3.2, 5.9, 2.3",
        noun="flower",
        method="rounded",
        stratify=False,
    ),
    "penguins": Sample(
        "Palmer penguins",
        "penguins.csv",
        "species",
        ("bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g"),
        noun="penguin",
    ),
    "loans": Sample("Loans (simulated)", "loans.csv", "defaulted", ("debt", "income"), noun="loan"),
    "kiln": Sample(
        "Kiln firings (simulated)", "kiln.csv", "pot", ("temperature", "hours"), noun="firing"
    ),
}
