"""A program in a real terminal, driven through a tmux server of its own."""

import itertools
import shlex
import time

from tests.support.waiting import wait_until

_numbers = itertools.count()


class Terminal:
    def __init__(self, sandbox, *command, environ=None):
        self._sandbox = sandbox
        self._socket = sandbox.root / f"tmux-{next(_numbers)}"
        # The pane outlives the program, so that a failure can show its last screen.
        line = f'{shlex.join(map(str, command))}; echo "[exited with $?]"; exec sleep 600'
        self._tmux("new-session", "-d", "-x", "200", "-y", "100", "sh", "-c", line, environ=environ)

    def screen(self):
        return self._tmux("capture-pane", "-p", "-J")

    def wait_until(self, matches, wanted="what was expected"):
        wait_until(lambda: matches(self.screen()), lambda: f"the screen does not show {wanted}:\n{self.screen()}")

    def wait_for(self, words):
        self.wait_until(lambda screen: words in screen, repr(words))

    def press(self, *keys):
        """By tmux's names: Enter, Escape, Up, C-c."""
        self._tmux("send-keys", *keys)

    def type(self, text):
        self._tmux("send-keys", "-l", "--", text)

    def paste(self, text):
        self._tmux("load-buffer", "-", ";", "paste-buffer", "-p", stdin=text)

    def submit(self, text):
        """Enter waits for the echo: a program that reads both at once takes them for a paste."""

        def rows_with_text(screen):
            return {(row, line.rstrip()) for row, line in enumerate(screen.splitlines()) if text[-40:] in line}

        before = rows_with_text(self.screen())
        self.type(text)
        self.wait_until(lambda screen: rows_with_text(screen) - before, f"the echo of {text!r}")
        time.sleep(0.1)  # Gemini CLI takes an Enter within 30 ms of a key for a line break.
        self.press("Enter")

    def _tmux(self, *arguments, **options):
        return self._sandbox.run("tmux", "-u", "-f", "/dev/null", "-S", self._socket, *arguments, **options).stdout
