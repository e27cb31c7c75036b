import csv
import io
import zipfile
from datetime import date, datetime
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import xlwt
from openpyxl import Workbook
from pandas.testing import assert_frame_equal

from course_lib import read_table
from course_lib.errors import CourseError
from course_lib.tables import sources

CLEAN = "id,name,mass,length\n007,Ada,3750,39.15\n012,Bo,950,\n103,Cy,12400,-0.5\n044,Di,4100,41\n"


def read(text, encoded_as="utf-8", name="table.csv", **options):
    Path(name).write_bytes(text.encode(encoded_as))
    return read_table(name, **options)


def notes(table):
    return "\n".join(table.attrs["notes"])


def test_a_clean_file():
    table = read(CLEAN)
    assert table["id"].tolist() == ["007", "012", "103", "044"]
    assert (table["mass"].tolist(), table["mass"].dtype) == ([3750, 950, 12400, 4100], np.int64)
    np.testing.assert_equal(table["length"].tolist(), [39.15, np.nan, -0.5, 41])
    assert table.attrs["notes"] == []


SEMICOLONS = CLEAN.replace(",", ";").replace(".", ",")
AS_SAVED = {
    "bom": "\ufeff" + CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "spaces after commas": CLEAN.replace(",", ", "),
    "semicolons and decimal commas": SEMICOLONS,
    "sep line": "sep=;\n" + SEMICOLONS,
    "thousands points": SEMICOLONS.replace("3750", "3.750").replace("12400", "12.400"),
    "thousands spaces": SEMICOLONS.replace("12400", "12\u202f400"),
    "thousands commas": CLEAN.replace("3750", '"3,750"').replace("12400", '"12,400"'),
    "currency": CLEAN.replace("3750", "$3750").replace("-0.5", "(0.5)"),
    "typed in Chinese": CLEAN.replace("3750", "３７５０").replace("-0.5", "−0．5"),
    "percent": CLEAN.replace("-0.5", "-50%"),
    "kept from Excel": CLEAN.replace("007", '="007"'),
    "title": "Penguins, 2024\n\n" + CLEAN,
    "padded title": "Penguins,,,\n,,,\n" + CLEAN,
    "full title": "Made by,R,on,Monday\n\n" + CLEAN,
    "comments": "# one\n# two\n# three\n# four\n# five\n# six\n" + CLEAN,
    "footer": CLEAN + "\nSource: a field book\n",
    "footer with commas": CLEAN + "Source: one, two, three, four\n",
    "total": CLEAN + "Total,,21200,79.65\n",
    "statistics": CLEAN + "平均分,,5300,26.55\n最高分,,12400,41\nMedian,,3925,39.15\n",
    "stray number far below": CLEAN + ",,,\n" * 9 + ",,17,\n",
    "units": CLEAN.replace("length\n", "length\n,,g,mm\n"),
    "joined files": CLEAN.replace("103", "id,name,mass,length\n103"),
    "empty rows": CLEAN.replace("\n103", "\n\n,,,\n103") + ",,,\n\n",
    "empty columns around": "".join(f",{line},,\n" for line in CLEAN.splitlines()),
    "line ends early": CLEAN.replace("950,", "950"),
    **{
        gap: CLEAN.replace("950,", f"950,{gap}")
        for gap in ["NA", "n/a", "-", "..", "#DIV/0!", "无"]
    },
}


@pytest.mark.parametrize("form", AS_SAVED)
def test_a_file_as_people_save_it_gives_the_clean_result(form):
    assert_frame_equal(read(AS_SAVED[form]), read(CLEAN))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk", "cp1252"])
def test_encodings(encoding):
    names = ["Gabès", "São Paulo", "Zürich"] if encoding == "cp1252" else ["张三", "李娜", "王小明"]
    text = "name,x\n" + "".join(f"{name},{i}\n" for i, name in enumerate(names))
    assert read(text, encoding)["name"].tolist() == names


def test_rare_characters_in_utf8_and_a_given_encoding():
    assert read(CLEAN.replace("Ada", "讥龄哥独"))["name"][0] == "讥龄哥独"
    text = CLEAN.replace("Ada", "Иван")
    assert read(text, "cp1251", encoding="cp1251")["name"][0] == "Иван"
    with pytest.raises(CourseError, match="cannot be read as ascii"):
        read(text, encoding="ascii")


