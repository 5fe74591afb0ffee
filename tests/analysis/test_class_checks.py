"""The class concerns, calibrated on simulated tables."""

import numpy as np
import pandas as pd
import pytest

from regression import read_table
from regression.analysis.class_checks import about_the_long_run, about_the_model
from regression.analysis.copies import find_copies
from regression.analysis.grouping import grouping_of
from regression.classify.fitting import fit_all
from regression.tables import select_classes, select_fit
from regression.validation.loop import validate
from regression.validation.plan import Plan


def clouds(rng, rows, classes=2, apart=2.0):
    labels = np.arange(rows) % classes
    X = rng.normal(size=(rows, 3)) + apart * np.eye(3)[labels]
    return pd.DataFrame(X.round(2), columns=list("abc")).assign(label=labels)


def three_classes(rng, rows):
    return clouds(rng, rows, 3)


def overlapping(rng, rows):
    return clouds(rng, rows, apart=1.4)


def skewed(rng, rows):
    table = clouds(rng, rows, apart=2.5)
    return table.assign(a=np.exp(table.a / 2).round(2), c=np.exp(table.c).round(2))


def ratings(rng, rows):
    table = clouds(rng, rows, apart=2.5)
    return table.round().clip(-1, 3)


def yes_or_no(rng, rows):
    labels = np.arange(rows) % 2
    answers = rng.normal(size=(rows, 6)) + rng.normal(0, 0.4, (rows, 1)) + 2 * labels[:, None] > 1
    return pd.DataFrame(answers * 1, columns=list("abcdef")).assign(label=labels)


def noise(rng, rows):
    return clouds(rng, rows, apart=0)


def unequal_noise(rng, rows):
    return noise(rng, rows).assign(label=(np.arange(rows) % 7 == 0) * 1)


