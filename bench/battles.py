"""Enlargements of the bridge ambush that keep its rules, its men and its balance of forces."""

import json
import re
from pathlib import Path

SCENARIOS = Path(__file__).resolve().parent.parent / "scenarios"


def write_battle(folder: Path, bridges: int, ranks: int) -> str:
    """`bridges` ambushes along one creek, with each man at the head of a file of `ranks`, an inch apart."""
    text = (SCENARIOS / "bridge_ambush.json").read_text(encoding="utf-8")
    ambush = json.loads(re.sub(r"(?m)^\s*//.*$", "", text))
    ground = ambush["ground"]
    length, depth = ground["size"]
    bridge = ground["crossings"]["bridge"]

    ground["size"] = [length, depth * bridges]
    ground["water"]["creek"]["y"] = [0, depth * bridges]
    ground["crossings"] = {
        f"bridge_{n + 1}": {"x": bridge["x"], "y": [y + n * depth for y in bridge["y"]]} for n in range(bridges)
    }
    for side in ambush["sides"].values():
        fielded = list(side["figures"].items())[: side.pop("count")]
        to_the_rear = 1 if side["home"] == "east" else -1
        side["figures"] = {
            f"{name} at bridge {n + 1} in rank {rank + 1}":
                man | {"x": man["x"] + rank * to_the_rear, "y": man["y"] + n * depth}
            for n in range(bridges) for rank in range(ranks) for name, man in fielded
        }

    rules = [str(SCENARIOS / name) for name in ambush["include"]]
    path = folder / f"battle_{bridges}_by_{ranks}.json"
    path.write_text(json.dumps({"format": 1, "include": rules, "ground": ground, "sides": ambush["sides"]}))
    return str(path)