def test_every_skipped_line_is_named(lang):
    table = read("My title\n" + CLEAN.replace("\n103", "\n\n103") + "Total,,1,2\nNote: none\n")
    assert len(table) == 4
    for words in ["1", "My title", "5", "8", "Total 1 2", "9", "Note: none"]:
        assert words in notes(table)


@pytest.mark.parametrize("last", ["200,,,", ",Ed,,", "200,Ed,absent,", "200,Total,1,2"])
def test_a_last_row_with_gaps_is_data(last):
    assert len(read(CLEAN + last + "\n")) == 5


def test_a_last_row_that_begins_with_a_bracketed_number_is_data():
    assert read("a,b\n1.5,2\n4,7\n(3),1\n")["a"].tolist() == [1.5, 4, -3]


def test_a_roster_keeps_its_ids_and_names():
    table = read(
        "学号,姓名,国家\n0021,Nan,NA\n0022,Na,CN\n20210000000000000001,None,DE\n0024,,FR\n"
    )
    assert table["学号"].tolist() == ["0021", "0022", "20210000000000000001", "0024"]
    assert table["姓名"].fillna("gap").tolist() == ["Nan", "Na", "None", "gap"]
    assert table["国家"][0] == "NA"
    assert read("name\nAda Lovelace\nBo\nCy, Jr.\nDi Li\nEd\n")["name"][2] == "Cy, Jr."


@pytest.mark.parametrize(
    ("text", "names", "rows"),
    [
        ("5.1,3.5,1.4,a\n4.9,3.0,1.4,a\n6.3,3.3,6.0,b\n", ["column 1", "column 2"], 3),
        ("1.5 2.5\n 3.5  0.5\n0.5 1\n", ["column 1", "column 2"], 3),
        ("p,x,s\ne,x,y\np,b,s\ne,b,y\n", ["column 1", "column 2"], 4),
        ("kind,cap,skin\ne,x,y\np,b,s\ne,b,y\n", ["kind", "cap"], 3),
        ("land,2019,2020\nA,5,3\nB,2,4\n", ["land", "2019"], 2),
        ("0,1,2\n0.5,0.1,0.7\n0.3,0.9,0.2\n", ["0", "1"], 2),
        (",x,y\n0,5,1\n1,3,2\n", ["column 1", "x"], 2),
        ("x,,y\n4,5,1\n1,3,2\n7,1,8\n", ["x", "column 2"], 3),
        ('x,x,"two\nlines"\n4,5,1\n1,3,2\n', ["x", "x (2)", "two lines"], 2),
    ],
)
def test_headers(text, names, rows):
    table = read(text)
    assert (list(table)[: len(names)], len(table)) == (names, rows)


def test_the_header_can_be_named():
    text = "dose,5,1\na,4,2\nb,7,9\n"
    assert "header=1" in notes(read(text))
    assert list(read(text, header=1)) == ["dose", "5", "1"]
    assert len(read(CLEAN, header=0)) == 5


def test_ambiguous_numbers_are_not_guessed():
    text = "a;b\n1,234;7\n5,678;8\n"
    with pytest.raises(CourseError, match=r"“1,234” in line 2, column “a”"):
        read(text)
    assert read(text, decimal=",")["a"].tolist() == [1.234, 5.678]
    assert read(text, decimal=".")["a"].tolist() == [1234, 5678]
    assert read(text.replace(";8", ";8,5"))["a"].tolist() == [1.234, 5.678]


def test_a_stray_word_keeps_a_column_text_and_is_named():
    table = read(CLEAN.replace("950", "about 950"))
    assert table["mass"][0] == "3750"
    assert "“about 950” in line 3" in notes(table)


@pytest.mark.parametrize(
    "day", ["2024-02-13", "2024/2/13", "2024年2月13日", "13.02.2024", "2/13/2024"]
)
def test_dates(day):
    assert read(f"day,x\n{day},1\n,2\n")["day"].tolist() == [pd.Timestamp(2024, 2, 13), pd.NaT]


