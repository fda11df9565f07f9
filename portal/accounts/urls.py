from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path

from portal.accounts.first_administrator import set_up

urlpatterns = [
    path("sign-in/", LoginView.as_view(template_name="accounts/sign_in.html"), name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("setup/<str:token>/", set_up, name="set-up"),
]
