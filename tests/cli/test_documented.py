"""The manual says what the commands print."""

import re

from tests.live import ROOT


def test_the_json_has_just_the_documented_keys(cli, monkeypatch):
    monkeypatch.chdir(ROOT)
    table = (ROOT / "docs/package.md").read_text(encoding="utf-8").split("| In | Keys |")[1]
    rows = (line.split("|")[1:3] for line in table.splitlines()[2:])
    documented = {where.strip(): set(re.findall("`(.*?)`", keys)) for where, keys in rows}

    def files(name):
        return [f"--{flag}-file=data/{name}.csv" for flag in ("predict", "test")]

    fit = cli("fit", "--sample=crop", "--iterations=1", "--learning-rate=0.1", *files("crop"))
    classes = cli("classify", "--sample=loans", "--method=logistic", *files("loans"))
    both = documented.pop("Both commands")
    assert both <= fit.keys() & classes.keys()
    assert documented == {
        "A concern": set(fit["concerns"][0]),
        "`fit`": fit.keys() - both,
        **{f"`{key}`": set(fit[key]) for key in ("exact", "validation", "descent")},
        "`advice`, unless null": set(fit["descent"]["advice"]),
        "A prediction of `fit`": set(fit["predictions"][0]),
        "`classify`": classes.keys() - both,
        "A pass": set(classes["passes"][0]),
        **{f"`{key}`": set(classes[key]) for key in ("long_run", "model")},
        "A prediction of `classify`": set(cli("classify")["predictions"][0]),
    }
