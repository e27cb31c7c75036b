"""The files in a folder or a zip, zips inside them included. Nothing is unpacked to disk."""

import io
import os
import re
import time
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from course_lib.errors import CourseError
from course_lib.language import tr
from course_lib.tables.sources import decode

MAX_FILE_MEGABYTES = 200
MAX_GIGABYTES = 10
MAX_FILES = 50_000
MAX_ZIP_DEPTH = 2  # a zip for each student, inside the zip of the class
JUNK_FILES = re.compile(
    r"(^|/)(__MACOSX|\.ipynb_checkpoints|__pycache__|\.git|\.DS_Store|Thumbs\.db|desktop\.ini|\._[^/]*)(/|$)"
)
UTF8_FLAG = 0x800
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


class File(NamedTuple):
    path: PurePosixPath  # relative to the folder or zip of submissions
    size: int
    saved: float
    load: Callable[[], bytes]

    @property
    def is_notebook(self) -> bool:
        return bool(
            re.search(r"\.ipynb\b(?!\.(pdf|html|zip|docx)$)", self.path.name, re.IGNORECASE)
        )

    def read(self) -> bytes:
        if self.size > MAX_FILE_MEGABYTES * 10**6:
            raise CourseError(
                tr(
                    f"it is over {MAX_FILE_MEGABYTES} MB",
                    f"文件超过了 {MAX_FILE_MEGABYTES} MB",
                )
            )
        try:
            return self.load()
        except ZIP_ERRORS as error:
            raise CourseError(
                tr(f"it cannot be opened ({error})", f"文件打不开（{error}）")
            ) from None


def list_files(source: Path, without: Path, notes: list[str]) -> list[File]:
    """`without` is our own output, which may lie in the same folder."""
    if source.is_dir():
        paths = (
            path
            for path in sorted(source.rglob("*"))
            if path.is_file() and not path.is_relative_to(without)
        )
        # A link could lead to any of the instructor's files.
        files = [on_disk(path, source) for path in paths if path.resolve().is_relative_to(source)]
    elif source.is_file() and on_disk(source, source.parent).is_notebook:
        files = [on_disk(source, source.parent)]
    elif zipfile.is_zipfile(source):
        try:
            files = members(partial(zipfile.ZipFile, source), PurePosixPath(), keep_open=True)
        except zipfile.BadZipFile:
            raise CourseError(
                tr(f"{source} is damaged. Download it again.", f"{source} 已损坏，请重新下载。")
            ) from None
    else:
        raise CourseError(
            tr(
                f"{source} is not a folder or a zip. Unpack a .rar or .7z first.",
                f"{source} 不是文件夹，也不是 zip 压缩包。.rar 或 .7z 请先解压。",
            )
        )
    return list(with_inner_zips(files, MAX_ZIP_DEPTH, notes))


def on_disk(path: Path, top: Path) -> File:
    status = path.stat()
    return File(
        PurePosixPath(*map(decoded_name, path.relative_to(top).parts)),
        status.st_size,
        status.st_mtime,
        path.read_bytes,
    )


def decoded_name(name: str) -> str:
    """Unpacked on Linux, a zip from Chinese Windows leaves names that are not UTF-8."""
    has_raw_bytes = re.search("[\ud800-\udfff]", name)
    return os.fsencode(name).decode("gb18030", "replace") if has_raw_bytes else name


def with_inner_zips(files: list[File], depth: int, notes: list[str]) -> Iterator[File]:
    for file in files:
        if JUNK_FILES.search(str(file.path)):
            continue
        if depth and file.path.suffix.lower() == ".zip":
            try:
                inner = members(
                    partial(open_inner_zip, file), file.path.with_suffix(""), keep_open=False
                )
                yield from with_inner_zips(inner, depth - 1, notes)
                continue
            except (CourseError, *ZIP_ERRORS) as error:  # one student's zip must not stop the class
                notes.append(f"{file.path}: {error}")
        yield file


def open_inner_zip(file: File) -> zipfile.ZipFile:
    return zipfile.ZipFile(io.BytesIO(file.read()))


def members(
    open_zip: Callable[[], zipfile.ZipFile], top: PurePosixPath, keep_open: bool
) -> list[File]:
    """An inner zip is opened anew for each read, or they would all stay in memory."""
    archive = open_zip()
    entries = [entry for entry in archive.infolist() if not entry.is_dir()]
    if len(entries) > MAX_FILES or sum(entry.file_size for entry in entries) > MAX_GIGABYTES * 1e9:
        raise CourseError(
            tr(
                "The zip is refused: "
                f"it holds over {MAX_GIGABYTES} GB, or over {MAX_FILES:,} files.",
                f"拒绝处理这个压缩包：解压后超过 {MAX_GIGABYTES} GB，"
                f"或者文件多于 {MAX_FILES:,} 个。",
            )
        )
    reopen = (lambda kept=archive: kept) if keep_open else open_zip

    def load(entry: zipfile.ZipInfo) -> bytes:
        with reopen().open(entry) as file:
            return file.read(entry.file_size)  # never more than its stated size

    return [
        File(
            top / safe_member_path(name),
            entry.file_size,
            time.mktime((*entry.date_time, 0, 0, -1)),
            partial(load, entry),
        )
        for entry, name in zip(entries, names_of(entries), strict=True)
    ]


def names_of(entries: list[zipfile.ZipInfo]) -> list[str]:
    """Without its flag for UTF-8, a name may be in any encoding, and Python takes it for cp437."""
    bare = [entry.orig_filename for entry in entries if not entry.flag_bits & UTF8_FLAG]
    raw = "\n".join(name.replace("\n", " ") for name in bare).encode("cp437")
    decoded = {}
    with suppress(CourseError):  # then Python's cp437 reading is kept
        decoded = dict(
            zip(bare, decode(raw, None, [], ["utf_8", "gb18030"]).split("\n"), strict=False)
        )
    return [decoded.get(entry.orig_filename, entry.orig_filename) for entry in entries]


def safe_member_path(name: str) -> PurePosixPath:
    path = PurePosixPath(name.replace("\\", "/"))
    if path.is_absolute() or ".." in path.parts or re.match("[A-Za-z]:", name):
        raise CourseError(
            tr(
                f"The zip is refused: {name!r} would lie outside its folder.",
                f"拒绝处理这个压缩包：其中的 {name!r} 指向了文件夹之外。",
            )
        )
    return path
