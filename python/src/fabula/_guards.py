"""The two guards, as calls to the binary's commands."""

import json
import subprocess
from collections.abc import Mapping
from typing import Any

from _fabula_binary import StrPath, cannot_run, find_binary

_PASSED, _REFUSED, _BAD_INPUT = 0, 1, 2


def reconcile(document: Mapping[str, Any], *, binary: StrPath | None = None) -> dict[str, Any]:
    """Check a plan against a state and its prose, as `fabula reconcile` does.

    The document has "plan", "writerOutput" and "previousState". With "apply": True, the result has
    "nextState" too. Any of its "reconciliationDiagnostics" refuses the page. A document that cannot
    be read raises ValueError.
    """
    return _judge(find_binary(binary), "reconcile", document)


def lint(document: Mapping[str, Any], *, binary: StrPath | None = None) -> dict[str, Any]:
    """Check who holds what, as `fabula lint` does.

    The document has "characters" and a "patch". The result has the "characters" to save, and any of
    its "issues" refuses the scene. A document that cannot be read raises ValueError.
    """
    return _judge(find_binary(binary), "lint", document)


def _judge(binary: str, command: str, document: Mapping[str, Any]) -> dict[str, Any]:
    if not isinstance(document, Mapping):
        raise TypeError(f"the document must be a dict, not {type(document).__name__}")
    try:
        done = subprocess.run(
            [binary, command], input=json.dumps(dict(document)), capture_output=True, encoding="utf-8"
        )
    except OSError as error:
        raise RuntimeError(cannot_run(binary, error)) from error
    if done.returncode in (_PASSED, _REFUSED) and done.stdout:
        return dict(json.loads(done.stdout))
    problem = done.stderr.strip().removeprefix("fabula: standard input: document 1: ")
    raise (ValueError if done.returncode == _BAD_INPUT else RuntimeError)(
        problem or f"fabula {command} ended with status {done.returncode}"
    )
