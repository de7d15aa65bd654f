"""The `plainly` command."""

import signal
import sys

from . import _native


def main() -> None:
    # Python would only note an interrupt, and act on it after the command has ended.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(_native.command(["plainly", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
