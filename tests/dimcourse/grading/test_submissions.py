"""Rosters, folders and zips as they really come, and whose each file is. No code is run."""

import io
import zipfile
from pathlib import Path, PurePosixPath

import pytest
from openpyxl import Workbook

from course_lib.errors import CourseError
from dimcourse.grading import submissions
from dimcourse.grading.identity import identify
from dimcourse.grading.roster import Student, read_roster
from dimcourse.grading.submissions import File, list_files

CLASS = [Student("0021001", "张三"), Student("0021002", "张三丰"), Student("s17", "Ada Lovelace")]
ROSTERS = {
    "plain": "id,name\n0021001,张三\n0021002,张三丰\ns17,Ada Lovelace\n",
    "registry": (
        "机器学习 2027\n序号,姓名,学 号,班级\n1,张三,0021001,一班\n"
        "2,张三丰,0021002,\n3,Ada Lovelace,s17,\n\n合计：3 人\n"
    ),
    "platform": (
        "First name;Last name;ID;Student ID\n张三;;5;0021001\n"
        "张三丰;;6;0021002\nAda;Lovelace;7;s17\n"
    ),
    "Canvas": (
        "Student,ID,SIS User ID\n    Points Possible,,\n张三,5,0021001\n张三丰,6,0021002\n"
        'Ada Lovelace,7,s17\n"Student, Test",8,\n'
    ),
    "学习通": "学号/工号,名,姓\n0021001,三,张\n0021002,三丰,张\ns17,Ada,Lovelace\n",
    "repeated line": (
        "ID\tName\n0021001\t张三\n0021001\t张三\n'0021002\t张三丰\ns17\tAda Lovelace\n"
    ),
}


def roster(text, encoding="utf-8"):
    Path("class.csv").write_bytes(text.encode(encoding))
    return read_roster(Path("class.csv"), [])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "gbk", "utf-16"])
@pytest.mark.parametrize("form", ROSTERS)
def test_rosters(form, encoding):
    assert roster(ROSTERS[form], encoding) == CLASS


def test_a_roster_without_a_header_and_one_in_a_workbook():
    assert roster("0021001,张三\n0021002,张三丰\n") == CLASS[:2]
    book = Workbook()
    for row in [["学号", "姓名"], [202100000001, "Nan"], ["007", "NA"]]:
        book.active.append(row)
    book.save("class.xlsx")
    assert read_roster(Path("class.xlsx"), []) == [("202100000001", "Nan"), ("007", "NA")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("who,mail\nAda,a@b.c\n", "no column holds the ids"),
        ("id,name\n1,Ada\n1,Bo\n", "share an id: “1 Ada”, “1 Bo”"),
        ("id,name\n1,Ada\n,Bo\n2,Cy\n", "have no id: “Bo”"),
        ("id,name\n2.02101E+11,Ada\n", "rounded"),
    ],
)
def test_a_faulty_roster_says_why(text, cause):
    with pytest.raises(CourseError, match=cause):
        roster(text)


def test_file_names_are_safe_and_distinct():
    stems = [Student(own_id, "../<b>").file_stem for own_id in ("a/b", "a:b", "a-b")]
    assert len(set(stems)) == 3 and stems[2] == "a-b_b" and not any("/" in stem for stem in stems)
    assert Student("CON").file_stem == "CON_id"


def owners(paths, students=CLASS, claimed=None):
    files = [File(PurePosixPath(path), 0, saved, bytes) for saved, path in enumerate(paths)]
    claims = {PurePosixPath(path): own_id for path, own_id in (claimed or {}).items()}
    entries, strays = identify(files, claims, students, "hw1")
    found = {
        one.student.id: [str(file.path) for file in one.notebooks + one.others] for one in entries
    }
    return {own_id: own for own_id, own in found.items() if own}, [
        str(file.path) for file in strays
    ]


