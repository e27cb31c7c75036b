"""`dimcourse present`, up to the point where it needs a browser."""

import io
import re
import socket
from pathlib import Path

import numpy as np
import pytest
from matplotlib.figure import Figure
from PIL import Image

from course_lib import demos
from course_lib.demos.canvas import MAX_DPI
from course_lib.discovery import Chapter, all_chapters
from course_lib.language import set_language
from dimcourse.cli import main
from dimcourse.slides import deck, font_size, server, widget

CHAPTERS = all_chapters().values()
QUESTIONS = {
    name: entry
    for chapter in CHAPTERS
    for name, entry in chapter.read_toml(deck.QUESTIONS_FILE).items()
}


def decimals(text):
    return [float(number) for number in re.findall(r"\d+\.\d+", text)]


@pytest.mark.parametrize("wanted", ["2", "02", "02_pca_by_hand", "en/02_pca_by_hand.ipynb"])
def test_a_chapter_is_found_by_number_or_name(wanted):
    chapter = deck.read_deck(deck.find_chapter(wanted))
    assert chapter.title.startswith("2 ")
    assert chapter.demos[0] == "rotate_axis"


@pytest.mark.parametrize("wanted", ["99", "", "2.5", "pca", "02_mds", "²"])
def test_a_wrong_chapter_lists_the_choices(wanted, capsys):
    assert main(["present", wanted]) == 1
    message = capsys.readouterr().err
    assert all(chapter.name in message for chapter in CHAPTERS)


def trial_chapter(code):
    chapter = Chapter(Path("ch20_trial"))
    chapter.folder.mkdir()
    heading = '# %% [markdown] tags=["en"]\n# # Trial\n\n# %% [markdown] tags=["zh"]\n# # 试验\n\n'
    chapter.lesson.write_text(heading + code, encoding="utf-8")
    return chapter


def test_demos_and_their_order_follow_the_source():
    chapter = trial_chapter(
        "# %%\nshown = [demos.unrolling()]  # not demos.noisy_map()\ndemos.centring()\n\n"
        '# %% tags=["claim"]\ndemos.projection()\n\n# %%\ndemos.unrolling()\ndemos.catalog()\n',
    )
    assert deck.read_deck(chapter) == ("Trial", ["unrolling", "centring"])


def test_a_chapter_without_demos_says_so(monkeypatch, capsys, lang):
    monkeypatch.setattr(deck, "all_chapters", lambda: {"20": trial_chapter("# %%\n1 + 1\n")})
    assert main(["present", "20"]) == 1
    expected = {"en": '"Trial" has no demos', "zh": "“试验”这一章没有演示"}
    assert expected[lang] in capsys.readouterr().err


def test_every_demo_is_on_a_slide_and_has_a_question():
    shown = {name for chapter in CHAPTERS for name in deck.read_deck(chapter).demos}
    assert shown == set(QUESTIONS) == set(demos.catalog())


@pytest.mark.parametrize("name", QUESTIONS)
def test_questions_and_answers_are_short_and_in_both_languages(name):
    entry = QUESTIONS[name]
    assert set(entry) <= {"question", "answer", "covered"}
    assert entry["question"]["en"].endswith("?") and entry["question"]["zh"].endswith("？")
    for part, longest in [("question", 160), ("answer", 115)]:
        en, zh = entry[part]["en"], entry[part]["zh"]
        assert 0 < len(en) <= longest and 0 < len(zh) <= longest
        assert "。" in zh or "？" in zh
        assert en.count("$") % 2 == zh.count("$") % 2 == 0
        assert set(decimals(en)) == set(decimals(zh))


def pixels(demo, size=None):
    image = Image.open(io.BytesIO(bytes(demo.frame.value))).convert("L")
    return np.asarray(image.resize(size or image.size, Image.Resampling.BOX), dtype=float)


@pytest.fixture(scope="module", params=demos.catalog())
def slide(request):
    set_language("en")
    return widget.large_demo(request.param), QUESTIONS[request.param]


def test_every_demo_has_presets_and_they_show_the_decimals_of_its_answer(slide):
    demo, entry = slide
    assert 1 <= len(demo.scene.presets) <= 9  # the keys 1 to 9
    shown = []
    for button in demo.buttons.values():
        button.click()
        shown += decimals(re.sub("<[^>]*>", " ", demo.readout.value) + str(demo.values))
    for quoted in decimals(entry["answer"]["en"]):
        assert pytest.approx(quoted, rel=0.03) in shown


def test_larger_text_is_not_cut_off(slide):
    demo, _ = slide
    picture = pixels(demo)
    assert min(edge.min() for edge in (picture[0], picture[-1], picture.T[0], picture.T[-1])) > 235


@pytest.mark.parametrize(("title", "scale"), [("Short", 1.25), ("m" * 21, 1)])
def test_text_grows_only_where_there_is_room(title, scale):
    figure = Figure(figsize=(3, 3), layout="constrained")
    ax = figure.subplots()
    ax.set(xticks=[], yticks=[])
    ax.set_title(title, fontsize=10, family="DejaVu Sans")
    font_size.enlarge_fonts(figure)
    assert ax.title.get_fontsize() == 10 * scale


@pytest.mark.parametrize("name", ["rotate_axis", "face_reconstruction", "double_centring"])
def test_sharpening_gives_the_same_picture_in_more_pixels(name):
    demo = demos.catalog()[name]()
    next(iter(demo.buttons.values())).click()
    before = pixels(demo, (180, 90))
    demo.increase_resolution(2160)
    assert pixels(demo).shape[1] == 2160
    assert np.abs(pixels(demo, (180, 90)) - before).mean() < 1.5
    for wanted, given in [(10**6, 7.2 * MAX_DPI), (0, 1440)]:
        demo.increase_resolution(wanted)
        assert pixels(demo).shape[1] == given


def test_a_taken_port_is_named(capsys):
    with socket.create_server((server.LOOPBACK, 0)) as taken:
        port = taken.getsockname()[1]
        assert main(["present", "0", "--no-browser", "--port", str(port)]) == 1
    assert f"Port {port} is taken" in capsys.readouterr().err
