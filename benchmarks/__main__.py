"""`python -m benchmarks [ROW ...] [--rounds N]`"""

import argparse
import os
import platform

from benchmarks import authoring, callouts, commands, dice, importer, lab, pages, play, search, sheet, what_if, worker
from benchmarks.stage import Stage

ROWS = {
    "return": pages.return_visit,
    "first": pages.first_visit,
    "link": pages.link,
    "keystroke": pages.keystroke,
    "tap": play.tap,
    "sheet": sheet.keys,
    "search": search.keys,
    "odds": worker.odds,
    "risk": worker.risk,
    "what-if": what_if.row,
    "lab": lab.row,
    "icepool": dice.row,
    "shift": pages.shift,
    "room": pages.room,
    "callouts": callouts.row,
    "serve": authoring.serve,
    "check": authoring.check,
    "plain": authoring.plain,
    "heap": worker.heap,
    "scale": worker.scale,
    "import": importer.row,
    "build": authoring.build,
    "command": commands.start,
    "batch": commands.batch,
    "call": commands.call,
    "sweep": commands.sweep,
}


def main() -> None:
    """Print each figure beside its target."""
    parser = argparse.ArgumentParser(prog="./site_build.sh bench", description=main.__doc__)
    parser.add_argument("rows", nargs="*", choices=list(ROWS), metavar="ROW", help=f"{', '.join(ROWS)}; default all")
    parser.add_argument("--rounds", type=int, default=5, help="default 5")
    args = parser.parse_args()
    if args.rounds < 1:
        parser.error("--rounds must be at least 1")
    with Stage(args.rounds) as stage:
        print(f"{os.cpu_count()} cores, {platform.machine()}, {args.rounds} rounds")
        for row in args.rows or ROWS:
            for figure in ROWS[row](stage):
                print(figure, flush=True)


if __name__ == "__main__":
    main()
