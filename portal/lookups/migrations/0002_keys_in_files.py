from django.db import migrations

from portal.lookups.keys import keep_key


def move_keys_to_files(apps, schema_editor):
    for service in apps.get_model("lookups", "Service").objects.exclude(key_file=""):
        service.key_file = keep_key(service.key_file)
        service.save(update_fields=["key_file"])


class Migration(migrations.Migration):
    dependencies = [("lookups", "0001_initial")]

    operations = [
        migrations.RenameField("service", "key", "key_file"),
        # Only `restore` goes back, and it drops the table.
        migrations.RunPython(move_keys_to_files, migrations.RunPython.noop),
    ]
