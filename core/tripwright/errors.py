"""The ways that work stops early. The serving layer turns each into a task state."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pydantic import ValidationError

    from tripwright.contracts.dialogue import Question
    from tripwright.contracts.note import Note


class TripwrightError(Exception):
    """A failure whose message is fit to show: one sentence that names the cause."""


class NeedsAnswer(Exception):
    """The task waits as input-required, then runs again from the start with the answer."""

    def __init__(self, question: "Question") -> None:
        super().__init__(question.question)
        self.question = question


class CannotBeDone(Exception):
    """The task is rejected, with the smallest change that would work."""

    def __init__(self, reason: "Note", suggestion: "Note") -> None:
        super().__init__(reason, suggestion)
        self.reason = reason
        self.suggestion = suggestion


def in_a_sentence(error: "ValidationError") -> str:
    """The first fault, by the name of its field and without the value."""
    first = error.errors(include_input=False, include_url=False)[0]
    field = ".".join(str(step) for step in first["loc"])
    return f"{field}: {first['msg']}." if field else f"{first['msg']}."
