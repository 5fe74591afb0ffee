"""What both commands say beside a result: what was read and left out, and the concerns."""

import os
import shlex
import subprocess
from argparse import Namespace
from collections.abc import Iterable, Iterator
from typing import Any

from regression.analysis.samples import Sample
from regression.concerns import Concern, Remedy
from regression.explain.flags import as_flags
from regression.explain.rows import left_out, unused_columns
from regression.formats import quoted
from regression.tables import Selection
from regression.tables.new_rows import NewRows

LISTED = 10  # of the rows left out


def on_the_table(args: Namespace, data: Selection, sample: Sample | None, flag: str) -> list[str]:
    """What was read, chosen and left out. `flag` is the one that names the target."""
    notes, table = [], data.table
    if sample:
        notes.append(f"No file was named, so this is a bundled sample: {sample.title}.")
    elif data.guessed:
        notes.append(f"“{data.target.name}” is a guess at what to predict; choose with {flag} COL.")
    if len(table.sheets) > 1 and args.sheet is None and not table.reading.separator:
        notes.append(
            f"Read “{table.reading.sheet}” of {quoted(table.sheets)}; choose with --sheet."
        )
    notes += filter(None, [unused_columns(data), *data.notes])
    told = set(table.summaries) - set(table.reading.drop_lines)  # by a concern
    notes += [
        f"Line {line} was left out: {why}."
        for line, why in left_out(data, LISTED).rows()
        if int(line) not in told
    ]
    if data.rows_dropped > LISTED:
        notes.append(f"{data.rows_dropped - LISTED:,} more rows were left out.")
    return notes


def on_new_files(data: Selection, new: NewRows | None, test: NewRows | None) -> Iterator[str]:
    """The count of rows with and without an answer, and any doubt about how they were read."""
    for name, rows in (("new", new), ("test", test)):
        if rows is not None:
            doubts = (  # --encoding is for the training file alone
                f"{c.sentence} {_advice(c.remedy, data)}"
                if c.remedy and c.kind != "encoding"
                else c.sentence
                for c in rows.concerns
            )
            for note in (f"{rows.summary}.", *doubts, *rows.notes):
                yield f"In the {name} file: {note}"


def concern_lines(concerns: Iterable[Concern], data: Selection) -> Iterator[str]:
    for concern in concerns:
        yield f"Check this: {concern.sentence}"
        if concern.remedy:
            yield f"  {_advice(concern.remedy, data)}"


def concern_records(concerns: Iterable[Concern], data: Selection) -> list[dict[str, Any]]:
    return [
        {
            "kind": concern.kind,
            "sentence": concern.sentence,
            "remedy": concern.remedy
            and {"action": concern.remedy.action, "flags": _flags(concern.remedy, data)},
        }
        for concern in concerns
    ]


def _advice(remedy: Remedy, data: Selection) -> str:
    words = _flags(remedy, data)
    flags = subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
    if "products" in remedy.settings and not {"x", "features"} & set(remedy.settings):
        return f"{remedy.action}: take its --product out of the command."
    return f"{remedy.action}: {flags}"


def _flags(remedy: Remedy, data: Selection) -> list[str]:
    """To be added to the command. --x and --feature only add inputs, so --without drops them."""
    settings = dict(remedy.settings)
    for name in {"x", "features"} & set(settings):
        settings["without"] = [one for one in data.names if one not in settings[name]]
        if set(settings[name]) <= set(data.names):
            del settings[name]
    return as_flags(settings)
