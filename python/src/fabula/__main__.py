"""The `fabula` command, for those who installed it with pip."""

import os
import signal
import subprocess
import sys

from fabula._binary import cannot_run, find_binary


def main() -> None:
    command = [find_binary(), *sys.argv[1:]]
    try:
        if os.name == "nt":  # where exec would return to the prompt at once
            signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is the binary's to handle
            sys.exit(subprocess.call(command))
        os.execvp(command[0], command)
    except OSError as error:
        sys.exit(f"fabula: {cannot_run(command[0], error)}")


if __name__ == "__main__":
    main()
