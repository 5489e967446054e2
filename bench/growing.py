"""Games that show how time grows with the number of figures, and with the number of obstacles."""

import json
from pathlib import Path


def write_crowd(folder: Path, order: str, figures: int) -> str:
    """Each figure only throws a die, so the time goes in putting them in order."""
    half = {"copies": figures // 2}
    game = {
        "format": 1,
        "attributes": {"thrown": 0},
        "turn": {"limit": 10, "phases": {"act": {"each": "figure", "order": order, "do": "thrown = d6"}}},
        "sides": {"red": {"figures": {"Red": half}}, "blue": {"figures": {"Blue": half}}},
    }
    path = folder / f"crowd_{order.replace(' ', '_')}_{figures}.json"
    path.write_text(json.dumps(game))
    return str(path)


def write_ponds(folder: Path) -> str:
    """Three units close from opposite corners through ten rows of ten ponds, no two of one size."""
    ponds = {f"pond_{row}_{column}": {"x": [10 + 10 * column, 14 + 10 * column + row / 10],
                                      "y": [10 + 10 * row, 16 + 10 * row + column / 10]}
             for row in range(10) for column in range(10)}
    game = {
        "format": 1,
        "attributes": {"men": 6, "state": {"one_of": ["firm", "broken"]}},
        "tests": {"nerve": {"throw": "d6", "at_most": "men"}},
        "actions": {
            "act": ["let target = nearest(firm enemies)",
                    "if broken or target is nobody then stop",
                    "if range(target) > 12 then move 6 toward target else shoot(target)"],
            "shoot(target)": ["let hits = (men)d6 count 5+",
                              "target.men = max(0, target.men - hits)",
                              "if hits > 0 and target fails nerve then target.state = broken"]},
        "turn": {"limit": 30, "phases": {"fight": {"each": "figure", "order": "random", "do": "act"}}},
        "victory": {"loses": "not any(firm members)"},
        "ground": {"size": [120, 120], "water": ponds},
        "sides": {"red": {"figures": {"Line": {"x": 1, "y": 1, "copies": 2, "spacing": [0, 8]}}},
                  "blue": {"men": 8, "figures": {"Guard": {"x": 118, "y": 118}}}},
    }
    path = folder / "ponds.json"
    path.write_text(json.dumps(game))
    return str(path)
