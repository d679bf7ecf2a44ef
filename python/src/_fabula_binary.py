"""Where the fabula binary is, and the `fabula` command that runs it.

It stands outside the package, so that the command does not wait for Gymnasium to be imported.
"""

import os
import signal
import subprocess
import sys
from pathlib import Path

StrPath = str | os.PathLike[str]


def find_binary(given: StrPath | None = None) -> str:
    """Return the binary that was given, or else $FABULA_BINARY, or else the bundled one."""
    bundled = Path(__file__).with_name("fabula") / "bin" / ("fabula.exe" if os.name == "nt" else "fabula")
    return os.fspath(given or os.environ.get("FABULA_BINARY") or bundled)


def cannot_run(binary: str, error: OSError) -> str:
    return f"Cannot run {binary}: {error.strerror}. Set FABULA_BINARY to a fabula binary, or install a wheel."


def main() -> None:
    command = [find_binary(), *sys.argv[1:]]
    try:
        if os.name == "nt":  # where exec would return to the prompt at once
            signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is the binary's to handle
            sys.exit(subprocess.call(command))
        os.execvp(command[0], command)
    except OSError as error:
        sys.exit(f"fabula: {cannot_run(command[0], error)}")
