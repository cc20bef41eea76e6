"""`carnet`: sends hooks straight to their engine, and the rest to the command line."""

from __future__ import annotations

import sys


def main() -> None:
    if sys.argv[1:2] == ["hook"] and "--help" not in sys.argv:
        from carnet.hook.entry import run

        run(sys.argv[2:])
    from carnet.cli.main import carnet

    carnet(prog_name="carnet")


if __name__ == "__main__":
    main()
