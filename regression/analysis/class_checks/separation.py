"""Classes that lie so far apart that logistic regression has no finite answer."""

import numpy as np

from regression.classify.classifier import Classifier
from regression.classify.labelled import Labelled
from regression.concerns import Concern, Remedy
from regression.formats import number


def concern(data: Labelled, whole: Classifier) -> Concern | None:
    if not whole.separated:
        return None
    cause = _absent_class(data, whole) or "A boundary parts some classes without a mistake"
    return Concern(
        "separated",
        f"{cause}, so the coefficients would grow without end. A penalty of "
        f"{number(whole.penalty)} keeps them finite, and leaves no p-values or intervals.",
        Remedy(f"Keep the penalty at {number(whole.penalty)}", {"penalty": whole.penalty}),
    )


def _absent_class(data: Labelled, whole: Classifier) -> str | None:
    """The commonest cause: a category's level at which one class never occurs."""
    for column, levels in whole.design.levels.items():
        for name, rows in zip(data.classes, data.members, strict=True):
            present = set(np.unique(data.X[rows, column]).tolist())
            for level in (level for level, value in levels.items() if value not in present):
                return (
                    f"No row where “{data.inputs[column].name}” is “{level}” is of class “{name}”"
                )
    return None
