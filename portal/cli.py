"""The `citarium` command."""

import argparse
import gc
import importlib
import os
import pkgutil
import signal
import sys

from extraction.errors import UnreadableFile
from portal import commands
from portal.streams import print_problem
from portal.tuning import tune_process, yield_to_readers


def run_standalone(name: str, arguments: list[str]) -> int:
    command = importlib.import_module(f"{commands.__name__}.{name}")
    parser = argparse.ArgumentParser(prog=f"citarium {name}", description=command.__doc__)
    command.add_arguments(parser)
    args = parser.parse_args(arguments)
    try:
        return command.run(args)
    except UnreadableFile as error:
        print_problem(getattr(args, "file", parser.prog), error)
        return 1


def load_django() -> dict[str, str]:
    """Set Django up, and return each of its commands with the app that it comes from."""
    import django
    from django.core.management import get_commands

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "portal.settings")
    django.setup()
    return get_commands()


def overview(standalone: set[str], apps: dict[str, str]) -> str:
    from django.core.management import load_command_class

    summaries = {name: importlib.import_module(f"{commands.__name__}.{name}").__doc__ or "" for name in standalone}
    summaries |= {name: load_command_class(app, name).help for name, app in apps.items() if app.startswith("portal.")}
    lines = [f"  {name:<10}{summary.splitlines()[0]}" for name, summary in sorted(summaries.items())]
    footer = "`citarium COMMAND --help` explains one. Django's commands, such as changepassword, work too."
    return "\n".join(["usage: citarium COMMAND ...", "", *lines, "", footer])


def run(name: str, arguments: list[str]) -> int:
    standalone = {module.name for module in pkgutil.iter_modules(commands.__path__)}
    if name in standalone:
        return run_standalone(name, arguments)
    if name != "serve":
        yield_to_readers()
    apps = load_django()
    if name in ("help", "--help", "-h"):
        if arguments:
            return run(arguments[0], ["--help"])
        print(overview(standalone, apps))
        return 0
    if name not in apps:
        print_problem(name, "No such command. `citarium help` lists them.")
        return 2

    from django.core.management import execute_from_command_line

    execute_from_command_line(["citarium", name, *arguments])
    return 0


def main() -> None:
    tune_process()
    name, *arguments = sys.argv[1:] or ["help"]
    try:
        status = run(name, arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        status = 128 + signal.SIGINT
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 128 + signal.SIGPIPE
    gc.freeze()  # or the interpreter spends a fifth of a second looking for garbage on its way out
    sys.exit(status)
