"""Runs one job for a command, and turns its result into output and an exit code."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from tripwright.errors import TripwrightError
from tripwright.serving.agent import File, Turn
from tripwright_client import output, prompts
from tripwright_client.files import at_terminal, save
from tripwright_client.locate import connected
from tripwright_client.options import NEEDS_ANSWER, REJECTED, Options

if TYPE_CHECKING:
    from pydantic import BaseModel

    from tripwright.contracts.dialogue import Question
    from tripwright.serving.peer import TaskResult


def perform(options: Options, job: "BaseModel", files: Sequence[File] = ()) -> "TaskResult":
    """Returns a completed task. Any other ending is shown, and ends the command."""
    prepared = iter(options.answers)

    def ask(question: "Question") -> Turn | None:
        if (answer := next(prepared, None)) is not None:
            return Turn(text=prompts.chosen(answer, question.options))
        return prompts.ask(question) if at_terminal() and sys.stderr.isatty() else None

    with connected(options) as client:
        result = client.exchange(Turn.of(job, files), ask)
    if result.state == "rejected":
        show(options, result)
        raise typer.Exit(REJECTED)
    if result.state == "input_required":
        _leave_unanswered(options, result.question)
        raise typer.Exit(NEEDS_ANSWER)
    return result


def _leave_unanswered(options: Options, question: "Question") -> None:
    if options.as_json:
        output.show_json(question.model_dump(mode="json", exclude_none=True))
        return
    output.show_text(prompts.question_text(question))
    output.say("There is no terminal to ask at. Run it again with --answer TEXT.")


def show(options: Options, result: "TaskResult") -> None:
    if options.as_json:
        output.show_json({"text": result.text} if result.json is None else result.data)
    else:
        output.show_markdown(result.text)


def run(options: Options, job: "BaseModel", files: Sequence[File] = ()) -> "TaskResult":
    result = perform(options, job, files)
    show(options, result)
    return result


def file_of(result: "TaskResult") -> File:
    if not result.files:
        raise TripwrightError("The agent sent no file.")
    return result.files[0]


def deliver(options: Options, file: File, path: Path | None) -> None:
    target = save(file, path)
    output.say(f"Wrote {target}.")
    if options.as_json:
        output.show_json({"file": str(target), "bytes": len(file.content)})


def deliver_text(options: Options, file: File, path: Path | None) -> None:
    """To the path, or else to standard output."""
    if path and str(path) != "-":
        deliver(options, file, path)
    elif options.as_json and file.media_type != "application/json":
        content = file.content.decode("utf-8-sig")
        output.show_json({"name": file.name, "media_type": file.media_type, "content": content})
    elif sys.stdout.isatty():
        output.show_text(file.content.decode("utf-8-sig"))
    else:
        output.write(file.content)
