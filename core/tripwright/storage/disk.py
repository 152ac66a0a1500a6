"""Files that several processes share."""

import os
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from uuid import uuid4

from tripwright.errors import TripwrightError

Stamp = tuple[int, int, int]

LOCK_SECONDS = 20 * 60


def stamp(path: Path) -> Stamp | None:
    """Changes whenever the file is replaced."""
    try:
        status = path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size


def replace(path: Path, content: bytes) -> None:
    """A reader sees the old file or the new one, even after a crash."""
    draft = path.with_name(f".{path.name}.{uuid4().hex}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise TripwrightError(f"Cannot write {path}: {error.strerror}.") from None
    finally:
        with suppress(OSError):
            draft.unlink()


def replace_if_unchanged(path: Path, seen: Stamp, content: bytes) -> None:
    """For what can be worked out again: it gives way to any other writer, and to a full disk."""
    from filelock import FileLock

    with suppress(OSError, TripwrightError), FileLock(path.with_suffix(".lock"), blocking=False):
        if stamp(path) == seen:
            replace(path, content)


@asynccontextmanager
async def locked(path: Path) -> AsyncIterator[None]:
    """Holds the path against other tasks and processes. A process that dies lets go."""
    from filelock import AsyncFileLock, Timeout

    lock = AsyncFileLock(path.with_suffix(".lock"), timeout=LOCK_SECONDS, run_in_executor=False)
    try:
        await lock.acquire()
    except Timeout:
        raise TripwrightError(f"Another process has held {lock.lock_file} too long.") from None
    except OSError as error:
        raise TripwrightError(f"Cannot write in {path.parent}: {error.strerror}.") from None
    try:
        yield
    finally:
        await lock.release()


def hold(path: Path, seconds: float) -> None:
    """Asks every process to wait. The file's time is when the wait ends."""
    until = time.time() + seconds
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
        os.utime(path, (until, until))


def held_for(path: Path) -> float:
    """The seconds left of a `hold`."""
    try:
        return max(path.stat().st_mtime - time.time(), 0)
    except OSError:
        return 0
