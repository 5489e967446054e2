"""A hash of what happens in a fixed set of games. Run alone, it checks that another build plays the same games:

    bench/signature.py build/sandtable wine build/windows/sandtable.exe
"""

import argparse
import hashlib
import json
import os
import subprocess
import tempfile
from pathlib import Path

from battles import SCENARIOS, write_battle

# Named here, so that a new variant does not change the signature.
VARIANTS = ("card_order", "commander", "cover", "duck", "fire_back", "friend_routs", "leader", "reload")


def signature_of(program: list[str], scratch: Path, engine: str | None = None) -> str:
    """Of the counts in shards, which do not change with the rows and intervals that reports make of them."""
    runs = [[name] for name in ("bridge_ambush", "generals", "opening_duel", "three_banners")]
    runs += [["bridge_ambush", "--with", name] for name in VARIANTS]
    runs += [[write_battle(scratch, 2, 7)]]  # more figures than fit one machine word
    options = ["--trials", "2003", "--seed", "1", "--quiet", "--shard", "1/1", "--out", "-"]
    options += ["--engine", engine] if engine else []
    digest = hashlib.sha256()
    for rules in runs:
        command = [*program, "run", *rules, *options]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False,
                              env={**os.environ, "SANDTABLE_SCENARIOS": str(SCENARIOS)})
        # Asking for an engine that the build lacks is only a warning, and would leave that engine untested.
        if done.returncode != 0 or "machine code cannot" in done.stderr:
            raise SystemExit(f"{' '.join(command)} failed:\n{done.stderr}")
        tallies = json.loads(done.stdout.splitlines()[2])
        digest.update(json.dumps([tallies[key] for key in ("games", "rows", "products")]).encode())
    return f"{digest.hexdigest()[:16]}, over {len(runs)} runs"


def main() -> None:
    parser = argparse.ArgumentParser(description="Fails unless two builds give the same signature.")
    parser.add_argument("--engine", action="append", help="an engine of the other build (default: its usual one)")
    parser.add_argument("reference", help="the program for this system")
    parser.add_argument("other", nargs=argparse.REMAINDER, help="the command that starts the other build")
    arguments = parser.parse_args()
    if not arguments.other:
        parser.error("name the other build")
    with tempfile.TemporaryDirectory() as scratch:
        expected = signature_of([arguments.reference], Path(scratch))
        for engine in arguments.engine or [None]:
            found = signature_of(arguments.other, Path(scratch), engine)
            print(f"signature of {arguments.other[-1]}, {engine or 'usual'} engine: {found}")
            if found != expected:
                raise SystemExit(f"but that of {arguments.reference} is {expected}")


if __name__ == "__main__":
    main()
