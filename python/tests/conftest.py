import os
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

import pytest

import fabula

FIRST_LINE = '{"locationId":"1","text":"","choices":[{"id":"1","text":""}],"panel":[],"lockedChoices":[]}'


@pytest.fixture
def env() -> Iterator[fabula.QMEnv]:
    with fabula.QMEnv("demo", seed="s", date="2026-01-01") as env:
        yield env


@pytest.fixture
def fake_bridge(tmp_path: Path) -> Callable[[str], Path]:
    """Make a stand-in for the binary from shell commands. `greet` prints a first observation."""
    if sys.platform == "win32":
        pytest.skip("needs a POSIX shell")

    def write(script: str) -> Path:
        path = tmp_path / "bridge"
        path.write_text(f"#!/bin/sh\ngreet() {{ echo '{FIRST_LINE}'; }}\n{script}\n")
        os.chmod(path, 0o755)
        return path

    return write
