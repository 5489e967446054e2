"""The benchmark's sections. bench/run builds what they need and starts this; docs/performance.md explains them."""

import argparse
import os
import platform
import re
import statistics
import tempfile
from pathlib import Path

from battles import SCENARIOS, write_battle
from growing import write_crowd, write_ponds
from large_rules import write_large_rules
from measuring import Bench, heading, ratios, report
from playing import strategies
from signature import signature_of
from speed import speed
from workbench import workbench


def variants(bench: Bench) -> None:
    games = 200_000
    options = f"--trials {games} --threads 1"
    plain, stacked = bench.cpu_times(
        bench.sandtable("run", "bridge_ambush", options),
        bench.sandtable("run", "bridge_ambush", f"{options} --with cover --with leader --with duck"))
    rates = [f"{games * timing.measure('shots') / timing.median():,.0f}" for timing in (stacked, plain)]
    report("shots/s with cover, leader and duck against none",
           ratios(plain, stacked, stacked.measure("shots") / plain.measure("shots")),
           f"{' and '.join(rates)} shots/s", at_least=0.8)


def threads(bench: Bench) -> None:
    for command, options, games in (("run", "", 250_000), ("sweep", "--vary per_round=11:30", 12_500)):
        alone = bench.sandtable(command, "bridge_ambush", f"{options} --trials {games} --threads 1")
        together = bench.sandtable(command, "bridge_ambush", f"{options} --trials {2 * games} --threads 2")
        one_thread, two_processes, two_threads = bench.interleaved([alone], [alone, alone], [together])
        report(f"{command}: two threads against two processes", ratios(two_processes, two_threads), at_least=0.95)
        report(f"{command}: two threads against one", ratios(one_thread, two_threads, 2))


def sweep(bench: Bench) -> None:
    # The grid lies round the defaults, so that its games are about as long as the run's.
    grid = "--vary per_round=15:24 --vary good_shot=46:55 --vary poor_shot=21:30"
    for games, goal, rounds in ((1_000, 0.85, bench.rounds), (10_000, 0.9, min(bench.rounds, 3))):
        points, run = bench.interleaved(
            [bench.sandtable("sweep", "bridge_ambush", f"{grid} --trials {games} --threads 2")],
            [bench.sandtable("run", "bridge_ambush", f"--trials {1000 * games} --threads 2")], rounds=rounds)
        shots = statistics.mean(float(row["shots"]) for row in points.rows())
        report(f"1,000 points of {games:,} games against one run", ratios(run, points),
               f"{shots:.1f} and {run.measure('shots'):.1f} shots a game", at_least=goal)


def figures(bench: Bench) -> None:
    battles = [("10 figures", 1, 1, 100_000), ("100 figures at one bridge", 1, 10, 5_000),
               ("100 figures at ten bridges", 10, 1, 5_000), ("1,000 figures at ten bridges", 10, 10, 200)]
    timings = bench.cpu_times(*(
        bench.sandtable("run", write_battle(bench.scratch, bridges, ranks), f"--trials {games} --threads 1")
        for _, bridges, ranks, games in battles))
    throws = [games * timing.measure("dice") for (*_, games), timing in zip(battles, timings)]
    for (name, bridges, ranks, games), timing, thrown in zip(battles, timings, throws):
        report(f"time per throw: {name}", ratios(timing, timings[0], throws[0] / thrown),
               f"{1e9 * timing.median() / thrown:.0f} ns; {thrown / games:,.0f} a game",
               at_most=3 if bridges * ranks == 10 else None)


def growth(bench: Bench) -> None:
    games = 1000
    for order in ("highest d6", "random"):
        # The smaller crowd plays ten times the games, so that starting up is a like share of both.
        few, many = bench.cpu_times(
            bench.sandtable("run", write_crowd(bench.scratch, order, 200), f"--trials {10 * games} --threads 1"),
            bench.sandtable("run", write_crowd(bench.scratch, order, 2000), f"--trials {games} --threads 1"))
        report(f"order {order}: 2,000 figures against 200", ratios(many, few, 10),
               f"{1000 * many.median() / games:.2f} ms a game", at_most=20)
    (ponds,) = bench.cpu_times(bench.sandtable("run", write_ponds(bench.scratch), f"--trials {games} --threads 1"))
    report("a game among 100 ponds", [1000 * seconds / games for seconds in ponds.seconds], unit="ms", at_most=2)


def loading(bench: Bench) -> None:
    sizes = (10, 100, 1000)
    commands = [bench.sandtable("run", write_large_rules(bench.scratch, size), "--trials 1") for size in sizes]
    timings = bench.interleaved(*([command] for command in commands))
    for size, command, timing, smaller in zip(sizes[1:], commands[1:], timings[1:], timings):
        report(f"loading {size:,} of everything, against a tenth", ratios(timing, smaller),
               f"{timing.median():.2f} s, {bench.peak_megabytes(command):.0f} MB", at_most=12)


