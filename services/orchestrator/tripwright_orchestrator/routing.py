"""Works out what a message in plain words is about, without calling any specialist."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from tripwright.serving.agent import Turn
from tripwright_orchestrator.plan_store import Subject

# A message shows what it is about early, and this bounds the patterns' work.
READ_CHARACTERS = 3000
NEW_MONEY_SUBJECT = re.compile(r"\b(?:convert|exchange|reimburse|list|show|export|import)\b", re.I)
CLAIM_FIELDS = {"claim_id", "purpose"}


@dataclass(frozen=True)
class Route:
    intent: str
    plan_id: str = ""


@dataclass(frozen=True)
class _Rule:
    intent: str
    needs: str | None
    patterns: list[re.Pattern[str]]
    unless: list[re.Pattern[str]]


@cache
def _rules() -> list[_Rule]:
    table = tomllib.loads((files(__package__) / "routes.toml").read_text("utf-8"))
    return [
        _Rule(
            rule["intent"],
            rule.get("needs"),
            [re.compile(pattern, re.IGNORECASE) for pattern in rule["patterns"]],
            [re.compile(pattern, re.IGNORECASE) for pattern in rule.get("unless", [])],
        )
        for rule in table["rule"]
    ]


def _matched(turn: Turn, subject: Subject) -> Route | None:
    text = turn.text.strip()[:READ_CHARACTERS].replace("’", "'")
    for rule in _rules():
        if rule.needs and not subject.recommended:
            continue
        found = next(filter(None, (pattern.search(text) for pattern in rule.patterns)), None)
        if found and not any(pattern.search(text) for pattern in rule.unless):
            return Route(rule.intent, found.groupdict().get("id") or "")
    return None


def route(turn: Turn, subject: Subject) -> Route:
    if turn.data is not None and turn.data.keys() & CLAIM_FIELDS:
        return Route("treasurer")
    matched = _matched(turn, subject)
    if turn.files and (matched is None or matched.intent != "treasurer"):
        return Route("check")
    return matched or (Route("edit", subject.plan_id) if subject.plan_id else Route("plan"))


def is_greeting(text: str) -> bool:
    greet = next(rule for rule in _rules() if rule.intent == "greet")
    return bool(greet.patterns[0].search(text.strip()[:READ_CHARACTERS])) and bool(text.strip())


def takes_as_answer(opening: Turn, turn: Turn) -> bool:
    """A message that plainly starts something else leaves the open question unanswered."""
    matched = _matched(turn, Subject())
    if matched is None or matched.intent == "thank" or not turn.text.strip():
        return True
    # A claim's details read like a claim, but a command is a new subject.
    about_money = matched.intent == route(opening, Subject()).intent == "treasurer"
    return about_money and not NEW_MONEY_SUBJECT.search(turn.text[:READ_CHARACTERS])
