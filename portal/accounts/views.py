from axes.utils import reset as lift_lockout
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.forms import PasswordChangeForm
from django.contrib.auth.models import User
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters

from portal.accounts.forms import AccountForm
from portal.accounts.roles import Role, SignedInRequest, administrator_required, reader_required
from portal.locks import lock

PER_PAGE = 100


@reader_required
@sensitive_post_parameters()
def own_account(request: SignedInRequest) -> HttpResponse:
    form = PasswordChangeForm(request.user, request.POST or None, label_suffix="")
    if form.is_valid():
        update_session_auth_hash(request, form.save())
        messages.success(request, _("Your password is changed."))
        return redirect("own-account")
    return render(request, "accounts/own.html", {"form": form, "role": Role.of(request.user).label})


@administrator_required
def accounts(request: SignedInRequest) -> HttpResponse:
    users = User.objects.order_by("-is_active", "-is_superuser", "-is_staff", "username")
    page = Paginator(users, PER_PAGE).get_page(request.GET.get("page"))
    rows = [(account, Role.of(account).label) for account in page]
    return render(request, "accounts/list.html", {"page": page, "rows": rows})


@administrator_required
@sensitive_post_parameters()
def account(request: SignedInRequest, id: int | None = None) -> HttpResponse:
    with lock("accounts"):  # or two administrators could each demote the other
        edited = User() if id is None else get_object_or_404(User, id=id)
        name = edited.username
        form = AccountForm(request.POST or None, instance=edited)
        if not form.is_valid():
            return render(request, "accounts/edit.html", {"form": form, "name": name})
        form.save()
    lift_lockout(username=edited.username)
    if edited == request.user:
        update_session_auth_hash(request, edited)
    messages.success(request, _("The account “%(name)s” is saved.") % {"name": edited.username})
    return redirect("home" if edited == request.user and not edited.is_superuser else "accounts")
