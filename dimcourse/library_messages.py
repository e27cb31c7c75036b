"""Chinese for what argparse and Jupyter write in a terminal, found by its English."""

from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType

from course_lib.language import tr

CHINESE = {
    # argparse
    "usage: ": "用法：",
    "positional arguments": "参数",
    "options": "选项",
    "show this help message and exit": "显示本帮助并退出",
    "%(prog)s: error: %(message)s\n": "%(prog)s：错误：%(message)s\n",
    "argument %(argument_name)s: %(message)s": "参数 %(argument_name)s：%(message)s",
    "the following arguments are required: %s": "缺少必需的参数：%s",
    "unrecognized arguments: %s": "无法识别的参数：%s",
    "expected one argument": "后面要跟一个值",
    "ignored explicit argument %r": "不需要值，却给了 %r",
    "not allowed with argument %s": "不能与 %s 同时使用",
    "ambiguous option: %(option)s could match %(matches)s": "%(option)s 有歧义，可能是 %(matches)s",
    "invalid %(type)s value: %(value)r": "%(value)r 不是有效的 %(type)s 值",
    "invalid choice: %(value)r (choose from %(choices)s)": "没有 %(value)r 这一项（可选：%(choices)s）",
    # Jupyter's server
    "To access the server, open this file in a browser:": "如果浏览器没有自动打开，请用浏览器打开这个文件：",
    "Or copy and paste one of these URLs:": "或者把下面的地址完整地复制到浏览器：",
    "To access the server, copy and paste one of these URLs:": "请把下面的地址完整地复制到浏览器：",
    "Shut down this Jupyter server (%s/[%s])? ": "要退出吗？请再按一次 Ctrl+C，或输入 %s 并回车；输入 %s 或等 5 秒则继续运行：",
    "Shutdown confirmed": "正在退出",
    "received signal %s, stopping": "收到信号 %s，正在退出",
    "No web browser found: %r.": "没有找到浏览器（%r），请自己打开下面的地址。",
}  # fmt: skip


def translated(english: str) -> str:
    return tr(english, CHINESE.get(english, english))


@contextmanager
def translating(library: ModuleType, gettext: str) -> Iterator[None]:
    """Temporarily replace the gettext function of a library that has no Chinese of its own."""
    original = getattr(library, gettext, None)
    setattr(library, gettext, translated)
    try:
        yield
    finally:
        setattr(library, gettext, original)
