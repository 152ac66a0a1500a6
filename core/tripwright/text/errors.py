"""How a parser says that it cannot read something."""

from tripwright.errors import TripwrightError


class Unclear(TripwrightError):
    """What was typed has more than one reading. `options` are ways to write each plainly."""

    def __init__(self, message: str, options: list[str]) -> None:
        super().__init__(message)
        self.options = options


def quoted(text: str) -> str:
    """The start of the text, fit to show in a message."""
    shown = "".join(each if each.isprintable() else " " for each in text[:40])
    return f'"{" ".join(shown.split())}"'
