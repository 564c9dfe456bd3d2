"""Tells whether the program at the other end of a pipe took what was written."""

import os
import select
import stat
import sys
import time
from contextlib import suppress
from typing import BinaryIO


class Pipe:
    """A write succeeds once the system buffers it, even if `head -1` then never reads it."""

    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream
        self.watched = False
        with suppress(OSError):
            is_pipe = stat.S_ISFIFO(os.fstat(stream.fileno()).st_mode)
            # Only Linux tells the writing end how much is unread.
            self.watched = is_pipe and sys.platform == "linux"

    def drain(self) -> None:
        """Return when all is taken, or raise BrokenPipeError when it never will be."""
        self._stream.flush()
        if not self.watched:
            return
        closed = select.poll()
        closed.register(self._stream, select.POLLERR)
        start = time.monotonic()
        while self._unread():
            if closed.poll(0) and self._unread():
                raise BrokenPipeError
            time.sleep(min((time.monotonic() - start) / 4, 0.05))

    def _unread(self) -> bool:
        import fcntl
        import termios

        return any(fcntl.ioctl(self._stream, termios.FIONREAD, bytes(4)))
