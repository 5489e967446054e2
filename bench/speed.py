"""Games a second on one thread, on each engine: against the same rules fixed in C++, and against another build."""

import csv
import math
from dataclasses import dataclass
from pathlib import Path

from measuring import Bench, Timing, ratios, report

UNSHIPPED = Path(__file__).resolve().parent / "games"
ENGINES = ("native", "interpreter")
MOST_ERRORS = 5  # standard errors. By chance, one measure in 1.7 million is further off.


@dataclass(frozen=True)
class Game:
    scenario: str  # a shipped game goes by its name, so that each build reads its own release of the rules
    trials: int
    has_yardstick: bool = True
    goal: float | None = None  # for the native engine's share of the yardstick


GAMES = (Game("bridge_ambush", 300_000, goal=0.8),
         Game("generals", 5_000_000, goal=0.45),
         Game(str(UNSHIPPED / "broadsides.json"), 300_000),
         Game(str(UNSHIPPED / "squads.json"), 150_000),
         Game("three_banners", 50_000, has_yardstick=False),
         Game("opening_duel", 2_000_000, has_yardstick=False))


def check_yardstick(name: str, ours: Timing, yardstick: Timing) -> None:
    """A share means nothing unless both play the same game. They play as many games each, on different dice."""
    estimates = {row["measure"]: row for row in ours.rows()}
    errors = {}
    for measure, value in csv.reader(yardstick.output.splitlines()):
        if measure not in estimates and "_share." in measure:
            continue  # a number so rare that only the yardstick met it
        row = estimates[measure]
        standard_error = (float(row["high"]) - float(row["low"])) / (2 * 1.96)
        errors[measure] = abs(float(value) - float(row["value"])) / (math.sqrt(2) * standard_error)
    worst = max(errors, key=errors.__getitem__)
    report("  standard errors from the yardstick, at most", [errors[worst]], f"{worst}, of {len(errors)} measures",
           at_most=MOST_ERRORS)
    if not all(error <= MOST_ERRORS for error in errors.values()):
        raise SystemExit(f"{name} and its yardstick do not play the same game")


def counts(timing: Timing) -> list[tuple[str, str, str]]:
    return [(row["measure"], row["count"], row["out_of"]) for row in timing.rows()]


def time_game(bench: Bench, game: Game) -> None:
    name = Path(game.scenario).stem
    options = f"--trials {game.trials} --threads 1"
    commands = {engine: bench.sandtable("run", game.scenario, f"{options} --engine {engine}") for engine in ENGINES}
    if game.has_yardstick:
        commands["its yardstick"] = [str(bench.build / "bench" / f"yardstick_{name}"), str(game.trials)]
    if bench.against:
        commands["the other build"] = bench.sandtable("run", game.scenario, options, bench.against)
    timings = dict(zip(commands, bench.cpu_times(*commands.values())))
    if timings["native"].output != timings["interpreter"].output:
        raise SystemExit(f"{name} gives different results on the two engines")

    def compare(mark: str, goal: float | None = None) -> None:
        for engine in ENGINES:
            rates = " and ".join(f"{game.trials / timings[job].median():,.0f}" for job in (engine, mark))
            report(f"{name}: {engine} against {mark}", ratios(timings[mark], timings[engine]), f"{rates} games/s",
                   at_least=goal if engine == "native" else None)

    if game.has_yardstick:
        compare("its yardstick", game.goal)
        check_yardstick(name, timings["native"], timings["its yardstick"])
    if bench.against:
        compare("the other build")
        if not set(counts(timings["the other build"])) <= set(counts(timings["native"])):  # a later build adds rows
            print("  the other build's counts differ")


def speed(bench: Bench) -> None:
    for game in GAMES:
        if game.has_yardstick or bench.against:
            time_game(bench, game)
