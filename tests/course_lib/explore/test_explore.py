import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn import decomposition, model_selection
from sklearn.datasets import load_breast_cancer, load_digits, load_wine
from sklearn.impute import SimpleImputer
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from course_lib import datasets, demos, read_table
from course_lib.datasets import PENGUINS
from course_lib.errors import CourseError
from course_lib.explore import UploadButton, compare, folds, prepare, reducers, roles


def noise(n=60, d=4, seed=0):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame(rng.normal(size=(n, d))).add_prefix("x")
    return table.assign(kind=rng.permutation(np.resize(["a", "b"], n)))


ORDER = np.random.default_rng(0).permutation(60)
COLUMNS = {
    "counter": (ORDER + 1, roles.SERIAL),
    "counter with gaps": (np.delete(np.arange(66), [3, 9, 20, 31, 40, 55])[ORDER], roles.SERIAL),
    "long codes": (20210000 + ORDER**2, roles.SERIAL),
    "phone": (13_000_000_000 + ORDER**5 * 8, roles.SERIAL),
    "seconds": (np.arange(60) / 50 + ORDER / 1e5, roles.SERIAL),
    "StudentNo": (ORDER**2, roles.ID),
    "subject": (ORDER // 3, roles.ID),
    "day as number": (20240101 + ORDER % 28, roles.DATES),
    "price": (1_000_000 + 40 * ORDER**3, roles.NUMBER),
    "sorted mass": (np.sort(noise()["x0"]), roles.NUMBER),
    "NO2": (ORDER**2, roles.NUMBER),
    "ID1": (ORDER**2, roles.NUMBER),
    "lines of code": (ORDER**2, roles.NUMBER),
    "hours on phone": (ORDER % 9, roles.NUMBER),
    "每周写代码几小时": (ORDER % 20, roles.NUMBER),
    "Do you smoke? Yes/No": (np.where(ORDER < 20, "Yes", "No"), roles.CATEGORY),
    "tick box": (np.where(ORDER < 20, "ticked", None), roles.CATEGORY),
    "ward as text": (pd.Series(ORDER % 15 + 1).astype("string"), roles.CATEGORY),
    "siblings": (np.resize([*"012345", "6+"], 60), roles.CATEGORY),
    "patient_id": (ORDER // 3, roles.ID),
    "PassengerId": (ORDER**2, roles.ID),
    "学号": (ORDER**2, roles.ID),
    "zeros": ([f"{i // 3:04}" for i in ORDER], roles.ID),
    "person": ([f"P{i}" for i in ORDER], roles.ID),
    "remark": ([f"seen {i % 40} times" for i in ORDER], roles.TEXT),
    "day": (pd.date_range("2024-01-01", periods=60), roles.DATES),
    "day as text": ([f"0{1 + i % 9}/02/2024" for i in ORDER], roles.DATES),
    "same": (0.1, roles.CONSTANT),
    "nothing": (np.nan, roles.EMPTY),
    "rarely": (np.where(ORDER < 20, ORDER / 7, np.nan), roles.MOSTLY_EMPTY),
    "dirty": (["<0.1", *map(str, ORDER[1:] / 7)], roles.MIXED),
    "answer": (noise()["kind"].map({"a": 1, "b": 2}), roles.LABEL_COPY),
    "island": (np.resize(["x", "y", "z"], 60), roles.CATEGORY),
    "income": (ORDER**3 + 500, roles.NUMBER),
    "acid": (ORDER % 7, roles.NUMBER),
    "NO": (ORDER / 7, roles.NUMBER),
    "body mass index": (ORDER % 9 + 20, roles.NUMBER),
}


@pytest.mark.parametrize("name", COLUMNS)
def test_the_role_of_each_column(name, lang):
    values, role = COLUMNS[name]
    data = prepare(noise().assign(**{name: values}), "kind")
    assert data.columns[name] == role
    is_used = any(feature.startswith(name) for feature in data.features)
    assert is_used == (role in (roles.NUMBER, roles.CATEGORY))
    assert name in repr(data) and str(role.what) in data._repr_html_()


@pytest.mark.parametrize("load", [load_wine, load_breast_cancer, load_digits])
def test_real_measurements_are_not_taken_for_ids(load):
    data = prepare(load(as_frame=True).frame, "target")
    assert set(data.columns.values()) <= {roles.NUMBER, roles.LABEL, roles.CONSTANT}
    assert data.cautions == []


def test_ignore_keep_and_column_names():
    table = noise().assign(rank=ORDER)
    assert prepare(table, " KIND", ignore="x0", keep=["rank"]).features == [
        "x1",
        "x2",
        "x3",
        "rank",
    ]
    with pytest.raises(CourseError, match=r"no column “knid”\. The nearest names are “kind”"):
        prepare(table, "knid")


def test_rows_that_are_left_out_are_counted():
    table = pd.concat([noise(), noise()[:3]], ignore_index=True)
    table.loc[4, "kind"], table.loc[7, "x0":"x3"] = None, np.nan
    data = prepare(table, "kind")
    assert len(data.X) == 58
    assert_allclose(table.iloc[data.rows, :4], data.X)
    for words in ["no label.*are 5", "no feature.*are 8", "copies.*are 61, 62, 63"]:
        assert re.search(words, repr(data))
    answers = pd.DataFrame({"a": ORDER % 2, "b": ORDER % 3, "c": ORDER % 4})
    assert len(prepare(answers).X) == 60


def test_two_people_may_give_the_same_answers():
    answers = pd.DataFrame(np.random.default_rng(0).integers(1, 6, (60, 12)))
    answers[:9] = 5
    assert len(prepare(answers).X) == len(prepare(answers.assign(id=ORDER)).X) == 60
    assert len(prepare(answers.assign(id=[0, *range(59)])).X) == 59
    ticks = pd.DataFrame({"tea": ORDER < 20, "milk": ORDER % 2 == 0}).map({True: "x"}.get)
    assert len(prepare(ticks).X) == 60


def test_a_word_among_the_amounts_does_not_make_them_classes(lang):
    table = noise().assign(mark=["absent", *map(str, 50 + ORDER[1:] % 20)])
    with pytest.raises(CourseError, match="“absent”"):
        prepare(table, "mark")
    assert len(prepare(table, "mark", task="classes").classes) == 21


PLAIN = noise()
MISLEADING = {
    "“x1”.*8.*999": PLAIN.assign(x1=PLAIN["x1"].mask(PLAIN.index == 7, 999)),
    "“kind”.*8.*999": PLAIN.assign(
        kind=(ORDER / 7 + 0.1) * (PLAIN.index != 7) + 999 * (PLAIN.index == 7)
    ),
    "“x2”": PLAIN.assign(kind=PLAIN["x2"] > 0),
    "“x3”": PLAIN.assign(kind=np.tanh(PLAIN["x3"])),
    "“breed”": PLAIN.assign(breed=PLAIN["kind"] + np.resize([*"xyz"], 60)),
    "“patient_id”": PLAIN.assign(patient_id=ORDER // 3),
    "one before|上一行": noise(200).assign(**noise(200).loc[:, :"x3"].cumsum()),
    "“aa”": PLAIN.assign(kind=["aa", *PLAIN["kind"][1:]]),
}


@pytest.mark.parametrize("words", MISLEADING)
def test_what_would_mislead_gets_a_caution(words, lang):
    data = prepare(MISLEADING[words], "kind")
    (caution,) = data.cautions
    assert re.search(words, caution) and caution in repr(data) and caution in data._repr_html_()


def test_labels():
    table = noise().assign(word=np.resize(["Red", "red ", "Blue", "Red"], 60), grade=ORDER % 4)
    assert sorted(prepare(table, "word").classes) == ["Blue", "Red"]
    assert [prepare(table, name).task for name in ("x0", "grade", None)] == [
        "amounts",
        "classes",
        None,
    ]
    assert prepare(table, "grade", task="amounts").task == "amounts"


@pytest.mark.parametrize(
    ("table", "label", "cause"),
    [
        (noise(9), None, "at least 10"),
        (noise(d=1), "kind", "nothing to reduce"),
        (noise().assign(kind="a"), "kind", "only one value"),
        (noise().assign(kind=[f"P{i}" for i in ORDER]), "kind", "60 different values"),
    ],
)
def test_tables_that_cannot_be_compared(table, label, cause):
    with pytest.raises(CourseError, match=cause):
        prepare(table, label)


@pytest.mark.parametrize(
    ("label", "model"), [("kind", KNeighborsClassifier()), ("x0", KNeighborsRegressor())]
)
def test_scores_are_those_of_an_honest_scikit_learn_pipeline(label, model):
    table = noise(80, 5)
    table["x1"] = 100 * table["x1"].mask(table["x2"] > 0.7) ** 3  # so that a leak would show
    data = prepare(table, label, ignore=[] if label == "kind" else ["kind"])
    rows, y, fold_numbers = data.sample_with_folds(80, seed=0)
    scores = compare(data).table["score"]
    for key, reducer in [(("none", data.X.shape[1]), None), (("pca", 2), decomposition.PCA(2))]:
        pipeline = make_pipeline(SimpleImputer(strategy="median"), StandardScaler(), reducer, model)
        cv = model_selection.PredefinedSplit(fold_numbers)
        predicted = model_selection.cross_val_predict(pipeline, data.X[rows], y, cv=cv)
        expected = (
            np.mean(predicted == y) if data.classes else 1 - np.mean((predicted - y) ** 2) / y.var()
        )
        assert scores[key] == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(4))
def test_noise_with_a_leaky_id_gets_no_recommendation(seed):
    table = noise(60, 30, seed).sort_values("kind").assign(n=range(60))
    comparison = compare(prepare(table, "kind"))
    assert comparison.choice == ("none", 30)
    assert "better than guessing" in comparison.recommendation


def test_a_real_gain_is_recommended_and_can_be_applied():
    X, y = datasets.make_signal_and_noise(300, 60)
    data = prepare(pd.DataFrame(X).assign(y=y), "y")
    comparison = compare(data)
    assert comparison.choice == ("lda", 1)
    assert "too large to be luck" in comparison.recommendation
    assert comparison.pipeline().fit_transform(data.X, data.y).shape == (300, 1)


def test_a_rare_class_is_scored_by_balanced_accuracy():
    comparison = compare(prepare(noise().assign(kind=ORDER < 4), "kind"))
    assert "balanced accuracy" in comparison.recommendation
    assert "a guess gets 0.500" in comparison.recommendation


def test_a_class_of_one_row_does_not_hide_a_plain_result():
    kind = np.select([ORDER == 59, ORDER < 15], ["typo", "few"], "many")
    data = prepare(noise().assign(kind=kind, x0=noise()["x0"] + 30 * (ORDER < 15)), "kind")
    comparison = compare(data)
    assert comparison.recommendation.startswith("For prediction")
    assert data.cautions[-1] in comparison._repr_html_()
    assert "balanced accuracy" in demos.method_explorer(data).readout.value


def test_a_lead_is_judged_as_the_chapter_says():
    split = folds.Folds(prepare(noise(400), "kind"), seed=0)
    index = np.arange(400)
    ours, theirs = split.y ^ (index < 14), split.y ^ (index >= 378)
    assert split.paired_gain(ours, theirs) == pytest.approx((0.02, 0.015))
    assert split.leads_on_every_fold(split.y, 1 - split.y)
    assert not split.leads_on_every_fold(split.y, split.y ^ ~split.each[0].is_test)


def test_without_a_label_the_true_dimension_is_found():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(150, 5)) @ np.linalg.qr(rng.normal(size=(12, 5)))[0].T
    comparison = compare(prepare(pd.DataFrame(X), scale=False))
    assert comparison.choice == ("pca", 5)
    assert_allclose(
        comparison.table.loc[("pca", 5), ["trustworthiness", "stress"]], [1, 0], atol=1e-9
    )
    assert "needs a label" in comparison.not_run["NCA"]
    # The report shows the number on which the recommendation is based.
    page = comparison._repr_html_()
    for lower in comparison.table[["trustworthiness", "continuity"]].min(axis=1)[1:]:
        assert f"{lower:.3f} ±" in page


def test_a_large_wide_table_says_what_was_sampled(monkeypatch):
    monkeypatch.setattr(folds, "MAX_COMPARED_ROWS", 70)
    monkeypatch.setitem(reducers.METHODS, "lle", reducers.METHODS["lle"]._replace(max_rows=40))
    notes = " ".join(compare(prepare(noise(90, 120), "kind")).notes)
    for words in ["70 of the 90 rows", "LLE 40", "first principal components"]:
        assert words in notes


def test_a_users_text_stays_text():
    odd = "<b x>$\\frac$ 한 {0}"
    table = noise().replace({"a": odd}).rename(columns={"kind": odd, "x0": odd + "!"})
    data = prepare(table, odd)
    page = compare(data).save("r.html", odd).read_text(encoding="utf-8")
    for html in (page, demos.method_explorer(data).readout.value):
        assert "<b x>" not in html and "&lt;b x&gt;$\\frac$ 한 {0}" in html


@pytest.mark.parametrize("label", [None, "kind", "x0"])
def test_the_explorer_takes_the_smallest_table(label):
    demo = demos.method_explorer(prepare(noise(10, 2).assign(x2=ORDER[:10] / 7), label))
    for name, method in demo.controls["method"].options:
        demo.set({"method": method})
        assert re.search(rf"{re.escape(name)}: trustworthiness <b>\d", demo.readout.value)


def test_the_example_data_never_replaces_an_upload(monkeypatch):
    monkeypatch.setattr(UploadButton, "file", None)
    upload = UploadButton()
    assert upload.source(PENGUINS) == PENGUINS
    with pytest.raises(CourseError, match="No file has arrived"):
        upload.source(None)
    sent = {"name": "<b>.csv", "type": "", "size": 12, "last_modified": 0}
    upload.button.set_state({"value": [sent | {"content": memoryview(b"a,b\n1,5\n4,2\n")}]})
    again = UploadButton()  # as after Run All
    assert "Received &lt;b&gt;.csv" in again.message.value
    assert read_table(again.source(None)).shape == (2, 2)
    assert again.source("mine.csv") == Path("mine.csv")
    with pytest.raises(CourseError, match="FILE still names the penguins"):
        again.source(PENGUINS)
