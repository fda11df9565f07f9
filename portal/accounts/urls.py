from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path

from portal.accounts import views
from portal.accounts.first_administrator import set_up

urlpatterns = [
    path("sign-in/", LoginView.as_view(template_name="accounts/sign_in.html"), name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("setup/<str:token>/", set_up, name="set-up"),
    path("account/", views.own_account, name="own-account"),
    path("accounts/", views.accounts, name="accounts"),
    path("accounts/new/", views.account, name="new-account"),
    path("accounts/<int:id>/", views.account, name="account"),
]
