"""The error that the command line and a notebook show as a message instead of a traceback."""

import errno

from course_lib.language import Text

REASONS = {
    errno.EACCES: Text("permission denied", "没有权限，或者文件正被其他程序占用"),
    errno.EPERM: Text("permission denied", "没有权限"),
    errno.EROFS: Text("the disk is read-only", "磁盘是只读的"),
    errno.ENOSPC: Text("the disk is full", "磁盘已满"),
    errno.ENOENT: Text("no such file or folder", "找不到这个文件或文件夹"),
    errno.ENOTDIR: Text("a part of the path is a file", "路径中有一段是文件，不是文件夹"),
    errno.EISDIR: Text("it is a folder", "这是文件夹，不是文件"),
    errno.EEXIST: Text("it exists already", "已有同名的文件"),
}


class CourseError(Exception):
    """A problem that the user can fix. The message says what it is, and how."""

    def _render_traceback_(self) -> list[str]:
        """IPython shows these lines in place of a traceback, which would hide the message."""
        return str(self).splitlines()


def reason(error: OSError) -> str:
    """Python gives the system's reasons in English, whatever the system's language."""
    return str(REASONS.get(error.errno or 0) or error.strerror or error)
