"""What only the Windows program has to get right. tests/windows/run starts this, with wine ready."""

import contextlib
import fcntl
import os
import pty
import re
import shutil
import signal
import struct
import subprocess
import tempfile
import termios
import time
import unittest
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LINUX, WINDOWS = os.environ["SANDTABLE_LINUX"], os.environ["SANDTABLE"]
WINE, EXE = os.environ["WINELOADER"], os.environ["SANDTABLE_EXE"]
AWKWARD = ROOT / "tests/apps/awkward.json"
FOREIGN = "Żółć 軍 🎲"  # in no one code page, and with a character that is two units of UTF-16
SLOW_SWEEP = "sweep generals --vary bounds=1:60 --trials 20000 --threads 1 --csv out.csv".split()


def dos_path(path):
    return "Z:" + str(path).replace("/", "\\")


def hear_ctrl_c():
    """Tests that were started as a background job would hand down their deafness to it."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def seconds_of_threads(process):
    """Each thread under wine is one of Linux's."""
    user_time = 11  # among the fields that follow the name
    return [int(stat.read_text().rpartition(")")[2].split()[user_time]) / os.sysconf("SC_CLK_TCK")
            for stat in Path(f"/proc/{process}/task").glob("*/stat")]


class InFolder(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(prefix="sandtable-"))
        # Wine may be removing a killed job's lock at the same moment.
        self.addCleanup(shutil.rmtree, self.folder, ignore_errors=True)

    def attempt(self, *words, program=(WINDOWS,), **environment):
        return subprocess.run([*program, *words], cwd=self.folder, env={**os.environ, **environment},
                              stdin=subprocess.DEVNULL, capture_output=True, check=False, timeout=300)

    def output(self, *words, **settings):
        done = self.attempt(*words, **settings)
        self.assertEqual(done.returncode, 0, done.stderr.decode())
        return done.stdout

    def begin(self, words):
        job = self.enterContext(subprocess.Popen([WINDOWS, *words], cwd=self.folder, stdin=subprocess.DEVNULL,
                                                 stdout=subprocess.PIPE, stderr=subprocess.PIPE, preexec_fn=hear_ctrl_c))
        self.addCleanup(job.kill)
        return job

    def start(self, words, until_lines, in_file):
        job = self.begin(words)
        file = self.folder / in_file
        while not file.exists() or file.read_bytes().count(b"\n") < until_lines:
            self.assertIsNone(job.poll())
            time.sleep(0.005)
        return job

    def files(self):
        return sorted(path.name for path in self.folder.iterdir())


def workbook_parts(file):
    """A workbook has 16 digits, of which the last depend on the system's logarithms. The CSV's 10 must agree."""
    with zipfile.ZipFile(file) as workbook:
        return {name: re.sub(rb"\d+\.\d{11,}", lambda number: b"%.10g" % float(number[0]), workbook.read(name))
                for name in workbook.namelist()}


class SameBytes(InFolder):
    def test_every_kind_of_output_is_that_of_linux(self):
        shutil.copy(AWKWARD, self.folder)
        reports = "--csv out.csv --json out.json --html out.html --xlsx out.xlsx"
        for job in [f"run awkward.json --trials 300 {reports}",
                    f"run bridge_ambush --with cover --trials 300 --threads 3 {reports}",
                    f"exact generals {reports}",
                    f"sweep bridge_ambush --vary per_round=10:30:10 --trials 300 {reports}",
                    f"compare bridge_ambush --with cover --trials 300 {reports}",
                    f"sensitivity generals --measure left_rate --trials 300 {reports}",
                    f"tune generals --vary ride --target left_rate=0.3 --trials 300 {reports}",
                    f"odds 6d6! {reports}",
                    f"solve pig --set goal=12 --trials 300 --strategy out.play.json {reports}",
                    f"solve pig --set goal=12 --trials 300 --method learn --effort 0.02 --strategy out.play.json {reports}",
                    f"matchups squads --vary red.army.veterans=0:1 --vary blue.army.troopers=1:2 --trials 50 {reports}",
                    f"cost squads --pairs 70 --trials 5 --candidates 0 --overlay out.fair.json {reports}",
                    "check bridge_ambush --with duck",
                    "new out.json --overlay bridge_ambush",
                    "replay bridge_ambush --trial 7 --html out.html",
                    "rules three_banners"]:
            made = []
            for program in LINUX, WINDOWS:
                made.append({"screen": self.output(*job.split(), program=[program])})
                for file in self.folder.glob("out.*"):
                    made[-1][file.name] = workbook_parts(file) if file.suffix == ".xlsx" else file.read_bytes()
                    file.unlink()
            self.assertEqual(made[0].keys(), made[1].keys())
            for name in made[0]:
                with self.subTest(job=job, output=name):
                    self.assertTrue(made[0][name] == made[1][name])

    def test_machine_code_plays_every_shipped_game_as_on_linux(self):
        games = sorted(ROOT.glob("scenarios/*.json"))
        self.assertGreater(len(games), 5)
        for game in games:
            job = ["run", game.stem, "--trials", "1000", "--engine", "native", "--csv", "-"]
            done = self.attempt(*job)
            with self.subTest(game=game.stem):
                self.assertNotIn(b"machine code cannot", done.stderr)
                self.assertTrue(done.stdout == self.output(*job, program=[LINUX]))


