"""The workbench in Chromium: how soon it shows a result, and a worker's speed against the native interpreter."""

import json
import os
import shutil
import statistics
from pathlib import Path

from measuring import Bench, cpu_clock, report

ROOT = Path(__file__).resolve().parents[1]


def workbench(bench: Bench) -> None:
    page = Path(os.environ.get("SANDTABLE_PAGE", ROOT / "dist" / "sandtable.html")).resolve()
    if not page.exists() or not shutil.which("chromium"):
        print("workbench: left out, since it needs Chromium and the page that packaging/release builds")
        return
    bench.once([str(ROOT / "workbench" / "build"), "--install"])
    first, rates, shares = [], [], []
    for _ in range(bench.rounds):
        browser = json.loads(bench.once(["node", str(ROOT / "workbench" / "tools" / "measure.js"), str(page)]).output)
        native = bench.sandtable("run", "bridge_ambush", f"--trials {browser['games']} --threads 1 --engine interpreter")
        first.append(browser["first"])
        rates.append(browser["games"] / browser["worker"])
        shares.append(bench.once(native, clock=cpu_clock).median() / browser["worker"])
    report("workbench: first result on screen", first, unit="s", at_most=3)
    report("workbench: a worker against the native interpreter", shares, f"{statistics.median(rates):,.0f} games/s",
           at_least=0.6)
