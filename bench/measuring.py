"""Times whole processes. Jobs that are compared take turns, so that a busy moment falls on all of them alike."""

import csv
import io
import resource
import statistics
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

Command = list[str]
Clock = Callable[[], float]


def cpu_clock() -> float:
    """The processor time of all the commands that have ended."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


@dataclass
class Timing:
    seconds: list[float]  # one for each round
    output: str

    def median(self) -> float:
        return statistics.median(self.seconds)

    def rows(self) -> list[dict[str, str]]:
        return list(csv.DictReader(io.StringIO(self.output.lstrip("\ufeff"))))

    def measure(self, name: str) -> float:
        return {row["measure"]: float(row["value"] or "nan") for row in self.rows()}[name]


@dataclass
class Bench:
    build: Path
    scratch: Path
    rounds: int
    against: Path | None  # another build's program

    def sandtable(self, command: str, scenario: str, options: str = "", program: Path | None = None) -> Command:
        return [str(program or self.build / "sandtable"), command, scenario, *options.split(), "--quiet", "--csv", "-"]

    def once(self, *side_by_side: Command, clock: Clock = time.perf_counter) -> Timing:
        """The time until the last of the commands ends, and the output of the first."""
        outputs = [self.scratch / f"{number}.out" for number in range(len(side_by_side))]
        processes = []
        start = clock()
        for command, output in zip(side_by_side, outputs):
            with output.open("w") as out, output.with_suffix(".err").open("w") as err:
                processes.append(subprocess.Popen(command, stdout=out, stderr=err, cwd=self.scratch))
        statuses = [process.wait() for process in processes]
        seconds = clock() - start
        for command, output, status in zip(side_by_side, outputs, statuses):
            if status != 0:
                raise SystemExit(f"{' '.join(command)} failed:\n{output.with_suffix('.err').read_text()}")
        return Timing([seconds], outputs[0].read_text(encoding="utf-8"))

    def interleaved(self, *jobs: list[Command], rounds: int = 0, clock: Clock = time.perf_counter) -> list[Timing]:
        """A job is commands that run side by side. Every other round goes backwards, so that none is always first."""
        timings = [Timing([], "") for _ in jobs]
        turns = list(zip(jobs, timings))
        for _ in range(rounds or self.rounds):
            for job, timing in turns:
                taken = self.once(*job, clock=clock)
                timing.seconds += taken.seconds
                timing.output = taken.output
            turns.reverse()
        return timings

    def cpu_times(self, *commands: Command) -> list[Timing]:
        """For commands on one thread. Processor time leaves out the time that they wait for other programs."""
        return self.interleaved(*([command] for command in commands), clock=cpu_clock)

    def peak_megabytes(self, command: Command) -> float:
        # Through GNU time, because a child started from here would be charged with Python's own memory.
        record = self.scratch / "peak"
        self.once(["time", "--format=%M", f"--output={record}", *command])
        return int(record.read_text()) * 1024 / 1e6


def heading() -> None:
    print(f"{'':<54}{'measured':>10}  {'range':<13}{'goal':<14}detail")


def report(what: str, values: list[float], detail: str = "", *, unit: str = "",
           at_least: float | None = None, at_most: float | None = None) -> None:
    """One line: the median of the rounds, their range, and whether the goal is met."""
    median = statistics.median(values)
    spread = f"{min(values):.3g}-{max(values):.3g}" if len(values) > 1 else ""
    goal = ""
    if at_least is not None:
        goal = f">= {at_least:g} {'met' if median >= at_least else 'MISS'}"
    if at_most is not None:
        goal = f"<= {at_most:g} {'met' if median <= at_most else 'MISS'}"
    measured = f"{median:.{0 if median >= 100 else 1 if median >= 10 else 2}f} {unit}".strip()
    print(f"{what:<54}{measured:>10}  {spread:<13}{goal:<14}{detail}".rstrip(), flush=True)


def ratios(top: Timing, bottom: Timing, scale: float = 1) -> list[float]:
    """Of the times within each round."""
    return [scale * above / below for above, below in zip(top.seconds, bottom.seconds)]