class Names(InFolder):
    def test_names_may_be_in_any_language(self):
        home = self.folder / FOREIGN
        shutil.copytree(ROOT / "scenarios", home / "scenarios")
        shutil.copy(EXE, home)
        self.output("new", f"{FOREIGN}\\{FOREIGN}.json", "--from", "generals")
        (self.folder / "it.json").write_text(f'{{"format": 1, "include": ["{FOREIGN}\\\\{FOREIGN}.json"]}}', "utf-8")
        self.output("sweep", "it.json", "--vary", "ride=9,10", "--trials", "9", "--xlsx", f"{FOREIGN}.xlsx",
                    "--csv", f"{FOREIGN}.csv", program=[WINE, home / "sandtable.exe"], TMP=dos_path(home))
        self.assertEqual(self.files(), ["it.json", FOREIGN, f"{FOREIGN}.csv", f"{FOREIGN}.xlsx"])

        (home / "scenarios/generals.json").rename(home / "scenarios/own.json")
        self.output("check", "own", "--trials", "0", SANDTABLE_SCENARIOS=dos_path(home / "scenarios"))
        self.assertIn(f"'{FOREIGN}.json'", self.attempt("run", f"{FOREIGN}.json").stderr.decode())

    def test_a_path_may_have_a_drive_and_backslashes(self):
        (self.folder / "my rules").mkdir()
        (self.folder / "my rules/far.json").write_text('{"format": 1, "params": {"ride": 20}}')
        far = dos_path(self.folder / "my rules/far.json")
        generals = dos_path(ROOT / "scenarios/generals.json")
        few = ["--trials", "50", "--measure", "left_rate"]
        self.output("run", generals, "--with", far, *few, "--csv", dos_path(self.folder / "my rules/out.csv"))
        self.assertEqual((self.folder / "my rules/out.csv").read_bytes(),
                         self.output("run", "generals", "--set", "ride=20", *few, "--csv", "-"))
        self.assertIn(b"far", self.output("compare", generals, "--variant", f"{far},bounds=3", *few))
        self.assertIn(b"far", self.output("sweep", generals, "--overlays", f"none,{far}", *few))
        self.output("new", "my rules\\copy.json", "--from", generals)
        self.output("check", ".\\my rules\\copy.json", "--trials", "9")

    def test_one_file_is_known_under_any_spelling(self):
        shutil.copy(AWKWARD, self.folder)
        self.assertIn(b"both write", self.attempt("exact", "generals", "--csv", "OUT", "--json", ".\\out").stderr)
        self.assertIn(b"input files", self.attempt("run", "awkward.json", "--json", "AWKWARD.JSON").stderr)

    def test_nul_takes_what_is_not_wanted(self):
        self.output("exact", "generals", "--csv", "NUL")
        self.assertEqual(self.files(), [])

    def test_merge_expands_wildcards_and_nothing_else_does(self):
        (self.folder / "parts").mkdir()
        job = ["run", "generals", "--trials", "99"]
        for shard in "12":
            self.output(*job, "--shard", f"{shard}/2", "--out", f"parts\\{FOREIGN}{shard}.shard")
        self.assertEqual(self.output("merge", "parts\\*.shard", "--csv", "-"),
                         self.output(*job, "--csv", "-", program=[LINUX]))
        self.assertIn(b"*.lost", self.attempt("merge", "*.lost").stderr)
        self.output(*job, "--measure", "*")

    def test_commands_are_shown_as_powershell_reads_them(self):
        self.assertIn(b"'O''Neil $1.json'", self.output("new", "O'Neil $1.json"))
        self.assertIn(b" `\n", self.output("run", "--help"))


