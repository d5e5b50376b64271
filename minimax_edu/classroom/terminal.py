"""What the commands share: paths as they are typed, and messages that any console can show."""

import os
import re
import sys
from pathlib import Path
from typing import TextIO


def typed_path(text: str) -> Path:
    return Path(os.path.expanduser(text))  # Windows shells leave ~ to the program.


def tell(message: str, stream: TextIO | None = None) -> None:
    """Students' names and code may hold anything, and a Windows console cannot show it all."""
    stream = stream or sys.stdout
    encoding = stream.encoding or "utf-8"
    text = re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", " ", message)
    print(text.encode(encoding, errors="replace").decode(encoding), file=stream, flush=True)


def warn(message: str) -> None:
    tell(message, sys.stderr)
