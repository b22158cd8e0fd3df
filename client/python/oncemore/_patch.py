"""The part of JSON Patch (RFC 6902) that the server uses."""
from typing import Any

from .protocol import PatchOperation, State


def changed(node: Any, steps: list[str], operation: PatchOperation) -> Any:
    """Copies the way to the change, and shares the rest."""
    if not steps:
        return operation["value"]
    copy = node.copy()
    key: Any = steps[0]
    if isinstance(copy, list):
        key = len(copy) if key == "-" else int(key)
    if steps[1:] or operation["op"] == "replace":
        copy[key] = changed(node[key], steps[1:], operation)
    elif operation["op"] == "remove":
        del copy[key]
    elif isinstance(copy, list):
        copy.insert(key, operation["value"])
    else:
        copy[key] = operation["value"]
    return copy


def patched(state: State, patch: list[PatchOperation]) -> State:
    """Leaves `state` as it is, since a caller may still be showing it."""
    for operation in patch:
        steps = [step.replace("~1", "/").replace("~0", "~") for step in operation["path"].split("/")[1:]]
        state = changed(state, steps, operation)
    return state
