"""The summary on a real terminal device, and in a pipe."""

import contextlib
import os
import pty
import re
import subprocess
import unittest

from harness import AWKWARD, PROGRAM, ProgramTest

COMMAND = ["run", AWKWARD, "--trials", "100"]
COLOUR = re.compile("\x1b\\[[0-9;]*m")


def on_terminal(**settings):
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **settings}
    screen, device = pty.openpty()
    shown = b""
    with subprocess.Popen([PROGRAM, *COMMAND], stdout=device, stderr=subprocess.DEVNULL, env=environment):
        os.close(device)
        with contextlib.suppress(OSError):  # how Linux says that the program has closed its end
            while part := os.read(screen, 4096):
                shown += part
    os.close(screen)
    return shown.decode().replace("\r\n", "\n")


class Colour(ProgramTest):
    def test_only_a_terminal_gets_colour(self):
        coloured = on_terminal()
        self.assertRegex(coloured, COLOUR)
        self.assertEqual(COLOUR.sub("", coloured), self.sandtable(*COMMAND).stdout)

    def test_colour_can_be_declined(self):
        plain = self.sandtable(*COMMAND).stdout
        self.assertEqual(on_terminal(NO_COLOR="1"), plain)
        self.assertEqual(on_terminal(TERM="dumb"), plain)


if __name__ == "__main__":
    unittest.main()
