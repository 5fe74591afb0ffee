"""How much the lab takes on. Past a limit comes a quick refusal that names it."""

from dataclasses import dataclass

from regression.checks import InputError

FILE_BYTES = 100_000_000  # 100 MB, on the page and the command line alike
ROWS = 2_000_000
COLUMNS = 500
CLASSES = 50
LEVELS = 50
DEGREE = 15
ITERATIONS = 100_000
PASSES = 10_000
SEED = 2**32 - 1

SECONDS = 60
QUICK = 0.03  # seconds of work that even a dragged slider can afford
MEMORY_BYTES = 500e6
SERVER_GB, LEAST_SERVER_GB = 4, 1.5  # the dashboard's memory, for all its users together
SERVER_SETTING = "REGRESSION_LAB_MEMORY"  # the environment variable that --memory sets
CHUNK = 2_000_000  # batched work holds about this many numbers in one array


@dataclass(frozen=True)
class Work:
    """A job's rough cost on a laptop, counted from its size: the same job is always refused."""

    seconds: float
    bytes: float

    @property
    def allowed(self) -> bool:
        return self.seconds <= SECONDS and self.bytes <= MEMORY_BYTES

    def check(self, job: str, way_out: str) -> None:
        if not self.allowed:
            cost = (
                f"about {self.seconds:,.0f} seconds (the limit is {SECONDS})"
                if self.seconds > SECONDS
                else f"about {self.bytes / 1e6:,.0f} MB (the limit is {MEMORY_BYTES / 1e6:.0f})"
            )
            raise InputError(f"{job} would take {cost}; {way_out}.")


def in_parts(count: int, most: int) -> list[slice]:
    """Cuts 0 to `count` into runs of at most this many, and of at least one."""
    most = max(most, 1)
    return [slice(top, top + most) for top in range(0, count, most)]


def check_size(rows: int, columns: int) -> None:
    if rows > ROWS:
        raise InputError(f"There are more than {ROWS:,} rows, the limit; use a sample of them.")
    if columns > COLUMNS:
        raise InputError(
            f"There are {columns:,} columns and the limit is {COLUMNS}; keep only those you need."
        )


def check_classes(classes: int) -> None:
    if classes > CLASSES:
        raise InputError(
            f"The label has {classes:,} different values and the limit is {CLASSES} classes; "
            "choose a column of categories."
        )
