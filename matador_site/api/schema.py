"""Teaches drf-spectacular our conventions, so that the schema says exactly what is served."""

import inspect
from typing import Any

import msgspec
from drf_spectacular.extensions import OpenApiSerializerExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.plumbing import ComponentIdentity, ResolvedComponent
from drf_spectacular.utils import Direction
from rest_framework.permissions import SAFE_METHODS, AllowAny, IsAuthenticated

from conventions import refusals
from conventions.api.errors import ErrorResponse
from conventions.api.fields import Body
from conventions.refusals import Refusal
from players.refusals import WrongToken

REFERENCE = "#/components/schemas/{name}"


class RouteSchema(AutoSchema):
    def get_description(self) -> str:  # type: ignore[override]
        return inspect.cleandoc(getattr(self.view, self.method.lower()).__doc__ or "")

    def get_auth(self) -> list[Any]:
        return [{"bearer": []}] if self._needs_token() else [{"bearer": []}, {}]

    def _needs_token(self) -> bool:
        permissions = self.view.permission_classes
        writes = self.method not in SAFE_METHODS
        return IsAuthenticated in permissions or (writes and AllowAny not in permissions)

    def _resolve_path_parameters(self, variables: Any) -> Any:
        return _tidy(super()._resolve_path_parameters(variables))

    def _map_basic_serializer(self, serializer: Any, direction: Direction) -> Any:
        schema = super()._map_basic_serializer(serializer, direction)
        schema.pop("description", None)
        if own_description := type(serializer).__doc__:
            schema["description"] = inspect.cleandoc(own_description)
        return {**schema, "additionalProperties": False} if isinstance(serializer, Body) else schema

    def _map_serializer_field(
        self, field: Any, direction: Direction, bypass_extensions: bool = False
    ) -> Any:
        schema = super()._map_serializer_field(field, direction, bypass_extensions)
        if schema and "enum" in schema:
            schema.pop("x-spec-enum-id", None)
            schema["description"] = str(field.help_text or "")
        if schema and "items" in schema:
            limits = {"minItems": field.min_length, "maxItems": field.max_length}
            schema.update({name: limit for name, limit in limits.items() if limit is not None})
        return {key: value for key, value in (schema or {}).items() if value != ""}

    def _get_response_bodies(self, direction: Direction = "response") -> Any:
        responses = super()._get_response_bodies(direction)
        for refusal in self._common_refusals():
            status = str(refusal.status)
            if status not in responses:
                responses[status] = self._get_response_for_code(ErrorResponse, status)
                responses[status]["description"] = ""
            response = responses[status]
            if f"`{refusal.code}`" not in response["description"]:
                response["description"] = f"{response['description']}, `{refusal.code}`".strip(", ")
            if refusal.status in (429, 503):
                seconds = {"required": True, "schema": {"type": "integer"}}
                response["headers"] = {"Retry-After": seconds}
        for response in responses.values():
            response["description"] = response["description"] or "Done."
        return dict(sorted(responses.items()))

    def _common_refusals(self) -> list[type[Refusal]]:
        common: list[type[Refusal]] = [refusals.Invalid, WrongToken]
        common += [refusals.ServerFault, refusals.DatabaseAway]
        if self._needs_token():
            common.append(refusals.Unauthenticated)
        if "{" in self.path:
            common.append(refusals.NotFound)
        if self.method not in SAFE_METHODS:
            common += [refusals.Unreadable, refusals.BodyTooSlow, refusals.BodyTooLarge]
            common += [refusals.NotJson, refusals.Throttled]
        return common


class StructSchema(OpenApiSerializerExtension):
    target_class = msgspec.Struct
    match_subclasses = True

    def get_name(self, auto_schema: AutoSchema, direction: Direction) -> str:
        return str(self.target.__name__)

    def get_identity(self, auto_schema: AutoSchema, direction: Direction) -> ComponentIdentity:
        return ComponentIdentity(self.target.__name__)

    def map_serializer(self, auto_schema: AutoSchema, direction: Direction) -> dict[str, Any]:
        components = _tidy(msgspec.json.schema_components([self.target], ref_template=REFERENCE)[1])
        own: dict[str, Any] = components.pop(self.target.__name__)
        for name, schema in components.items():
            component = ResolvedComponent(
                name, ResolvedComponent.SCHEMA, schema, object=ComponentIdentity(name)
            )
            auto_schema.registry.register_on_missing(component)
        return own


def _tidy(node: Any) -> Any:
    """Ids are opaque, an answer always has all its fields, and generators want typed enums."""
    if isinstance(node, list):
        return [_tidy(item) for item in node]
    if not isinstance(node, dict):
        return node
    tidy = {
        key: _tidy(value) for key, value in node.items() if key != "default" and value != "uuid"
    }
    if "properties" in tidy:
        tidy["required"] = list(tidy["properties"])
    if "enum" in tidy:
        tidy.setdefault("type", "string")
    if "discriminator" in tidy:
        tidy["oneOf"] = tidy.pop("anyOf")
    return tidy
