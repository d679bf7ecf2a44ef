"""The two guards, as calls to the binary's commands."""

import json
import subprocess
from collections.abc import Mapping
from typing import Any

from fabula._binary import find_binary

_PASSED, _REFUSED, _BAD_INPUT = 0, 1, 2


def reconcile(document: Mapping[str, Any]) -> dict[str, Any]:
    """Check a plan against a state and its prose, as `fabula reconcile` does.

    A refusal is in the result. A document that cannot be read raises ValueError.
    """
    return _judge("reconcile", document)


def lint(document: Mapping[str, Any]) -> dict[str, Any]:
    """Check who holds what, as `fabula lint` does.

    A refusal is in the result. A document that cannot be read raises ValueError.
    """
    return _judge("lint", document)


def _judge(command: str, document: Mapping[str, Any]) -> dict[str, Any]:
    done = subprocess.run(
        [find_binary(), command], input=json.dumps(dict(document)), capture_output=True, encoding="utf-8"
    )
    if done.returncode in (_PASSED, _REFUSED) and done.stdout:
        return dict(json.loads(done.stdout))
    problem = done.stderr.strip() or f"fabula {command} ended with status {done.returncode}"
    raise (ValueError if done.returncode == _BAD_INPUT else RuntimeError)(problem)
