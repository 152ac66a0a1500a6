"""What the traveller types, pipes and attaches, and the files that come back."""

import json
import mimetypes
import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path, PureWindowsPath
from typing import Any

import typer

from tripwright.errors import TripwrightError
from tripwright.render.text import plain, plain_lines
from tripwright.serving.agent import File
from tripwright.serving.limits import MAX_BODY_BYTES, MAX_TEXT_CHARACTERS, shape_fault
from tripwright.text.itinerary_size import within_limit
from tripwright.text.tables import decode, file_text

# Bytes travel as base64, which makes four of every three, and the rest of the message needs room.
MAX_FILE_BYTES = MAX_BODY_BYTES * 5 // 8
# Enough for a fortnight's whole plan, whose request may be what is wanted.
MAX_JSON_BYTES = 2**20


def read_file(path: Path, limit: int = MAX_FILE_BYTES) -> File:
    """`-` is standard input."""
    piped = str(path) == "-"
    name = "input" if piped else plain(path.name)
    try:
        with sys.stdin.buffer if piped else path.open("rb") as source:
            content = source.read(limit + 1)
    except OSError as error:
        raise TripwrightError(f"Cannot read {path}: {error.strerror}.") from None
    if len(content) > limit:
        raise TripwrightError(f"The file {name} is larger than {limit / 2**20:g} MB.")
    if not content.strip():
        raise TripwrightError("Nothing was piped in." if piped else f"The file {name} is empty.")
    return File(name, mimetypes.guess_type(name)[0] or "application/octet-stream", content)


def itinerary_text(content: bytes) -> str:
    """One that is too large is refused here, before any agent is started or waited for."""
    return within_limit(file_text(content))


def read_json(path: Path) -> Any:
    file = read_file(path, MAX_JSON_BYTES)
    text, name = decode(file.content), "The input" if str(path) == "-" else f"The file {file.name}"
    if fault := shape_fault(text.encode()):
        raise TripwrightError(fault)
    try:
        return json.loads(text, object_pairs_hook=_each_key_once)
    except ValueError as error:
        raise TripwrightError(f"{name} is not valid JSON: {error}.") from None


def _each_key_once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    for key, count in Counter(key for key, _ in pairs).items():
        if count > 1:
            raise ValueError(f'an object has the field "{key[:60]}" twice')
    return dict(pairs)


def read_text(words: Sequence[str] | None) -> str:
    """The words of a command line, or standard input for `-` or for none."""
    if list(words or ()) == ["-"] or not (words or at_terminal()):
        content = sys.stdin.buffer.read(4 * MAX_TEXT_CHARACTERS + 4)
        text = decode(content) if content else ""
    else:
        text = " ".join(words or ())
    if len(text) > MAX_TEXT_CHARACTERS:
        raise TripwrightError(f"The text is over {MAX_TEXT_CHARACTERS:,} characters.")
    if not (text := plain_lines(text).strip()):
        raise typer.BadParameter("give some words, or pipe them in.", param_hint="TEXT")
    return text


def at_terminal() -> bool:
    return not sys.stdin.closed and sys.stdin.isatty()


def save(file: File, path: Path | None) -> Path:
    """With no path, the name is the agent's, so it stays in this folder and replaces nothing."""
    target = path or Path(plain(PureWindowsPath(file.name).name).lstrip(".") or "attachment")
    try:
        with target.open("wb" if path else "xb") as output:
            output.write(file.content)
    except OSError as error:
        raise TripwrightError(f"Cannot write {target}: {error.strerror}.") from None
    return target