@pytest.mark.parametrize(
    ("path", "own_id"),
    [
        ("0021001_张三 (1).ipynb", "0021001"),
        ("作业一/张三丰0021002/hw1.ipynb", "0021002"),
        ("21001-hw1.IPYNB", "0021001"),
        ("００２１００２.ipynb.txt", "0021002"),
        ("张三_hw1.ipynb", "0021001"),
        ("Ada Lovelace_482913_assignsubmission_file_/hw1.ipynb", "s17"),
        ("lovelaceada_4821_99312_hw1.ipynb", "s17"),
        ("0021002_张三丰/0021001_张三_hw1.ipynb", "0021002"),
        ("00210019_王五.ipynb", "00210019"),
    ],
)
def test_the_path_says_whose_it_is(path, own_id):
    assert owners([path], claimed={path: "0021001"}) == ({own_id: [path]}, [])


SMALL_CLASS = [
    Student(*one.split(" ", 1))
    for one in [
        "1 张三",
        "2 张三丰",
        "3 李四",
        "12 李四",
        "15 Ann Lee",
        "27 Ann Lee Smith",
        "4 Bo Li",
    ]
]
BLACKBOARD = "Homework 1_{}_attempt_2027-01-0{}-10-11-12{}"
DOWNLOADS = {
    "a dated folder": {"2027-01-15/1_张三.ipynb": "1", "2027-01-15/3_李四.ipynb": "3"},
    "numbered classes": {"1班/2_张三丰.ipynb": "2", "2班/4_Bo-Li.ipynb": "4"},
    "the teacher's name": {"张三/2_张三丰.ipynb": "2", "张三/3_李四.ipynb": "3"},
    "other numbers": {"张三 作业2.ipynb": "1", "Untitled4.ipynb": "Untitled4"},
    "Moodle": {
        "Ann Lee Smith_12_assignsubmission_file_/hw1.ipynb": "27",
        "Bo Li_27_assignsubmission_file/homework 1.ipynb": "4",
        "李四_3_assignsubmission_file/12_李四_hw1.ipynb": "12",
        "李四_3_assignsubmission_onlinetext/onlinetext.html": "12",
        "Zed_2_assignsubmission_file/hw1.ipynb": "2 Zed",
    },
    "Canvas": {
        "leeann_4821_99312_hw1.ipynb": "15",
        "libo_4822_99314_hw1-1.ipynb": "4",
        "libo_LATE_4822_99313_hw1 (2).ipynb": "4",
    },
    "Blackboard": {
        BLACKBOARD.format("15", 3, "_hw1.ipynb"): "15",
        BLACKBOARD.format("15", 2, "_4_Bo-Li (3).ipynb"): "15",
        BLACKBOARD.format("bli", 2, "_4_Bo-Li.ipynb"): "4",
        BLACKBOARD.format("bli", 2, ".txt"): "4",
        BLACKBOARD.format("zed", 4, "_15_Ann-Lee.ipynb"): "zed",
    },
}


@pytest.mark.parametrize("download", DOWNLOADS)
def test_downloads_of_a_class_with_short_ids(download):
    """A student's files are listed with the one that counts first."""
    expected = {}
    for path, own_id in DOWNLOADS[download].items():
        expected.setdefault(own_id, []).append(path)
    assert owners(DOWNLOADS[download], SMALL_CLASS) == (expected, [])


def test_a_namesake_off_the_roster_displaces_nobody():
    assert list(owners(["0021001_张三.ipynb", "0029999_张三.ipynb"])[0]) == ["0021001", "0029999"]


@pytest.mark.parametrize("students", [CLASS, None])
@pytest.mark.parametrize(
    "paths",
    [
        ["hw1.ipynb", "hw1 (1).ipynb"],
        [f"Zed_{number}_assignsubmission_file/hw1.ipynb" for number in (48291, 48292)],
    ],
)
def test_labels_tell_apart_files_of_one_name(paths, students):
    claimed = dict(zip(paths, ["0021001", "0021002"], strict=True))
    assert owners(paths, students, claimed)[0] == {claimed[path]: [path] for path in paths}


def test_resubmissions_and_strays():
    paths = [
        "0021001 (2).ipynb",
        "0021001.ipynb",
        "0021001 (1).ipynb",
        "a/s17.ipynb",
        "b/s17.ipynb",
        "0021002.pdf",
        "read me.txt",
    ]
    found, strays = owners(paths)
    assert found["0021001"] == ["0021001 (2).ipynb", "0021001 (1).ipynb", "0021001.ipynb"]
    assert (found["s17"][0], found["0021002"], strays) == (
        "b/s17.ipynb",
        ["0021002.pdf"],
        ["read me.txt"],
    )


