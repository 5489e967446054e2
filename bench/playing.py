"""The search for good play in a game of 16 figures, and what it costs to play what was found."""

from measuring import Bench, ratios, report
from speed import UNSHIPPED

FIREFIGHT = str(UNSHIPPED / "firefight.json")
HOG = str(UNSHIPPED / "hog.json")
FIVE_DICE = str(UNSHIPPED / "five_dice.json")
MELEE = str(UNSHIPPED / "melee.json")
BLOTTO = str(UNSHIPPED.parents[1] / "tests/support/games/blotto.json")


def score(bench: Bench, overlay: str) -> float:
    """Red's wins and half the draws, on dice that the search never saw."""
    played = bench.once(bench.sandtable("run", FIREFIGHT, f"--with {overlay} --trials 200000 --seed 99"))
    return played.measure("win_rate.red") + played.measure("draw_rate") / 2


def speed_of_strategy(bench: Bench, name: str, scenario: str, rules: str, games: int) -> None:
    """Good play can make a game longer or shorter, so the time is also given for each decision."""
    options = f"{rules} --trials {games} --threads 1"
    scripted, found = bench.cpu_times(bench.sandtable("run", scenario, options),
                                      bench.sandtable("run", scenario, f"{options} --with found.json"))
    made = [sum(float(row["value"]) for row in timing.rows() if ".made." in row["measure"])
            for timing in (found, scripted)]
    rates = " and ".join(f"{games / timing.median():,.0f}" for timing in (found, scripted))
    report(f"{name}: found play against the script, games/s", ratios(scripted, found), rates, at_least=0.5)
    report("  decisions/s", ratios(scripted, found, made[0] / made[1]), f"{made[0]:.1f} and {made[1]:.1f} a game",
           at_least=0.5)
    (bench.scratch / "found.json").unlink()


def strategies(bench: Bench) -> None:
    search = bench.once(bench.sandtable("solve", FIREFIGHT, "--for red --threads 2 --strategy found.json"))
    report("solve the firefight for red", search.seconds, unit="s", at_most=60)
    found, written = (score(bench, overlay) for overlay in ("found.json", str(UNSHIPPED / "firefight_written.json")))
    report("  points above the best written script", [100 * (found - written)], f"{found:.3f} and {written:.3f}",
           at_least=0)
    speed_of_strategy(bench, "firefight", FIREFIGHT, "", 100_000)

    bench.once(bench.sandtable("solve", "bridge_ambush", "--with tactics --strategy found.json"))
    speed_of_strategy(bench, "tactics", "bridge_ambush", "--with tactics", 100_000)

    search = bench.once(bench.sandtable("solve", "pig", "--threads 2 --strategy found.json"))
    report("solve pig", search.seconds, f"{search.measure('win_rate.first'):.7f}", unit="s", at_most=60)
    speed_of_strategy(bench, "pig", "pig", "", 2_000_000)

    # Very quick rules, where a strategy costs most: two played by a network, and one whose two choices are both mixed.
    bench.once(bench.sandtable("solve", "pig", "--set goal=250 --effort 0.3 --strategy found.json"))
    speed_of_strategy(bench, "learned pig", "pig", "--set goal=250", 500_000)
    bench.once(bench.sandtable("solve", HOG, "--method learn --effort 0.3 --strategy found.json"))
    speed_of_strategy(bench, "learned hog", HOG, "", 1_000_000)
    bench.once(bench.sandtable("solve", BLOTTO, "--goal margin --strategy found.json"))
    speed_of_strategy(bench, "blotto", BLOTTO, "", 10_000_000)
    # A table for each of five figures' two choices. Good play parries, so its games are a third longer.
    bench.once(bench.sandtable("solve", MELEE, "--strategy found.json"))
    speed_of_strategy(bench, "melee", MELEE, "", 1_000_000)
    # Best play goes by all five dice and by which are kept, so its table is among the largest that are looked up.
    bench.once(bench.sandtable("solve", FIVE_DICE, "--goal five_alike --strategy found.json"))
    speed_of_strategy(bench, "five dice", FIVE_DICE, "", 10_000_000)
