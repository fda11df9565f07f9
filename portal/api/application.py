"""The API as a whole: its routes, its errors and its OpenAPI description."""

from functools import partial
from importlib.metadata import version
from typing import Any

from django.http import HttpRequest, HttpResponse
from ninja import NinjaAPI
from ninja.errors import ValidationError
from ninja.openapi.schema import OpenAPISchema

from portal.api.routes import corrections, reports, search, uploads, works
from portal.api.schemas import Problem
from portal.desk.errors import Conflict, Refusal
from portal.index.interface import IndexUnavailable
from portal.ingest.collections import UnusableName

OPEN_TO_ANYONE = (works.router, search.router, reports.router)


class Api(NinjaAPI):
    def get_openapi_operation_id(self, operation: Any) -> str:
        return operation.view_func.__name__

    def get_openapi_schema(self, **options: Any) -> OpenAPISchema:
        """Adds what ninja cannot tell: the errors, and where a token is optional."""
        schema = super().get_openapi_schema(**options)
        schema["components"]["schemas"]["Problem"] = Problem.json_schema()
        problem = {"application/json": {"schema": {"$ref": "#/components/schemas/Problem"}}}
        for operation in (operation for methods in schema["paths"].values() for operation in methods.values()):
            operation["responses"]["4XX"] = {"description": "Refused; `detail` says why", "content": problem}
            operation["responses"][503] = {"description": "The index is unavailable", "content": problem}
            if any(operation["tags"] == router.tags for router in OPEN_TO_ANYONE):
                operation["security"].append({})
        return schema


api = Api(
    title="Citarium",
    version=version("citarium"),
    urls_namespace="api",
    docs_url=None,  # Swagger UI needs inline scripts; portal.api.views renders the same description
)
for router in (*OPEN_TO_ANYONE, uploads.router, corrections.router):
    api.add_router("", router)


def _refuse(request: HttpRequest, error: Any, status: int, detail: str = "") -> HttpResponse:
    return api.create_response(request, {"detail": detail or str(error)}, status=status)


@api.exception_handler(ValidationError)
def _invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
    causes = (f"{'.'.join(map(str, cause['loc']))}: {cause['msg']}." for cause in error.errors)
    return _refuse(request, error, 422, " ".join(causes))


api.add_exception_handler(Refusal, partial(_refuse, status=400))
api.add_exception_handler(UnusableName, partial(_refuse, status=400))
api.add_exception_handler(Conflict, partial(_refuse, status=409))
api.add_exception_handler(IndexUnavailable, partial(_refuse, status=503, detail="Search is unavailable just now."))
