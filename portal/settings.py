"""Settings. An operator changes them through the environment: see docs/operating.md."""

import os
from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

import dj_database_url

from portal.home import prepare_home, stored_secret

PACKAGE = Path(__file__).resolve().parent
HOME = prepare_home()

DEBUG = False
SECRET_KEY = stored_secret(HOME / "secret-key")

PUBLIC_URL = os.environ.get("CITARIUM_URL", "").rstrip("/")
ALLOWED_HOSTS = ["127.0.0.1", "localhost", "[::1]"]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(urlsplit(PUBLIC_URL).hostname or "")
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
if PUBLIC_URL.startswith("https://"):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

PROXIES = int(os.environ.get("CITARIUM_PROXIES") or 0)
REQUESTS_A_MINUTE = int(os.environ.get("CITARIUM_REQUESTS_A_MINUTE") or 6000)
CACHES = {"default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "OPTIONS": {"MAX_ENTRIES": 10_000}}}

CONTACT_EMAIL = os.environ.get("CITARIUM_CONTACT_EMAIL", "")
PRIVATE_HOSTS = os.environ.get("CITARIUM_PRIVATE_HOSTS", "").replace(",", " ").split()

INSTALLED_APPS = [
    "portal.accounts",
    "portal.api",
    "portal.browse",
    "portal.catalogue",
    "portal.clones",
    "portal.desk",
    "portal.exports",
    "portal.harvest",
    "portal.index",
    "portal.ingest",
    "portal.languages",
    "portal.lookups",
    "portal.oai",
    "portal.operations",
    "portal.reports",
    "portal.search",
    "portal.thesaurus",
    "portal.websites",
    "axes",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "portal.middleware.content_security_policy",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "portal.accounts.allowances.limit_requests",
    "portal.accounts.lockouts.remember_browsers",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "portal.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # The wheel carries the checkout's templates/ inside the package.
        "DIRS": [PACKAGE / "templates" if (PACKAGE / "templates").is_dir() else PACKAGE.parent / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
]
STATIC_URL = "/static/"
STATICFILES_DIRS = [PACKAGE / "static"]
WHITENOISE_USE_FINDERS = True

if database_url := os.environ.get("DATABASE_URL"):
    DATABASES = {"default": dj_database_url.parse(database_url, conn_max_age=600, conn_health_checks=True)}
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": str(HOME / "library.sqlite3"),
            "CONN_MAX_AGE": 600,
            "OPTIONS": {
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA cache_size=-65536",
                # A deferred transaction fails at once, instead of waiting, when it meets another writer.
                "transaction_mode": "IMMEDIATE",
                "timeout": 120,
            },
        }
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

ELASTICSEARCH_URL = os.environ.get("ELASTICSEARCH_URL", "")

EMBEDDED_QUEUE = HOME / "queue.sqlite3"
CELERY_BROKER_URL = os.environ.get("CELERY_BROKER_URL") or f"sqla+sqlite:///{EMBEDDED_QUEUE}"
# Named after the database, so that libraries which share a broker never take each other's tasks.
CELERY_TASK_DEFAULT_QUEUE = f"citarium-{Path(DATABASES['default']['NAME']).stem}"
CELERY_BROKER_TRANSPORT_OPTIONS = {"max_retries": 0}  # an upload does not wait for a broker that is down
CELERY_BROKER_CONNECTION_MAX_RETRIES = None  # but a worker does, however long
if CELERY_BROKER_URL.startswith("redis"):
    # A task whose receipt Redis missed keeps its place in the worker for good, and a few of them leave it deaf.
    CELERY_BROKER_TRANSPORT_OPTIONS["ack_emulation"] = False
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
WORKER_HEARTBEAT = os.environ.get("CITARIUM_WORKER_HEARTBEAT", "")

LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AXES_FAILURE_LIMIT = "portal.accounts.lockouts.failure_limit"
AXES_CLIENT_IP_CALLABLE = "portal.accounts.lockouts.counted_address"
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_LOCKOUT_TEMPLATE = "accounts/locked_out.html"
AXES_RESET_ON_SUCCESS = AXES_ENABLE_RETRY_AFTER_HEADER = AXES_DISABLE_ACCESS_LOG = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = AXES_ENABLE_ADMIN = False

DATA_UPLOAD_MAX_NUMBER_FILES = 1000

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("ru", "Русский")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LOCALE_PATHS = [PACKAGE / "locale"]
TIME_ZONE = os.environ.get("CITARIUM_TIME_ZONE", "UTC")

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {name: {"level": "ERROR"} for name in ("axes", "django", "elastic_transport")},
}