def memory(bench: Bench) -> None:
    def peak(what: str, command: str, scenario: str, options: str, goal: float) -> None:
        megabytes = bench.peak_megabytes(bench.sandtable(command, scenario, options))
        report(f"peak memory: {scenario}, {what}", [megabytes], unit="MB", at_most=goal)

    for games in ("1e4", "1e6"):
        peak(f"{games} games", "run", "bridge_ambush", f"--trials {games}", 50)
    for games in ("1e4", "1e6", "1e8"):
        peak(f"{games} games", "run", "generals", f"--trials {games}", 100)
    ten = "--trials 100 --vary enemy_rout_chance=11:20"
    peak("10 points", "sweep", "generals", ten, 100)
    peak("100,000 points", "sweep", "generals", f"{ten} --vary own_rout_chance=1:100 --vary attack_chance=1:100", 100)


def start(bench: Bench) -> None:
    arguments = ["run", str(SCENARIOS / "bridge_ambush.json"), "--trials", "1000"]
    direct, launched = bench.interleaved(
        [[str(bench.build / "sandtable"), *arguments]],
        [["env", f"SANDTABLE_BUILD_DIR={bench.build}", str(SCENARIOS.parent / "sandtable"), *arguments]],
        rounds=5 * bench.rounds)
    report("1,000 games, whole process", [1000 * seconds for seconds in direct.seconds], unit="ms", at_most=50)
    report("added by the launcher", [1000 * (slow - quick) for slow, quick in zip(launched.seconds, direct.seconds)],
           unit="ms", at_most=100)


def exact(bench: Bench) -> None:
    duel = bench.sandtable("exact", "opening_duel")
    for_generals, for_duel = bench.interleaved([bench.sandtable("exact", "generals")], [duel],
                                               rounds=min(bench.rounds, 3))
    report("exact generals", for_generals.seconds, unit="s", at_most=0.2)
    report("exact opening_duel", for_duel.seconds, unit="s", at_most=30)
    report("peak memory: exact opening_duel", [bench.peak_megabytes(duel)], unit="MB", at_most=2000)


def tune(bench: Bench) -> None:
    # Both sides share the rules of fire, so those alone cannot bring the Indians below about 70%.
    three_parameters = "--vary per_round=10:30 --vary good_shot=30:80:5 --vary indians.ammo=2:9"
    for scenario, varied, measure, target in (("bridge_ambush", three_parameters, "win_rate.indians", 0.5),
                                              ("generals", "--vary chart.timid", "left_rate.timid", 0.3)):
        options = f"{varied} --target {measure}={target} --threads 2 --overlay best.json"
        (timing,) = bench.interleaved([bench.sandtable("tune", scenario, options)], rounds=min(bench.rounds, 3))
        report(f"tune {measure} to {target}", timing.seconds, unit="s", at_most=60)
        # The answer is judged on dice that the search never saw.
        check = bench.sandtable("run", scenario, "--with best.json --trials 1e6 --seed 99")
        reached = bench.once(check).measure(measure)
        report("  points off target, on fresh dice", [100 * abs(reached - target)], f"{reached:.4f}", at_most=1)
        (bench.scratch / "best.json").unlink()


def signature(bench: Bench) -> None:
    print("signature of the tallies:", signature_of([str(bench.build / "sandtable")], bench.scratch))


SECTIONS = {section.__name__: section for section in
            (speed, variants, threads, sweep, figures, growth, loading, memory, start, exact, tune, strategies,
             workbench, signature)}


def machine() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", cpuinfo.read_text()) if cpuinfo.exists() else None
    return f"{model[1] if model else platform.machine()}, {os.cpu_count()} cores, load {os.getloadavg()[0]:.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/run", description="Measures sandtable's speed and memory.")
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"{', '.join(SECTIONS)} (default: all)")
    parser.add_argument("--rounds", type=int, default=5, help="times that each job is run (default: 5)")
    parser.add_argument("--against", type=Path, metavar="PROGRAM", help="another build, for speed to compare with")
    parser.add_argument("--build", type=Path, required=True, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    for name in arguments.sections:
        if name not in SECTIONS:
            parser.error(f"no section '{name}'; there are {', '.join(SECTIONS)}")
    if arguments.rounds < 1:
        parser.error("--rounds must be at least 1")
    against = arguments.against and arguments.against.resolve()
    if against and not (against.is_file() and os.access(against, os.X_OK)):
        parser.error(f"--against: {arguments.against} is not a program")

    print(f"{machine()}; medians of {arguments.rounds} rounds")
    heading()
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(arguments.build.resolve(), Path(scratch), arguments.rounds, against)
        for name in arguments.sections or SECTIONS:
            SECTIONS[name](bench)


if __name__ == "__main__":
    main()
