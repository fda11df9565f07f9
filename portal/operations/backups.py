"""The whole library as one ZIP file, which restores on either stack and in any later release.

It holds manifest.json (the format, and the migrations that its tables are at), a JSON Lines file for each table
(the column names, then a row a line) and the stored files. Indexes are left out: they are rebuilt.
"""

import os
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

import orjson
from django.apps import apps
from django.apps.registry import Apps
from django.conf import settings
from django.core.management.color import no_style
from django.db import connection, models, transaction
from django.db.migrations.executor import MigrationExecutor

from portal.bulk import chunks, insert_rows, refresh_statistics
from portal.catalogue.changes import graph_lock
from portal.catalogue.models import Source
from portal.index.models import Generation
from portal.locks import lock

FORMAT = 1
FOLDERS = ("files", "models")
LEFT_OUT = {"index.generation", "sessions.session"}

Migration = tuple[str, str]


class BackupError(Exception):
    pass


def back_up(target: Path) -> None:
    """Write a backup. The library may be in use, and `target` is replaced only by a whole one."""
    with tempfile.TemporaryDirectory(dir=target.parent) as folder:
        draft = Path(folder) / "backup"
        draft.touch(mode=0o600)
        with ZipFile(draft, "w", ZIP_DEFLATED, compresslevel=1) as archive:
            leaves = MigrationExecutor(connection).loader.graph.leaf_nodes()
            archive.writestr("manifest.json", orjson.dumps({"format": FORMAT, "migrations": leaves}))
            with _snapshot():
                for model in _tables(apps):
                    _dump(model, archive)
            # After the tables: a file is stored before its row, so every row has its file.
            for path in sorted(path for name in FOLDERS for path in (settings.HOME / name).rglob("*")):
                if path.is_file():
                    archive.write(path, path.relative_to(settings.HOME), ZIP_STORED)
        with draft.open("rb") as written:
            os.fsync(written.fileno())
        draft.replace(target)


def restore(backup: Path) -> None:
    """Load a backup into a library that has no files, at the backup's migrations. Migrate afterwards."""
    try:
        with ZipFile(backup) as archive, lock("migrate"), graph_lock():
            migrations = _migrations_of(archive)
            if Source._meta.db_table in connection.introspection.table_names() and Source.objects.exists():
                raise BackupError("This library is not empty. Restore into a new CITARIUM_HOME and database.")
            stored = [name for name in archive.namelist() if name.partition("/")[0] in FOLDERS]
            archive.extractall(settings.HOME, stored)
            _load(_migrate_to(migrations), archive)
            refresh_statistics()
    except (BadZipFile, KeyError, orjson.JSONDecodeError, zlib.error) as error:
        raise BackupError(f"This is not a whole Citarium backup: {error}") from error


@contextmanager
def _snapshot() -> Iterator[None]:
    """One consistent view that blocks no writer. `atomic` would take SQLite's write lock."""
    with connection.cursor() as cursor:
        cursor.execute("BEGIN ISOLATION LEVEL REPEATABLE READ" if connection.vendor == "postgresql" else "BEGIN")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _tables(registry: Apps) -> list[type[models.Model]]:
    listed = registry.get_models(include_auto_created=True)
    return [model for model in listed if not model._meta.proxy and model._meta.label_lower not in LEFT_OUT]


def _dump(model: type[models.Model], archive: ZipFile) -> None:
    columns = [field.attname for field in model._meta.concrete_fields]
    with archive.open(f"tables/{model._meta.label_lower}.jsonl", "w", force_zip64=True) as table:
        table.write(orjson.dumps(columns) + b"\n")
        for rows in chunks(model._base_manager.order_by("pk").values_list(*columns).iterator(200), 200):
            table.write(b"".join(orjson.dumps(row, default=str) + b"\n" for row in rows))


def _migrations_of(archive: ZipFile) -> list[Migration]:
    manifest = orjson.loads(archive.read("manifest.json"))
    migrations = [(app, name) for app, name in manifest["migrations"]]
    if manifest["format"] > FORMAT or not MigrationExecutor(connection).loader.graph.nodes.keys() >= set(migrations):
        raise BackupError("This backup was made by a later Citarium. Upgrade, then restore it.")
    return migrations


def _migrate_to(migrations: list[Migration]) -> Apps:
    """Give the database the backup's tables, and return their models as they then were."""
    executor = MigrationExecutor(connection)
    graph = executor.loader.graph
    wanted = {node for migration in migrations for node in graph.forwards_plan(migration)}
    if later := {app for app, _ in executor.loader.applied_migrations.keys() - wanted}:
        executor.migrate([(app, None) for app in later])
    return MigrationExecutor(connection).migrate(migrations).apps


@transaction.atomic
def _load(registry: Apps, archive: ZipFile) -> None:
    tables = _tables(registry)
    emptied = [model._meta.db_table for model in tables] + ["django_session"]
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), emptied))
    for model in tables:
        with archive.open(f"tables/{model._meta.label_lower}.jsonl") as table:
            columns = orjson.loads(next(table))
            for lines in chunks(table, 500):
                insert_rows(model, columns, map(orjson.loads, lines))
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), tables):
            cursor.execute(statement)
    Generation.objects.update(complete=False)
