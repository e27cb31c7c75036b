"""The templates around a chapter's cells: pages, demos and quizzes."""

from pathlib import Path
from typing import Any

from course_lib.files import GENERATOR
from course_lib.language import speaking
from course_lib.templates import templates_in
from dimcourse.markup import to_html

TEMPLATES = Path(__file__).parent / "templates"
JINJA = templates_in(TEMPLATES)
JINJA.filters["markdown"] = lambda text: to_html(str(text))


def render_template(template: str, lang: str, **values: Any) -> str:
    """Render in the page's language, which need not be the terminal's."""
    with speaking(lang):
        return JINJA.get_template(template).render(lang=lang, generator=GENERATOR, **values)
