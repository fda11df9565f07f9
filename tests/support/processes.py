"""Watching other processes, any of which may end at any moment."""

import psutil


def children_of(pid, running):
    """The children whose command line has this text."""
    listed = psutil.process_iter(["ppid", "cmdline"])
    return [child for child in listed if child.info["ppid"] == pid and running in " ".join(child.info["cmdline"] or [])]


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
