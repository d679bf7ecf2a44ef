"""Where the fabula binary is."""

import os
from pathlib import Path

StrPath = str | os.PathLike[str]


def find_binary(given: StrPath | None = None) -> str:
    """Return the binary that was given, or else $FABULA_BINARY, or else the bundled one."""
    bundled = Path(__file__).with_name("bin") / ("fabula.exe" if os.name == "nt" else "fabula")
    return os.fspath(given or os.environ.get("FABULA_BINARY") or bundled)


def cannot_run(binary: str, error: OSError) -> str:
    return f"Cannot run {binary}: {error.strerror}. Set FABULA_BINARY to a fabula binary, or install a wheel."
