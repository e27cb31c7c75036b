"""The `dimcourse` command. cli.py lists its subcommands; a notebook needs only course_lib."""