def test_a_label_finds_a_renamed_file_but_cannot_displace_another():
    claimed = {"final.ipynb": "0021001"}
    assert owners(["final.ipynb"], claimed=claimed)[0] == {"0021001": ["final.ipynb"]}
    found, _ = owners(["0021001.ipynb", "final.ipynb"], claimed=claimed)
    assert found == {"0021001": ["0021001.ipynb"], "final": ["final.ipynb"]}


@pytest.mark.parametrize(
    ("paths", "ids"),
    [
        (["2021001_张三 (1).ipynb", "2021001_张三.ipynb"], ["2021001"]),
        (["class 2027/ada/hw1.ipynb", "class 2027/bo/hw1.ipynb"], ["ada", "bo"]),
        (["2027/ada.ipynb", "2027/bo.ipynb", "2027/cy.ipynb"], ["ada", "bo", "cy"]),
        (["ML2027_20210101_a.ipynb", "ML2027_20210102_b.ipynb"], ["20210101", "20210102"]),
        (["hw1_ada_2027-01-02.ipynb", "hw1_bo_2027-01-02.ipynb"], ["ada", "bo"]),
        (
            ["2021001/20270102.ipynb", "2021002/20270102.ipynb", "2021003/hw1.ipynb"],
            ["2021001", "2021002", "2021003"],
        ),
        (["cs_229_2021001_Ann.ipynb", "cs_229_2021002_Bo.ipynb"], ["2021001", "2021002"]),
        (["s1.ipynb", "s2.ipynb"], ["s1", "s2"]),
    ],
)
def test_without_a_roster(paths, ids):
    assert list(owners(paths, None)[0]) == ids


class WithoutFlag(zipfile.ZipInfo):
    """A name as Chinese Windows writes it."""

    def _encodeFilenameFlags(self):
        return self.filename.encode("gbk"), self.flag_bits


def zipped(members, info=zipfile.ZipInfo):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, data in members.items():
            archive.writestr(info(name), data)
    return file.getvalue()


def contents(data, notes=None):
    Path("class.zip").write_bytes(data)
    return {
        str(file.path): file.read()
        for file in list_files(Path("class.zip"), Path("out"), [] if notes is None else notes)
    }


def test_a_zip_with_gbk_names_inner_zips_and_litter():
    members = {
        "第一次作业/2021001_张三 (1).ipynb": "a",
        "第一次作业\\2021002_李四.zip": zipped({"作业.ipynb": "b"}),
        "第一次作业/2021003_王五.zip": "cut short",
        "__MACOSX/._x.ipynb": "",
        "a/.ipynb_checkpoints/x-checkpoint.ipynb": "",
    }
    assert contents(zipped(members, WithoutFlag), notes := []) == {
        "第一次作业/2021001_张三 (1).ipynb": b"a",
        "第一次作业/2021002_李四/作业.ipynb": b"b",
        "第一次作业/2021003_王五.zip": b"cut short",
    }
    assert "2021003_王五.zip" in notes[0]


@pytest.mark.parametrize("name", ["../x.ipynb", "/x.ipynb", "a\\..\\..\\x.ipynb", "C:/x.ipynb"])
def test_a_zip_that_escapes_is_refused(name):
    with pytest.raises(CourseError, match="outside its folder"):
        contents(zipped({name: ""}))


def test_sizes_are_refused(monkeypatch):
    monkeypatch.setattr(submissions, "MAX_FILE_MEGABYTES", 1)
    with pytest.raises(CourseError, match="over 1 MB"):
        contents(zipped({"x.ipynb": "x" * 1_000_001}))
    monkeypatch.setattr(submissions, "MAX_GIGABYTES", 0.001)
    with pytest.raises(CourseError, match="zip is refused"):
        contents(zipped({"x.ipynb": "x" * 600_000, "y.ipynb": "x" * 600_000}))
