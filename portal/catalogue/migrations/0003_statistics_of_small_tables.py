"""Have PostgreSQL count the rows of small tables again as soon as they grow.

It waits for 50 changes by default. Told that there is one file or collection, it repeats a whole query for each.
"""

from typing import Any

from django.db import migrations


def analyse_early(apps: Any, schema_editor: Any) -> None:
    if schema_editor.connection.vendor == "postgresql":
        for table in ("collection", "source", "upload"):
            schema_editor.execute(f"ALTER TABLE catalogue_{table} SET (autovacuum_analyze_threshold = 0)")


class Migration(migrations.Migration):
    dependencies = [("catalogue", "0002_set_aside")]

    operations = [migrations.RunPython(analyse_early, migrations.RunPython.noop)]
