"""The checks of a classifier: one a file, each with the concern that it raises."""

from regression.analysis.class_checks import leaks, separation, skill
from regression.classify.classifier import Classifier
from regression.classify.labelled import Labelled
from regression.concerns import Concern
from regression.tables import ClassData
from regression.validation.scores import CrossValidation


def about_the_model(data: ClassData, labelled: Labelled, whole: Classifier) -> list[Concern]:
    """`whole` is fitted on all rows."""
    leak = leaks.concern(data, labelled, whole.settings.terms)
    return list(filter(None, [leak, separation.concern(labelled, whole)]))


def about_the_long_run(long: CrossValidation) -> Concern | None:
    """With no skill at all, a missed class needs no other explanation."""
    return skill.no_skill(long) or skill.rare_class(long)


def checks_made(data: ClassData, labelled: Labelled) -> list[str]:
    """What this table had the rows and columns to be checked for, to follow "Checked for"."""
    checks = {
        "a lack of skill": True,
        "a rare class that is missed": labelled.sizes.min() >= skill.FEWEST_ROWS,
        "a feature that gives the label away": leaks.can_check(labelled),
        "repeated ids": data.group is None,
        "copied rows": data.group is None and len(data.columns) + len(data.spare) > 1,
    }
    return [name for name, made in checks.items() if made]
