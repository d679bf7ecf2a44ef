"""`python -m fabula` is the `fabula` command."""

from _fabula_binary import main

if __name__ == "__main__":
    main()
