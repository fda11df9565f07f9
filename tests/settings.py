"""The real settings, in a folder that is thrown away. The environment still chooses the stack."""

import os
import secrets
import tempfile

_home = tempfile.TemporaryDirectory(prefix="citarium-tests-")
os.environ["CITARIUM_HOME"] = _home.name

from portal.settings import *  # noqa: E402, F403
from portal.settings import DATABASES  # noqa: E402

if "postgresql" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"]["TEST"] = {"NAME": f"test_{secrets.token_hex(4)}"}

CELERY_TASK_ALWAYS_EAGER = CELERY_TASK_EAGER_PROPAGATES = True
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # or each test's client would list every static file
