"""The answer for a new specimen, in words and tables."""

import numpy as np

from regression.analysis.specimens import Answers, Judge
from regression.classify.methods import METHODS
from regression.explain.rows import answered
from regression.explain.sheet import Field, Sheet
from regression.explain.validation import score_field
from regression.formats import fixed, percent, precise
from regression.tables.new_rows import NewRows
from regression.tables.numbers import is_number


def class_name(name: str) -> str:
    """A bare number would be lost among the scores."""
    return f"class {name}" if is_number(name) else name


def warning(judge: Judge, answers: Answers, row: int, names: list[str], noun: str) -> str | None:
    """To be shown before any class."""
    if not answers.strange[row]:
        return None
    x = answers.X[row]
    beyond = np.maximum(judge.low - x, x - judge.high)
    cause = "each value is in range, but not this combination"
    if beyond.max() > 0:
        j = int(
            (beyond / np.where(judge.high > judge.low, judge.high - judge.low, 1e-100)).argmax()
        )
        cause = (
            f"“{names[j]}” is {precise(x[j])}, where the data run from {precise(judge.low[j])} "
            f"to {precise(judge.high[j])}; check the units"
        )
    return f"Far outside the data: it resembles no {noun} there ({cause}). Any class is a guess."


def evidence(judge: Judge, answers: Answers, row: int) -> str:
    """rounded's score, or lda's probabilities for the likeliest classes."""
    classes = judge.data.classes
    if not METHODS[judge.classifier.method].gives_probabilities:
        return f"score {fixed(answers.scores[row])}, nearest to code {answers.codes[row]}"
    chances = judge.classifier.apply(answers.X[row : row + 1]).probabilities[0]
    likeliest, chances = np.argsort(-chances)[:3], chances.clip(1e-9, 1 - 1e-9)
    return ", ".join(f"{class_name(classes[k])}: {percent(chances[k])}" for k in likeliest)


def doubts(judge: Judge, answers: Answers, row: int) -> list[str]:
    found = ["It is a close call."] if answers.close[row] else []
    if (other := answers.second_opinion[row]) != answers.codes[row]:
        found.append(
            f"The methods disagree: {judge.other.method} says {judge.data.classes[other]}."
        )
    return found


def sentence(judge: Judge, answers: Answers, row: int, names: list[str], noun: str) -> str:
    """The whole answer, with any warning before the class."""
    said = [
        f"The {noun} ({', '.join(map(precise, answers.X[row]))}):",
        warning(judge, answers, row, names, noun),
        f"{class_name(judge.data.classes[answers.codes[row]])} ({evidence(judge, answers, row)}).",
        *doubts(judge, answers, row),
    ]
    return " ".join(filter(None, said))


def against_truth(judge: Judge, answers: Answers, actual: str) -> str:
    code = judge.data.classes.tolist().index(actual)
    error = judge.classifier.apply(answers.X[:1]).errors(np.array([code]))[0]
    outcome = "Right" if code == answers.codes[0] else "Wrong"
    return f"{outcome}: it is {actual} (code {code}), so the error is {fixed(error)}."


def answer_file(judge: Judge, new: NewRows) -> Sheet:
    """A specimen unlike all the data gets a reason instead of a class."""
    answers = judge.answer(new.X)
    strange, disagree = answers.strange, answers.second_opinion != answers.codes
    notes = ["", "Close call", "The methods disagree", "Close call, and the methods disagree"]
    notes.append("No answer: it is far outside the data")
    fields = [
        Field("Predicted class", np.where(strange, None, judge.data.classes[answers.codes])),  # type: ignore[call-overload]
        score_field(judge.classifier.method, np.where(strange, np.nan, answers.scores)),
    ]
    which = np.where(strange, 4, answers.close + 2 * disagree)
    return answered(new, "Labelled specimens", fields, np.array(notes, object)[which])
