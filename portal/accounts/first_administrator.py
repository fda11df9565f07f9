"""The one-time link through which a new library gets its administrator."""

from django.conf import settings
from django.contrib.auth import login
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import User
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare

from portal.home import stored_secret
from portal.locks import lock

TOKEN_FILE = "setup-token"


def setup_token() -> str | None:
    """The link's secret part, for as long as the library has no administrator."""
    if User.objects.filter(is_superuser=True, is_active=True).exists():
        return None
    return stored_secret(settings.HOME / TOKEN_FILE)


def set_up(request: HttpRequest, token: str) -> HttpResponse:
    with lock("setup"):
        expected = setup_token()
        if expected is None or not constant_time_compare(token, expected):
            raise Http404
        administrator = User(is_staff=True, is_superuser=True)
        form: UserCreationForm[User] = UserCreationForm(request.POST or None, instance=administrator)
        for field in form.fields.values():
            field.help_text = ""  # the rules are named when one is broken
        if not form.is_valid():
            return render(request, "accounts/set_up.html", {"form": form})
        user = form.save()
        (settings.HOME / TOKEN_FILE).unlink()
    login(request, user, backend="django.contrib.auth.backends.ModelBackend")
    return redirect("home")
