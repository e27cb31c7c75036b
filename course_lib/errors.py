"""The error that the command line shows as a message instead of a traceback."""


class CourseError(Exception):
    """Something the user can mend; the message says what and how."""
