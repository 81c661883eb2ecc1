"""python3 -m tools.stack.generator FOLDER --board NAME ...: the long run. See docs/stack.md."""
import argparse
import collections
import itertools
import shutil
import sys
from pathlib import Path

from .trial import run_trial


def main() -> int:
    parser = argparse.ArgumentParser(description="Check `hinoki stack` against generated programs.")
    parser.add_argument("folder", type=Path, help="for the builds, and each program that fails")
    parser.add_argument("--board", action="append", required=True, help="may repeat")
    parser.add_argument("--profile", action="append", help="may repeat (default: all)")
    parser.add_argument("--first", type=int, default=1, help="the first seed")
    parser.add_argument("--programs", type=int, default=1, help="for each board and profile")
    parser.add_argument("--cases", type=int, default=100, help="in each program")
    options = parser.parse_args()

    total: collections.Counter[str] = collections.Counter()
    seeds = range(options.first, options.first + options.programs)
    profiles = options.profile or ["debug", "release", "size"]
    for number, board, profile in itertools.product(seeds, options.board, profiles):
        seed = f"{board}-{profile}-{number}"
        folder = options.folder / profile
        outcome = run_trial(folder, board, profile, seed, options.cases)
        reasons = [f"{count} unknown: {reason}" for reason, count in outcome.unknowns.most_common(3)]
        print(f"{seed} {outcome.flags}", dict(outcome.counts), *reasons, *outcome.failures,
              sep="\n  ", flush=True)
        total.update(outcome.counts, failures=len(outcome.failures))
        if outcome.failures:
            shutil.copytree(folder, options.folder / seed, dirs_exist_ok=True,
                            ignore=shutil.ignore_patterns("build"))
    print("In all:", dict(total))
    return 1 if total["failures"] else 0


sys.exit(main())
