"""The answer for a new row, in words and tables, and the score on a test file."""

import numpy as np

from regression.analysis.classification import Classification
from regression.analysis.specimens import Answers
from regression.checks import Floats
from regression.classify.methods import METHODS
from regression.explain.classifying.validation import class_name, score_field
from regression.explain.rows import answered, scored, trained_on
from regression.explain.sheet import Field, Sheet
from regression.formats import fixed, listed, percent, quoted
from regression.tables.new_rows import NewRows


def warning(study: Classification, answers: Answers, row: int, noun: str) -> str | None:
    """To be shown before any class."""
    columns = np.flatnonzero(answers.outside[row]).tolist()
    causes = "; ".join(_against_range(study, j, answers.X[row, j]) for j in columns[:3])
    causes += f"; and {len(columns) - 3} more" * (len(columns) > 3)
    if answers.far[row]:
        return (
            f"Far outside the data: it resembles no {noun} there ({causes}; check the units). "
            "Any class is a guess."
        )
    if columns:
        return f"Outside the data: {causes}. The model has seen little or nothing like it."
    if answers.strange[row]:
        return (
            f"Far outside the data: it resembles no {noun} there (no one value stands out, but "
            "this combination does). Any class is a guess."
        )
    return None


def _against_range(study: Classification, j: int, value: float) -> str:
    clouds = study.clouds
    low, high, own = (study.show_input(j, v) for v in (clouds.low[j], clouds.high[j], value))
    whole = (clouds.low[j], clouds.high[j]) == (clouds.least[j], clouds.most[j])
    return (
        f"“{study.data.names[j]}” is {own}, where {'the' if whole else 'nearly all the'} data run "
        f"from {low} to {high}"
    )


def evidence(study: Classification, answers: Answers, row: int) -> str:
    """The score and what it rounds to; or the probabilities of the likeliest classes."""
    if not study.method.gives_probabilities:
        code = answers.codes[row]
        return f"score {fixed(answers.scores[row])}, closest to this class's number, {code}"
    scores = answers.given.linear[:, row]  # unlike probabilities, these never round to a tie
    likeliest = np.argsort(-(scores if len(scores) > 1 else np.r_[0, scores]))[:3]
    chances = study.classifier.apply(answers.X[row : row + 1]).probabilities[0].clip(1e-9, 1 - 1e-9)
    threshold = study.plan.threshold
    return ", ".join(
        f"{class_name(study.classes[k])}: {percent(chances[k])}" for k in likeliest
    ) + f"; {class_name(study.classes[-1])} needs over {100 * threshold:g}%" * (threshold != 0.5)


def doubts(study: Classification, answers: Answers, row: int) -> list[str]:
    found = ["It is a close call."] if answers.close[row] else []
    if answers.other and (code := answers.other_codes[row]) != answers.codes[row]:
        found.append(
            f"The methods disagree: {METHODS[answers.other.method].title}, which does about as "
            f"well or better here, says {class_name(study.classes[code])}."
        )
    return found


def sentence(study: Classification, answers: Answers, row: int, noun: str) -> str:
    """The whole answer, with any warning before the class."""
    values = (study.show_input(j, value) for j, value in enumerate(answers.X[row]))
    said = [
        f"The {noun} ({', '.join(values)}):",
        warning(study, answers, row, noun),
        f"{class_name(study.classes[answers.codes[row]])} ({evidence(study, answers, row)}).",
        *doubts(study, answers, row),
    ]
    return " ".join(filter(None, said))


def against_truth(study: Classification, answers: Answers, actual: str) -> str:
    code = study.classes.index(actual)
    said = f"{'Right' if code == answers.codes[0] else 'Wrong'}: it is {actual}"
    if study.method.gives_probabilities:
        chance = answers.given.probabilities[0, code].clip(1e-9, 1 - 1e-9)
        return f"{said}, which was given {percent(chance)}."
    return f"{said}, numbered {code}, so the error is {fixed(answers.scores[0] - code)}."


def map_caption(study: Classification, columns: list[int], row: Floats, whose: str) -> str:
    """Says what a map holds fixed. `whose` completes "held at ... values"."""
    names, said = study.data.names, []
    if held := [j for j in range(len(names)) if j not in columns]:
        values = listed((f"{names[j]} {study.show_input(j, row[j])}" for j in held), 4)
        said.append(
            f"The other features are held at {whose} values ({values}). Each dot has its own, so "
            "its class may differ from the tint under it."
        )
    if len(study.drawn) < len(study.data.X):
        said.append(f"A sample of {len(study.drawn):,} rows is drawn.")
    return " ".join(said)


def answer_file(study: Classification, new: NewRows) -> Sheet:
    """`new` has been through `study.accepting`."""
    answers, names = study.answer(new.X), np.array(study.data.names, object)
    doubtful = ["", "Close call", "The methods disagree", "Close call, and the methods disagree"]
    notes = np.array(doubtful, object)[answers.close + 2 * (answers.other_codes != answers.codes)]
    for row in np.flatnonzero(answers.strange | answers.outside.any(axis=1)).tolist():
        outside = quoted(names[answers.outside[row]], 3)
        flag = f"Outside the data in {outside}" if outside else "Unlike any training row"
        notes[row] = f"{flag}. {notes[row]}" if notes[row] else flag
    fields = [
        Field("Predicted class", study.labelled.classes[answers.codes]),
        score_field(study, answers.scores),
    ]
    return answered(new, "Labelled rows", fields, notes)


def test_score(study: Classification, test: NewRows) -> str:
    if not test.answered:
        return "No row of the test file could be scored."
    confusion = study.score(test)
    actual, rare = confusion.sum(axis=1), study.rare
    said = (
        f"On {scored(test)}, "
        f"{percent(confusion.trace() / test.answered)} are right; always naming the training rows' "
        f"largest class gets {percent(actual[study.labelled.sizes.argmax()] / test.answered)}."
    )
    if rare is not None and actual[rare]:
        said += (
            f" It finds {confusion[rare, rare]:,} of the {actual[rare]:,} “{study.classes[rare]}”."
        )
    return said + trained_on(test, study.data.X, study.data.labelled.codes)