def test_an_ambiguous_date_stays_text():
    table = read("day,x\n01/02/2024,1\n03/04/2024,2\n")
    assert table["day"][0] == "01/02/2024"
    assert "the day or the month" in notes(table)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("a,b\n", "no rows of data"),
        (CLEAN.replace("Bo", "Bo, Jr."), "Line 3 has 5 cells"),
        (CLEAN.replace("Bo", '"Bo'), "Line 3 .* quotation mark"),
        ("<html><table>", "web page"),
        ('[{"a": 1}]', "JSON"),
        ("PK\x03\x04 cut short", "damaged"),
        ("a,b\n1,\x002\n", "binary"),
    ],
)
def test_what_cannot_be_read_says_why(text, cause):
    with pytest.raises(CourseError, match=cause):
        read(text, name="table.xls")


def test_a_missing_file_and_the_limits(monkeypatch):
    with pytest.raises(CourseError, match=r"no file .*nowhere\.csv"):
        read_table("nowhere.csv")
    with Path("huge.csv").open("wb") as file:
        file.truncate(sources.MAX_MEGABYTES * 10**6 + 1)
    with pytest.raises(CourseError, match="too large"):
        read_table("huge.csv")
    monkeypatch.setattr(sources, "MAX_CELLS", 19)
    with pytest.raises(CourseError, match="too large"):
        read(CLEAN)


CELLS = [
    ["A title"],
    [],
    ["id", "name", "mass", "length"],
    ["007", "Ada", 3750, 39.15],
    ["012", "Bo", "950", None],
    ["103", "Cy", 12400, -0.5],
    ["044", "Di", 4100, 41],
]


def test_workbooks_and_a_text_file_named_like_one():
    new, old = Workbook(), xlwt.Workbook()
    sheet = old.add_sheet("data")
    for i, row in enumerate(CELLS):
        new.active.append(row)
        for j, cell in enumerate(row):
            sheet.write(i, j, cell)
    new.save("new.xlsx")
    old.save("old.xls")
    text = read(CLEAN.replace(",", "\t"), "utf-16", "text.xls")
    for table in (read_table("new.xlsx"), read_table("old.xls"), text):
        assert_frame_equal(table, read(CLEAN))


def test_sheets_merged_cells_and_typed_cells():
    book = Workbook()
    book.active.append(["Read me"])
    sheet = book.create_sheet("数据")
    sheet.append(["group", "x", "day", "ok"])
    sheet.append(["a", 1.234, date(2024, 1, 2), True])
    sheet.append([None, 5.678, datetime(2024, 1, 3, 12), False])
    sheet.merge_cells("A2:A3")
    book.save(file := io.BytesIO())
    table = read_table(file)
    assert table.iloc[1].tolist() == ["a", 5.678, pd.Timestamp(2024, 1, 3, 12), False]
    assert "Read only the sheet “数据”" in notes(table)
    with pytest.raises(CourseError, match="The workbook has “Sheet”, “数据”"):
        read_table(file, sheet="Data")


@pytest.mark.parametrize("corner", ["ZZ100000", "XFD1048576"])
def test_a_far_stray_cell_is_named_as_the_cause(corner):
    book = Workbook()
    for row in CELLS:
        book.active.append(row)
    book.active[corner] = "x"
    book.save(file := io.BytesIO())
    with pytest.raises(CourseError, match="stray cell"):
        read_table(file)


def test_a_zip_of_something_else():
    with zipfile.ZipFile("letter.xlsx", "w") as archive:
        archive.writestr("word/document.xml", "<a/>")
    with pytest.raises(CourseError, match="another kind of file"):
        read_table("letter.xlsx")


@pytest.mark.parametrize("seed", range(40))
def test_random_tables_survive_a_round_trip(seed):
    rng = np.random.default_rng(seed)
    n, d = rng.integers(3, 30), rng.integers(1, 6)
    table = pd.DataFrame(rng.normal(size=(n, d)) * 10.0 ** rng.integers(-6, 9, d)).add_prefix("x")
    table = table.mask(rng.random((n, d)) < 0.15)
    table.insert(rng.integers(d + 1), "word", rng.choice(["a, b", "c;d", 'e "f"', "g\nh", "好"], n))
    separator, decimal = [",.", ";,", "\t.", "\t,", ",,"][seed % 5]
    quoting = csv.QUOTE_ALL if seed % 3 == 0 else csv.QUOTE_MINIMAL
    text = table.to_csv(
        index=False, sep=separator, decimal=decimal, quoting=quoting, lineterminator="\n"
    )
    assert_frame_equal(read(text), table, rtol=1e-15)
