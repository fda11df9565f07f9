from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.contrib.auth.models import User
from django.db.models import F
from django.test import Client

from portal.accounts.roles import Role

PASSWORD = "lichens grow slowly"


def signs_in(name, password, address="/sign-in/"):
    client = Client()
    client.post(address, {"username": name, "password": password})
    return "_auth_user_id" in client.session


def account(name, role, **fields):
    return {"username": name, "role": role.value, "is_active": "on"} | fields


@pytest.mark.parametrize("address", ["/sign-in/", "/admin/login/"])
def test_five_wrong_passwords_lock_an_account_for_a_while(library, address):
    for name in ("anna", "boris"):
        User.objects.create_user(name, password=PASSWORD, is_staff=True)
    for _ in range(5):
        response = Client().post(address, {"username": "anna", "password": "wrong"})
    assert (response.status_code, "Too many attempts" in response.text) == (429, True)
    assert not signs_in("anna", PASSWORD) and not signs_in(" anna ", PASSWORD, address)
    assert signs_in("boris", PASSWORD, address)
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=16))
    assert signs_in("anna", PASSWORD, address)


def test_an_administrator_creates_promotes_unlocks_and_closes_an_account(administrator):
    assert "too short" in administrator.post("/accounts/new/", account("anna", Role.READER, new_password="x")).text
    administrator.post("/accounts/new/", account("anna", Role.READER, new_password=PASSWORD))
    anna = User.objects.get(username="anna")
    assert Role.of(anna) == Role.READER
    assert "There is an account" in administrator.post("/accounts/new/", account("Anna", Role.READER)).text
    assert not any(signs_in("anna", "wrong") for _ in range(5))
    administrator.post(f"/accounts/{anna.id}/", account("anna", Role.LIBRARIAN))
    assert signs_in("anna", PASSWORD, "/admin/login/")
    administrator.post(f"/accounts/{anna.id}/", account("anna", Role.LIBRARIAN, is_active=""))
    assert not signs_in("anna", PASSWORD)


def test_the_only_administrator_cannot_step_down(administrator):
    for change in ({"role": Role.LIBRARIAN.value}, {"is_active": ""}):
        fields = account("administrator", Role.ADMINISTRATOR) | change
        assert "only administrator" in administrator.post(f"/accounts/{administrator.user.id}/", fields).text
    assert User.objects.filter(is_superuser=True, is_active=True).exists()


def test_a_reader_changes_their_own_password_and_stays_signed_in(reader):
    reader.user.set_password("the old one")
    reader.user.save()
    reader.force_login(reader.user)
    reader.post("/account/", {"old_password": "the old one", "new_password1": PASSWORD, "new_password2": PASSWORD})
    assert reader.get("/account/").status_code == 200
    assert signs_in("reader", PASSWORD)
