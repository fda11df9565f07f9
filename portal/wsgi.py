import gc
import os
from importlib import import_module

from django.conf import settings
from django.core.wsgi import get_wsgi_application

from portal.tuning import tune_process

tune_process()
os.environ.setdefault("DJANGO_SETTINGS_MODULE", "portal.settings")
application = get_wsgi_application()

# Loaded before the web processes fork, the code is shared, and frozen it never holds up a page for the collector.
import_module(settings.ROOT_URLCONF)
gc.freeze()
