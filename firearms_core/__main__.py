"""`python -m firearms_core` is the `firearms` command."""

from .cli import main

if __name__ == "__main__":
    raise SystemExit(main())
