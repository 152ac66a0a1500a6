"""Which of its intents the orchestrator takes a message for, without calling any specialist."""

import re
from pathlib import PurePath

from tripwright.intents import Intent, intent_of
from tripwright.serving.agent import Turn
from tripwright_orchestrator.plan_store import Subject

INTENTS = {"greet", "thank", "check", "treasurer", "list", "show", "recommend", "plan"}
FOLLOW_UPS = {"another", "plan_around"}
CLAIM_FIELDS = {"claim_id", "purpose"}
_KINDS = {".ics": "calendar", ".xlsx": "workbook"}
_ANSWERS = re.compile(r"\W*(?:yes|no|nope)\b", re.IGNORECASE)


def route(turn: Turn, subject: Subject) -> Intent:
    if turn.data is not None and turn.data.keys() & CLAIM_FIELDS:
        return Intent("treasurer")
    among = INTENTS | FOLLOW_UPS if subject.recommended else INTENTS
    intent = intent_of(turn.text, among | {"undo"}, _facts(turn, subject))
    if turn.files and intent.name != "treasurer":
        return Intent("check")
    if intent.name:
        return Intent(intent.name, intent.plan_id or subject.plan_id or "")
    return Intent("edit", subject.plan_id) if subject.plan_id else Intent("plan")


def _facts(turn: Turn, subject: Subject) -> set[str]:
    kinds = {_KINDS.get(PurePath(file.name).suffix.lower(), "file") for file in turn.files}
    return kinds | ({"file"} if kinds else set()) | ({"a_plan"} if subject.plan_id else set())


def is_greeting(text: str) -> bool:
    return any(map(str.isalnum, text)) and bool(intent_of(text, {"greet"}).name)


def takes_as_answer(opening: Turn, turn: Turn) -> bool:
    """A message that plainly starts something else leaves the open question unanswered."""
    intent = intent_of(turn.text, INTENTS).name
    if intent in ("", "thank") or _ANSWERS.match(turn.text) or not turn.text.strip():
        return True
    # A claim's details read like a claim, but a command is a new subject.
    about_money = intent == route(opening, Subject()).name == "treasurer"
    return about_money and not intent_of(turn.text, {"money_command"}).name
