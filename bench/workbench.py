"""The workbench in Chromium: how soon it shows a result, and a worker's speed against the native interpreter."""

import json
import os
import shutil
from pathlib import Path

from measuring import Bench, report

ROOT = Path(__file__).resolve().parents[1]
GAMES = 100_000  # the page's own default


def workbench(bench: Bench) -> None:
    page = Path(os.environ.get("SANDTABLE_PAGE", ROOT / "dist" / "sandtable.html")).resolve()
    if not page.exists() or not shutil.which("chromium"):
        print("workbench: left out, since it needs Chromium and the page that packaging/release builds")
        return
    bench.once([str(ROOT / "workbench" / "build"), "--install"])
    in_browser = ["node", str(ROOT / "workbench" / "tools" / "measure.js"), str(page), str(GAMES)]
    native = bench.sandtable("run", "bridge_ambush", f"--trials {GAMES} --threads 1 --engine interpreter")
    rounds = [(json.loads(bench.once(in_browser).output), bench.once(native).median()) for _ in range(bench.rounds)]
    report("workbench: first result on screen", [seconds["first"] for seconds, _ in rounds], unit="s", at_most=3)
    report("workbench: a worker against the native interpreter", [own / seconds["worker"] for seconds, own in rounds],
           f"{GAMES / min(seconds['worker'] for seconds, _ in rounds):,.0f} games/s at best", at_least=0.6)
