"""The `hardnut` command."""

import signal
import sys

from . import _native


def main() -> None:
    # The command installs its own handler for Ctrl-C.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(_native.command(["hardnut", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
