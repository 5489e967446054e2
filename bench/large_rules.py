"""Rule files of any size, in which every part grows alike."""

import json
from pathlib import Path


def write_large_rules(folder: Path, size: int) -> str:
    """`size` each of parameters, tests, actions and rows of a five-column sheet, and a roster of ten times as many."""
    labels = ["a", "b", "c", "d", "e"]
    chart = [["result", *labels]] + [[f"row_{n}"] + [f"{2 * n + 1} to {2 * n + 2}"] * 5 for n in range(size)]
    roster = [["name", "x", "y", "ammo"]] + [[f"Man {n}", str(n % 100), str(n // 100), "6"] for n in range(10 * size)]
    for name, rows in (("chart", chart), ("roster", roster)):
        (folder / f"{name}_{size}.csv").write_text("".join(",".join(row) + "\n" for row in rows))
    rules = {
        "params": {f"bonus_{n}": {"value": n % 5, "about": "A number to tune"} for n in range(size)},
        "attributes": {"ammo": 0, "kind": {"one_of": labels}},
        "tests": {f"test_{n}": {"throw": "2d6", "at_most": f"ammo + bonus_{n}"} for n in range(size)},
        "tables": {"chart": {"throw": f"d{2 * size}", "by": "kind", "file": f"chart_{size}.csv"}},
        "actions": {f"try_{n}": f"if passes test_{n} then ammo += 1" for n in range(size)},
        "turn": {"phases": {"act": {"do": ["throw on chart", *(f"try_{n}" for n in range(size))]}}},
        "ground": {"size": [100, 100]},
        "sides": {"army": {"count": 10, "figures": f"roster_{size}.csv"}},
    }
    path = folder / f"large_{size}.json"
    path.write_text(json.dumps(rules, indent=2))
    return str(path)
