"""Standard output and standard error, as the commands write to them."""

import errno
import io
import json
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from functools import partial
from typing import IO, Any

from rich.console import Console, RenderableType
from rich.text import Text

from graphcoref.errors import OutputError

# What could drive a terminal, or turn the rest of a line around.
_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a\u202b\u202d\u202e\u2066\u2067]")


class Terminal(Console):
    """Standard output. It takes no text for markup."""

    def __init__(self) -> None:
        super().__init__(markup=False, highlight=False, emoji=False)

    def plain(self, text: str, style: str = "") -> Text:
        """A user's text on one line, without what could drive the terminal or fail to encode."""
        shown = _CONTROLS.sub("\ufffd", " ".join(text.split()))
        return Text(shown.encode(self.encoding, "replace").decode(self.encoding), style)

    def print_trimmed(self, layout: RenderableType) -> None:
        """Prints a layout without the spaces that fill its lines."""
        for segments in self.render_lines(layout, pad=False):
            line = Text.assemble(*((text, style or "") for text, style, _ in segments))
            line.rstrip()
            self.print(line, soft_wrap=True)

    def on_broken_pipe(self) -> None:
        """Leaves a closed pipe to `main`; Rich itself would exit with status 1."""
        raise BrokenPipeError


def tell(message: str) -> None:
    """Prints to standard error. A message may quote input, so its controls are spelled out."""
    print(_CONTROLS.sub(lambda sign: ascii(sign[0])[1:-1], message), file=sys.stderr)


def print_json(value: Any) -> None:
    """Prints JSON, in ASCII, which suits every terminal and can drive none."""
    print(json.dumps(value, indent=1))


@contextmanager
def checked_stdout() -> Iterator[None]:
    """Makes a failure to write standard output an OutputError, or a BrokenPipeError."""
    stream = _CheckedStream(sys.stdout or _Closed())
    with redirect_stdout(stream):
        try:
            yield
        finally:
            stream.flush()  # it must fail here, and not at exit


class _Closed(io.TextIOBase):
    """Stands for a stream that was closed before the program began, which Python makes None."""

    @property
    def buffer(self) -> "_Closed":
        return self

    def write(self, text: str) -> int:
        raise OSError(errno.EBADF, "it is closed")


class _CheckedStream:
    def __init__(self, stream: IO[Any] | _Closed) -> None:
        self._stream = stream
        self.write = partial(self._attempt, stream.write)
        self.writelines = partial(self._attempt, stream.writelines)
        self.flush = partial(self._attempt, stream.flush)

    def __getattr__(self, name: str) -> Any:
        value = getattr(self._stream, name)
        return _CheckedStream(value) if name == "buffer" else value

    def _attempt(self, action: Callable[..., Any], *arguments: Any) -> Any:
        try:
            return action(*arguments)
        except OSError as error:
            with suppress(OSError):  # Python would try what is left again at exit, and complain
                os.dup2(os.open(os.devnull, os.O_WRONLY), self._stream.fileno())
            if isinstance(error, BrokenPipeError):
                raise
            raise OutputError(
                f"standard output: cannot write to it ({error.strerror}). "
                "Free some space, or send it elsewhere."
            ) from error