class LongJobs(InFolder):
    def test_ctrl_c_and_a_kill_lose_no_finished_point(self):
        expected = self.output(*SLOW_SWEEP[:-1], "-", program=[LINUX])
        job = self.start(SLOW_SWEEP, 3, "out.partial.csv")
        job.send_signal(signal.SIGINT)
        self.assertEqual(job.wait(), 130)
        self.assertIn(b"INTERRUPTED after", job.stdout.read())
        self.assertEqual(self.files(), ["out.csv.resume", "out.partial.csv"])

        kept = (self.folder / "out.csv.resume").read_bytes().count(b"\n")
        job = self.start([*SLOW_SWEEP, "--resume"], kept + 2, "out.csv.resume")
        job.kill()
        self.assertEqual(job.wait(), -signal.SIGKILL)

        self.output(*SLOW_SWEEP, "--resume")
        self.assertEqual(self.files(), ["out.csv"])
        self.assertTrue((self.folder / "out.csv").read_bytes() == expected)

    def test_ctrl_c_keeps_the_games_of_a_run_and_spares_the_earlier_file(self):
        (self.folder / "out.csv").write_text("earlier")
        job = self.begin("run generals --trials 1e14 --csv out.csv".split())
        self.assertIn(b"games will take about", job.stderr.readline())
        job.send_signal(signal.SIGINT)
        self.assertEqual(job.wait(), 130)
        self.assertIn(b"INTERRUPTED after", job.stdout.read())
        self.assertEqual((self.folder / "out.csv").read_text(), "earlier")
        self.assertIn("left_rate", (self.folder / "out.partial.csv").read_text())

    def test_ctrl_c_ends_a_command_that_cannot_wind_up(self):
        # The page is more than a pipe holds, and nothing reads the rest of it.
        job = self.begin("run generals --trials 9 --html -".split())
        job.stdout.read(1)
        job.send_signal(signal.SIGINT)
        self.assertEqual(job.wait(timeout=120), 130)

    def test_a_closed_pipe_is_a_failure(self):
        job = self.begin("run generals --trials 9 --html -".split())
        job.stdout.close()
        self.assertEqual(job.wait(timeout=120), 1)
        self.assertIn(b"closed the pipe", job.stderr.read())

    def test_a_file_that_another_program_holds_is_spared_and_the_results_are_kept(self):
        # A sweep shares its lock with nobody, as Excel does a sheet, and lets nobody replace its partial file.
        self.start("sweep generals --vary ride=1,2 --trials 1e13 --threads 1 --csv out.csv".split(), 2, "out.csv.resume")
        refused = self.attempt("exact", "generals", "--csv", "out.csv.resume.lock")
        self.assertEqual(refused.returncode, 2)
        self.assertIn(b"another program has it open", refused.stderr)

        late = self.attempt("exact", "generals", "--csv", "out.partial.csv")
        self.assertEqual(late.returncode, 1)
        self.assertIn(b"The new file is 'out.partial.new.csv'", late.stderr)
        self.assertEqual((self.folder / "out.partial.csv").read_bytes(), b"")
        self.assertEqual((self.folder / "out.partial.new.csv").read_bytes(),
                         self.output("exact", "generals", "--csv", "-"))

    def test_every_thread_plays(self):
        job = self.start("sweep generals --vary ride=1 --trials 1e13 --threads 3 --csv out.csv".split(), 2, "out.csv.resume")
        deadline = time.monotonic() + 120
        while sum(seconds > 0.3 for seconds in seconds_of_threads(job.pid)) < 3:
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.05)

    def test_temporary_files_are_removed_and_need_no_folder_of_their_own(self):
        job = "sweep generals --vary ride=9,10 --trials 9 --xlsx -".split()
        expected = self.output(*job, program=[LINUX])
        for folder in self.folder, self.folder / "gone":
            self.assertTrue(self.output(*job, TMP=dos_path(folder)) == expected)
            self.assertEqual(self.files(), [])


class Console(InFolder):
    def shown(self, *words, **environment):
        """Wine makes a Windows console of the terminal, and draws that on it."""
        screen, device = pty.openpty()
        fcntl.ioctl(device, termios.TIOCSWINSZ, struct.pack("4H", 200, 200, 0, 0))
        shown = b""
        with subprocess.Popen([WINDOWS, *words], stdin=device, stdout=device, stderr=device, cwd=self.folder,
                              start_new_session=True, env={**os.environ, "NO_COLOR": "", **environment}):
            os.close(device)
            with contextlib.suppress(OSError):  # how Linux says that the program has closed its end
                while part := os.read(screen, 4096):
                    shown += part
        os.close(screen)
        return shown.decode()

    def test_a_console_gets_any_language_and_colour(self):
        words = ["run", str(AWKWARD), "--trials", "100", "--all"]
        self.assertRegex(self.shown(*words), r"\[1m")
        plain = self.shown(*words, NO_COLOR="1")
        self.assertNotRegex(plain, r"\[1m")
        self.assertIn("Żółć", plain)
        self.assertIn("█", plain)

    def test_a_double_click_leaves_a_prompt(self):
        # Alone in its console, as after a double click. Wine's PowerShell ends at once.
        self.assertIn("Type commands here", re.sub(r"\x1b\[\d*C", " ", self.shown()))
        self.assertNotIn(b"Type commands here", self.attempt().stdout)


if __name__ == "__main__":
    unittest.main()
