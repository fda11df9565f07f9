"""Accounts have pages of their own, which know the three roles. The admin's would bypass their checks."""

import django.contrib.auth.admin  # noqa: F401 - registers what is taken away here
from django.contrib import admin
from django.contrib.auth.models import Group, User

admin.site.unregister([Group, User])
