from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.contrib.auth.password_validation import validate_password
from django.utils.translation import gettext_lazy as _

from portal.accounts.roles import Role


class AccountForm(forms.ModelForm):
    role = forms.TypedChoiceField(
        label=_("Role"),
        choices=Role.choices[1:],
        coerce=int,
        widget=forms.RadioSelect,
        help_text=_("A reader reports mistakes, a librarian adds and corrects, an administrator manages accounts too."),
    )
    new_password = forms.CharField(
        label=_("Password"), strip=False, widget=forms.PasswordInput({"autocomplete": "new-password"})
    )

    class Meta:
        model = User
        fields = ["username", "role", "new_password", "is_active"]
        labels = {"is_active": _("May sign in")}
        help_texts = {"is_active": "", "username": ""}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""
        self.initial["role"] = Role.of(self.instance).value
        if self.instance.pk:
            self.fields["new_password"].required = False
            self.fields["new_password"].help_text = _("Leave it empty to keep the present one.")

    def clean_username(self) -> str:
        name = User.normalize_username(self.cleaned_data["username"])
        if User.objects.filter(username__iexact=name).exclude(id=self.instance.pk).exists():
            raise forms.ValidationError(_("There is an account with this name."))
        return name

    def clean_new_password(self) -> str:
        if password := self.cleaned_data["new_password"]:
            validate_password(password, User(username=self.cleaned_data.get("username", "")))
        return password

    def clean(self) -> None:
        stays = self.cleaned_data.get("role") == Role.ADMINISTRATOR and self.cleaned_data.get("is_active")
        others = User.objects.filter(is_superuser=True, is_active=True).exclude(id=self.instance.pk)
        if not stays and not others.exists():
            raise forms.ValidationError(_("This is the only administrator. Appoint another one first."))

    def save(self, commit: bool = True) -> User:
        role = self.cleaned_data["role"]
        self.instance.is_staff, self.instance.is_superuser = role >= Role.LIBRARIAN, role == Role.ADMINISTRATOR
        if password := self.cleaned_data["new_password"]:
            self.instance.set_password(password)
        return super().save(commit)
