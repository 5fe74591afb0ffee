"""The methods side by side, and the accuracy at each training share."""

from collections.abc import Mapping, Sequence

from regression.classify.methods import METHODS
from regression.explain.sheet import Field, Sheet
from regression.formats import count, percent
from regression.validation.scores import CrossValidation, Summary


def by_method(results: Mapping[str, CrossValidation]) -> Sheet:
    key = Field("Method", [METHODS[name].title for name in results])
    return _spreads("By method", key, [result.summary for result in results.values()])


def by_share(results: Mapping[float, Summary]) -> Sheet:
    key = Field("Training share", list(results), "{:.0%}".format)
    return _spreads("By training share", key, list(results.values()))


def _spreads(title: str, key: Field, runs: Sequence[Summary]) -> Sheet:
    fields = [
        key,
        Field("Mean accuracy", [run.accuracy for run in runs], percent),
        Field("Spread from", [run.spread[0] for run in runs], percent),
        Field("Spread to", [run.spread[1] for run in runs], percent),
    ]
    return Sheet(title, fields)


def head_to_head(
    method: str, results: Mapping[str, CrossValidation], refused: Mapping[str, str]
) -> str:
    own = results[method]
    said = [f"All are on the same {count(len(own.splits), 'split')}."]
    for name, other in results.items():
        if name != method:
            lead = other.accuracies - own.accuracies
            said.append(
                f"{METHODS[name].title} beats yours on {(lead > 0).sum():,}, and loses on "
                f"{(lead < 0).sum():,}."
            )
    said += [f"{METHODS[name].title} is left out. {why}" for name, why in refused.items()]
    if own.plan.threshold != 0.5:
        said.append("Your threshold applies to the methods that give probabilities.")
    return " ".join(said)


def share_advice(one_share: Summary) -> str:
    return (
        f"From {one_share.splits:,} splits at each share. Choose the lowest where "
        "the mean has levelled off: past it, the fewer test rows only widen the spread."
    )
