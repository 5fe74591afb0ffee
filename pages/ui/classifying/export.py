"""The Export tab: the report, the CSV files and the command."""

from pages.ui import exports, text
from pages.ui.classifying import figures, maps
from pages.ui.data.source import Source
from regression.analysis.classification import Classification
from regression.checks import Floats
from regression.explain.classifying import methods, odds, specimens, validation


def show(source: Source, study: Classification, typed: Floats, axes: list[int]) -> None:
    title, result = f"Classification: {source.full_title}", study.validation()
    passes, flags = validation.exportable(result), methods.flags(study, typed)
    rows = int(result.test_counts[: len(passes)].sum())
    exports.check_room(rows * (len(study.data.names) + 8))
    exports.take_away(
        source,
        "classification",
        lambda: report(title, study, typed, axes, source.sample.noun),
        {
            "Per-pass scores": lambda: validation.passes(study),
            "Per-row results": lambda: validation.test_rows(study, passes),
            "Coefficients": lambda: odds.coefficients(study),
        },
        ["classify", *flags],
    )
    if len(passes) < len(result.splits):
        text.quiet(
            f"The per-row results cover the first {len(passes):,} passes, to stay within a million "
            "rows."
        )


def report(title: str, study: Classification, typed: Floats, axes: list[int], noun: str) -> str:
    result, long = study.validation(), study.long_run()
    blocks: list[exports.Block] = [
        figures.against_long_run(study, long).at_the_end(),
        validation.passes(study),
        validation.error_meaning(study),
        validation.confusion(result),
        validation.by_class(result),
    ]
    if result.has_threshold:
        blocks += [figures.roc(result).at_the_end(), validation.threshold_note(result)]
    blocks += [odds.coefficients(study), *odds.sentences(study)]
    blocks += filter(None, [" ".join(odds.notes(study))])
    blocks.append(validation.hardest_rows(study.data, long))
    if len(typed):
        blocks.append(specimens.sentence(study, study.answer(typed), 0, noun))
        blocks.append(maps.with_legend(study, maps.still(study, axes, typed[0], noun)))
        blocks += filter(None, [specimens.map_caption(study, axes, typed[0], f"that {noun}'s")])
    finding = " ".join([*validation.finding(study), validation.over_many_splits(study, long)])
    how, checked = methods.paragraph(study), validation.checked(study)
    return exports.report(title, study.data, finding, blocks, how, study.concerns(long), checked)
