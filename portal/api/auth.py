"""Who is calling. Only a token counts, never a browser's session, so no other site can call for a user."""

from django.contrib.auth.models import AnonymousUser, User
from django.http import HttpRequest
from ninja.errors import AuthorizationError
from ninja.security import HttpBearer

from portal.accounts.roles import Role
from portal.api.models import Token


class Bearer(HttpBearer):
    def __init__(self, role: Role) -> None:
        super().__init__()
        self.role = role

    def __call__(self, request: HttpRequest) -> User | AnonymousUser | None:
        if "Authorization" in request.headers or self.role > Role.VISITOR:
            return super().__call__(request)
        request.user = AnonymousUser()
        return request.user

    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        if user := Token.owner(token):
            if Role.of(user) < self.role:
                raise AuthorizationError(message="This token's account may not do that.")
            request.user = user
        return user


anyone, readers, librarians = map(Bearer, (Role.VISITOR, Role.READER, Role.LIBRARIAN))