def subjects(rng, rows):
    table = noise(rng, rows // 5).assign(subject=lambda t: [f"S{k}" for k in t.index])
    table = table.loc[table.index.repeat(5)]
    return table.assign(a=table.a + rng.normal(0, 0.1, rows))


def a_tenth_copied(rng, rows):
    table = clouds(rng, rows - rows // 10)
    return pd.concat([table, table.sample(rows // 10, random_state=rng)])


def oversampled(rng, rows):
    table = clouds(rng, rows)
    return pd.concat([table[table.label == 0], *[table[table.label == 1][:5]] * (rows // 10)])


def answers_copied(rng, rows):
    table = pd.DataFrame(rng.integers(2, size=(rows // 2, 9)), columns=[*"abcdefgh", "label"])
    return pd.concat([table, table])


def sign_of_a_feature(rng, rows):
    change = rng.normal(size=rows)
    return clouds(rng, rows).assign(b=change.round(2), label=(change > 0) * 1)


def bands_of_a_feature(rng, rows):
    table = clouds(rng, rows)
    return table.assign(label=np.digitize(table.c, [-0.5, 0.5]))


def rare(rng, rows):
    labels = (np.arange(rows) % 10 == 0) * 1
    table = noise(rng, rows)
    return table.assign(a=table.a + 1.8 * labels, label=labels)


CLEAN = [clouds, overlapping, three_classes, skewed, ratings, yes_or_no]
FAULTS = {
    noise: {"no_skill"},
    unequal_noise: {"no_skill"},
    subjects: {"groups"},
    a_tenth_copied: {"copies"},
    oversampled: {"copies"},
    answers_copied: {"copies"},
    sign_of_a_feature: {"leak"},
    bands_of_a_feature: {"leak"},
    rare: {"rare_class"},
}


def as_file(table):
    return table.to_csv(index=False).encode()


def kinds(table):
    features = [name for name in table if name not in ("label", "subject")]
    data = select_classes(read_table(as_file(table)), "label", features)
    grouping, plan = grouping_of(data), Plan(passes=100 if len(table) < 1000 else 10)
    labelled = data.labelled.grouped(grouping.codes)
    whole, long = fit_all(labelled, plan.settings), validate(labelled, plan)
    found = grouping.concern, *about_the_model(data, labelled, whole), about_the_long_run(long)
    return {concern.kind for concern in found if concern}


def rate(make, rows, tables, wanted=None):
    found = (kinds(make(np.random.default_rng([seed, rows]), rows)) for seed in range(tables))
    return np.mean([bool(some & wanted if wanted else some) for some in found])


@pytest.mark.parametrize(("rows", "tables"), [(20, 20), (100, 8), (10_000, 1)])
def test_clean_tables_rarely_draw_a_concern(rows, tables):
    assert np.mean([rate(make, rows, tables) for make in CLEAN]) <= 0.03


@pytest.mark.parametrize("make", FAULTS)
def test_a_plain_fault_is_found_at_100_rows(make):
    assert rate(make, 100, 20, FAULTS[make]) >= 0.9


@pytest.mark.parametrize("words", [[], ["--method", "lda"], ["--sample", "penguins"]])
def test_the_samples_raise_nothing(cli, words):
    assert cli("classify", *words)["concerns"] == []


@pytest.mark.parametrize(
    ("make", "kind", "words"),
    [
        (subjects, "groups", []),
        (a_tenth_copied, "copies", []),
        (sign_of_a_feature, "leak", []),
        (rare, "rare_class", []),
        (rare, "rare_class", ["--method=rounded"]),
        (rare, "rare_class", ["--method=logistic", "--positive=0", "--folds=5"]),
        (sign_of_a_feature, "separated", ["--method=logistic"]),
    ],
)
def test_a_remedy_clears_its_concern(cli, make, kind, words):
    file = as_file(make(np.random.default_rng(1), 200))

    def raised(*more):
        concerns = cli("classify", "--label=label", *words, *more, file=file)["concerns"]
        return [concern for concern in concerns if concern["kind"] == kind]

    [concern] = raised()
    assert not raised(*concern["remedy"]["flags"])


@pytest.mark.parametrize("kind", ["groups", "copies"])
def test_noise_scores_as_noise_unless_grouping_is_switched_off(cli, kind):
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(16, 14))).add_prefix("m").assign(label=["p", "q"] * 8)
    table = pd.concat([table] * 5)
    if kind == "groups":
        table = table.assign(patient=table.index, m0=rng.normal(size=80))
    words = "classify", "--label=label", "--passes=100"
    usual, off = (cli(*words, *more, file=as_file(table)) for more in ([], ["--no-group"]))
    assert usual["accuracy"] < 0.7 < 0.8 < off["accuracy"]
    assert all(kind in [c["kind"] for c in run["concerns"]] for run in (usual, off))
    assert len(cli(*words, "--folds=20", file=as_file(table))["passes"]) == 16


def test_a_fit_is_grouped_too_but_not_by_rows_that_differ_in_another_column():
    table = a_tenth_copied(np.random.default_rng(0), 100)
    copied = grouping_of(select_fit(read_table(as_file(table)), ["a"], "b"))
    assert (copied.concern.kind, len(set(copied.codes))) == ("copies", 90)
    table["c"] = np.random.default_rng(1).normal(size=100)
    assert grouping_of(select_fit(read_table(as_file(table)), ["a"], "b")).codes is None


@pytest.mark.parametrize("rows", [30, 300, 30_000])
def test_equal_rows_of_few_values_are_not_copies(rows):
    rng, found = np.random.default_rng(rows), []
    for _ in range(60 if rows < 1000 else 10):
        columns, levels, alike = rng.integers(3, 12), rng.integers(2, 6), rng.uniform(0, 2)
        values = rng.normal(size=(columns, rows)) + alike * rng.normal(size=rows)
        values = np.digitize(values, np.linspace(0, 2, levels - 1))
        found.append(find_copies(list(values.astype(float))) is not None)
    assert np.mean(found) <= 0.03


def test_a_rare_class_that_is_ranked_well_but_never_named_is_not_no_skill():
    rng = np.random.default_rng(0)
    labels = (np.arange(5000) % 50 == 0) * 1
    assert kinds(pd.DataFrame({"a": rng.normal(size=5000) + labels, "label": labels})) == {
        "rare_class"
    }


def test_the_sentences_name_the_cause(cli):
    table = clouds(np.random.default_rng(0), 60, apart=0.7)
    table["town"] = np.where((table.label == 1) & (table.index < 12), "Ely", "Ayr")
    words = "classify", "--label=label", "--feature=a", "--feature=town"
    said = cli(*words, "--method=logistic", file=as_file(table), text=True)
    assert "No row where “town” is “Ely” is of class “0”" in said

    table["a"] = np.where(table.label, 10, -20) + table.index % 3
    said = cli(*words, "--power", "a", 2, file=as_file(table), text=True)
    assert "“a” alone gives “label” away: a cut at -4 gets 60 of the 60 rows right" in said
