"""The API's own pages: its reference, and a user's tokens."""

from collections.abc import Iterator
from typing import Any

from django.forms import modelform_factory
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from portal.accounts.roles import SignedInRequest, reader_required
from portal.api.application import api
from portal.api.models import Token

Json = dict[str, Any]
TokenForm = modelform_factory(Token, fields=["name"])


def reference(request: HttpRequest) -> HttpResponse:
    schema = api.get_openapi_schema()
    routes = [
        operation | {"method": method.upper(), "path": path, "inputs": list(_inputs(operation, schema))}
        for path, methods in schema["paths"].items()
        for method, operation in methods.items()
    ]
    tags = list(dict.fromkeys(route["tags"][0] for route in routes))
    routes.sort(key=lambda route: tags.index(route["tags"][0]))
    return render(request, "api/reference.html", {"routes": routes, "site": request.build_absolute_uri("/")})


def _inputs(operation: Json, schema: Json) -> Iterator[Json]:
    for parameter in operation["parameters"]:
        yield parameter | {"type": _type(parameter["schema"])}
    for media in operation.get("requestBody", {}).get("content", {}).values():
        body = schema["components"]["schemas"].get(media["schema"].get("$ref", "").rpartition("/")[2], media["schema"])
        for name, field in body["properties"].items():
            yield field | {
                "name": name,
                "in": "body",
                "required": name in body.get("required", ()),
                "type": _type(field),
            }


def _type(field: Json) -> str:
    if "anyOf" in field:
        return _type(field["anyOf"][0])
    if "items" in field:
        return f"[{_type(field['items'])}]"
    return " | ".join(field.get("enum", [])) or field.get("format") or field.get("type", "string")


@reader_required
@never_cache
def tokens(request: SignedInRequest) -> HttpResponse:
    form, secret = TokenForm(request.POST or None), ""
    if form.is_valid():
        form, secret = TokenForm(), Token.issue(request.user, form.cleaned_data["name"])
    listed = Token.objects.filter(user=request.user).order_by("-id")
    return render(request, "api/tokens.html", {"form": form, "secret": secret, "tokens": listed})


@reader_required
@require_POST
def revoke(request: SignedInRequest, id: int) -> HttpResponse:
    Token.objects.filter(user=request.user, id=id).delete()
    return redirect("tokens")
