"""Simulated tables of any size."""

import io

import numpy as np
import pandas as pd

from regression.checks import Floats, Ints


def line(rows: int, columns: int = 1, seed: int = 7) -> tuple[Floats, Floats]:
    rng = np.random.default_rng(seed)
    X = rng.normal(1, 1, (rows, columns))
    return X, X @ rng.normal(size=columns) + rng.normal(5, 1, rows)


def classes(rows: int, columns: int, count: int = 3, seed: int = 7) -> tuple[Floats, Ints]:
    rng = np.random.default_rng(seed)
    labels = rng.integers(count, size=rows)
    return rng.normal(size=(rows, columns)) + rng.normal(size=(count, columns))[labels], labels


def line_file(rows: int, seed: int = 7) -> bytes:
    X, y = line(rows, seed=seed)
    return as_csv(pd.DataFrame({"hours": X[:, 0], "score": y}))


def classes_file(rows: int, columns: int = 4, count: int = 3) -> bytes:
    X, labels = classes(rows, columns, count)
    names = np.array([f"kind {k}" for k in range(count)])
    return as_csv(pd.DataFrame(X).add_prefix("m").assign(species=names[labels]))


def digits_file(rows: int, columns: int, seed: int = 7) -> bytes:
    """Two bytes a cell: the most numbers that a file of its size can hold."""
    text = np.full((rows, 2 * columns), ord(","), np.uint8)
    text[:, ::2] = np.random.default_rng(seed).integers(10, size=(rows, columns)) + ord("0")
    text[:, -1] = ord("\n")
    names = [*(f"x{j}" for j in range(1, columns)), "y"]
    return f"{','.join(names)}\n".encode() + text.tobytes()


def as_csv(frame: pd.DataFrame) -> bytes:
    frame.round(4).to_csv(file := io.BytesIO(), index=False)
    return file.getvalue()
