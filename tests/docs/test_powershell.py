"""Every sandtable command in the manual and in --help must mean the same to PowerShell as to bash."""

import os
import re
import subprocess
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("SANDTABLE", ROOT / "build" / "sandtable")

# PowerShell reads a,b as a list and hands it on as typed, but cannot read an empty item. It cuts -a.b in two.
BARE = r"(?!-\w+[.:])[\w=./+:%*-]+(?:,(?!-[-a-z])[\w=./+:%*-]+)*"
# Windows PowerShell 5 drops a double quote inside a word, and an empty word. Curly quotes count as straight ones.
SINGLE = r"'[^'\"‘’]+'"
DOUBLE = r'"[^"$`\\!“”]+"'
COMMAND = re.compile(rf"(?:\./)?sandtable(?: +(?:{BARE}|{SINGLE}|{DOUBLE}))*(?: +#.*)?")


def commands_in_manual():
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]:
        for language, block in re.findall(r"(?ms)^```(\w*)[^\n]*\n(.*?)^```", page.read_text(encoding="utf-8")):
            prompt = {"sh": "", "powershell": "", "console": r"\$ "}.get(language)
            if prompt is not None:
                yield from re.findall(rf"(?m)^{prompt}((?:\w+=\S* )*(?:\./)?sandtable .*)", block)


def commands_in_help():
    def help_of(*words):
        return subprocess.run([PROGRAM, *words, "--help"], capture_output=True, encoding="utf-8", check=True).stdout

    for name in re.findall(r"(?m)^  ([a-z]+)  ", help_of()):
        examples = help_of(name).partition("Examples:")[2]
        yield from re.findall(r"(?m)^  (sandtable .*)", re.sub(r" [\\`]\n +", " ", examples))


class PowerShell(unittest.TestCase):
    def check(self, commands, at_least):
        commands = list(commands)
        self.assertGreaterEqual(len(commands), at_least)
        self.assertEqual([command for command in commands if not COMMAND.fullmatch(command)], [])

    def test_the_manual(self):
        self.check(commands_in_manual(), 50)

    def test_the_help(self):
        self.check(commands_in_help(), 20)

    def test_what_only_bash_reads_is_caught(self):
        for words in ["a \\", "a | head", "a > b", "a && b", "$HOME", "@a", "f(x)", "a\\ b", "'a \"b\"'", "''", "a,,b",
                      '"$a"', "a='b c'", "~/a"]:
            self.assertIsNone(COMMAND.fullmatch("sandtable run " + words), words)


if __name__ == "__main__":
    unittest.main()
