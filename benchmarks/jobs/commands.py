"""The commands, each timed in a process of its own, start-up included."""

import os
import pkgutil
import resource
import subprocess
import time

import urllib3
from django.core.management import get_commands

from benchmarks.jobs.examples import Examples
from benchmarks.jobs.job import ACTION, PATIENT, READING_THROUGH, REBUILDING, WRITING_OUT, Failed, Job, Timing, jobs
from benchmarks.jobs.processes import MANAGE, serving
from portal import commands
from portal.exports.formats import FORMATS

COMMANDS = [
    *jobs(ACTION, "help", "ingest {document} --collection {collection.name}", "extract {document}"),
    *jobs(ACTION, "parse {references_file}", "keywords {document} --terms {terms_file}"),
    *jobs(ACTION, "clean {table_file} --column title", "export --format bibtex --query {two_words}"),
    *jobs(ACTION, "report works --limit 100", "report authors --limit 100 --format xlsx"),
    *jobs(PATIENT, "serve", "dedupe {records_file}", "similar {records_file}"),
    *jobs(PATIENT, "reread --collection {collection.name}"),
    *jobs(WRITING_OUT, *(f"export --format {format}" for format in FORMATS), "report works", "report authors"),
    *jobs(READING_THROUGH, "verify", "backup {backup_file}", "reindex", "retrain", "thesaurus {terms_file}"),
    *jobs(REBUILDING, "restore {backup_file}", "similar {all_records_file}", "relink"),
]
LEFT_OUT = {
    **dict.fromkeys(["crawl", "harvest", "lookup"], "it fetches from another host"),
    "worker": "it runs until it is stopped",
}
SERVERS = ("DATABASE_URL", "ELASTICSEARCH_URL", "CELERY_BROKER_URL")


def planned_commands() -> tuple[list[Job], dict[str, str | None]]:
    """The jobs, and each command that has none, with the reason if one is known."""
    apps = dict.fromkeys((module.name for module in pkgutil.iter_modules(commands.__path__)), "portal") | get_commands()
    listed = {job.line.split()[0] for job in COMMANDS}
    return COMMANDS, {
        name: LEFT_OUT.get(name) if app.startswith("portal") else "it comes with Django or django-axes"
        for name, app in apps.items()
        if name not in listed
    }


def time_command(job: Job, examples: Examples) -> dict[str, Timing]:
    name, *arguments = map(str, examples.filled(*job.line.split()))
    environment = dict(os.environ)
    if name == "restore":  # into a new embedded library beside the file
        environment = {key: os.environ[key] for key in os.environ.keys() - SERVERS}
        environment["CITARIUM_HOME"] = f"{arguments[0]}.restored"
    wall, cpu = time.perf_counter(), _children_cpu()
    if name == "serve":
        with serving() as site:
            urllib3.request("GET", site, timeout=60)
            wall = time.perf_counter() - wall
    else:
        command = [*MANAGE, name, *arguments]
        done = subprocess.run(command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
        wall = time.perf_counter() - wall
        if done.returncode:
            raise Failed(f"status {done.returncode}: {done.stderr.strip()[-200:]}")
    return {str(job): Timing(1000 * wall, 1000 * (_children_cpu() - cpu))}


def _children_cpu() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime
