"""Runs the built program, and opens what it writes in the applications that people use."""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.chrome.service import Service

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("SANDTABLE", ROOT / "build" / "sandtable")).resolve()
AWKWARD = str(Path(__file__).resolve().with_name("awkward.json"))
AWKWARD_NAMES = ['O\'Neil, "Red"', "Żółć", "</script><b>x", "=1+1", "1-3"]


def find(*names: str) -> str:
    for name in names:
        if path := shutil.which(name):
            return path
    raise FileNotFoundError(f"{names[0]} is not installed; tests/run installs it")


def start_chromium(profile: Path) -> webdriver.Chrome:
    options = webdriver.ChromeOptions()
    options.binary_location = find("chromium", "chromium-browser", "google-chrome")
    flags = "headless disable-gpu disable-quic no-first-run disable-background-networking disable-component-update"
    for flag in [*flags.split(), "disable-sync", "disable-dev-shm-usage", f"user-data-dir={profile}"]:
        options.add_argument(f"--{flag}")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")  # Chromium will not start as root without it
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    browser = webdriver.Chrome(service=Service(find("chromedriver")), options=options)
    browser.set_network_conditions(offline=True, latency=0, throughput=0)
    return browser


class ProgramTest(unittest.TestCase):
    """Gives each class of tests a folder to run the program in."""

    folder: Path

    @classmethod
    def setUpClass(cls) -> None:
        cls.folder = Path(tempfile.mkdtemp(prefix="sandtable-"))
        cls.addClassCleanup(shutil.rmtree, cls.folder, ignore_errors=True)

    @classmethod
    def sandtable(cls, *arguments: str) -> "subprocess.CompletedProcess[str]":
        done = subprocess.run([PROGRAM, *arguments], cwd=cls.folder, capture_output=True, encoding="utf-8", check=False)
        if done.returncode != 0:
            raise AssertionError(f"sandtable {' '.join(arguments)} exited {done.returncode}:\n{done.stderr}")
        return done


class BrowserTest(ProgramTest):
    """Adds an offline browser. A test fails if its page writes anything to the console."""

    browser: webdriver.Chrome

    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        cls.browser = start_chromium(cls.folder / "profile")
        cls.addClassCleanup(cls.browser.quit)

    def open(self, page: str, width: int = 1200, height: int = 900) -> None:
        screen = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
        self.browser.get((self.folder / page).as_uri())

    def tearDown(self) -> None:
        self.assertEqual(self.browser.get_log("browser"), [])
