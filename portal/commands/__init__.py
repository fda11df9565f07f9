"""Commands that need no database, and so start without Django.

A module here is the command of its name. It has a docstring, `add_arguments(parser)`, and `run(args)`, which
returns the exit status.
"""
