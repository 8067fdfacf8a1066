"""The `firearms` command starts here."""

import io
import os
import sys
from collections.abc import Sequence

from ..errors import InputError
from .arguments import parse
from .commands import COMMANDS

BAD_INPUT = 2
INTERRUPTED = 130
PIPE_CLOSED = 141


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        request = parse(sys.argv[1:] if argv is None else argv, COMMANDS)
        return _send(request if isinstance(request, str) else request.command.run(request))
    except InputError as fault:
        print(f"firearms: {fault}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED


def _send(output: str | bytes) -> int:
    if sys.stdout is None:
        return PIPE_CLOSED
    try:
        if isinstance(output, bytes):
            sys.stdout.buffer.write(output)
        else:
            print(output.rstrip("\n"))
        sys.stdout.flush()
    except OSError as fault:
        # Python flushes again as it exits, and would complain then.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(fault, BrokenPipeError):
            return PIPE_CLOSED
        print(f"firearms: cannot write the output: {fault.strerror}.", file=sys.stderr)
        return 1
    return 0
