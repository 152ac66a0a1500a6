"""A model puts each clause into plain English, and the rules say whether to believe it."""

import datetime as dt
import re
from dataclasses import dataclass, replace

from tripwright.llm.model import ask
from tripwright.llm.prompt import NONSENSE, ModelFailed, Output, Prompt
from tripwright.reading.amounts import Amount, find_amounts
from tripwright.reading.reader import MAX_CHARACTERS, read_into
from tripwright.reading.wishes import Wishes
from tripwright.render.text import plain
from tripwright_profiler.languages import is_english, refuses, with_plain_amounts

LONGEST_ENGLISH = 300
# The point in "6. April" ends nothing.
_BETWEEN_CLAUSES = re.compile(r"((?:,|(?<!\b\d)(?<!\b\d\d)\.)(?:\s+|$)|[;!?\n。、，！？；]\s*)")
_LANGUAGE = re.compile(r"([a-z]{2,3})(?:[-_][a-z]{2,4})?")
_FIGURE = re.compile(r"\d+")
_COMMON = """`clauses` are the parts of a traveller's message, in order. Give its ISO 639-1
language code. Then, for each clause's id, say the same thing in short, literal English. Add
nothing, leave nothing out, keep every "no", and keep figures and currencies as they are written.
Use a place's usual English name. Wordings that work: """
REQUEST = (
    f"{_COMMON}in Rome; 2 days; on 6 April; 3 people; with my wife; 2 children aged 5 and 8; "
    "budget 80 euros per person; I like gardens; no museums; must see the Pantheon; vegetarian; "
    "wheelchair; not much walking; relaxed pace; start at 10:00; staying near Termini; "
    "tickets for the Colosseum at 14:00."
)
EDIT = (
    f"{_COMMON}drop the Pantheon; add the Pantheon; swap lunch for something cheaper; "
    "move the Pantheon to day 2; make it 70 euros; add a day; no museums; start at 10:00; undo. "
    "The message changes a plan whose stops are `stops`."
)


class Restated(Output):
    id: int
    english: str


class Restatement(Output):
    language: str
    clauses: list[Restated]


@dataclass(frozen=True)
class Clause:
    typed: str
    ending: str
    english: str | None = None
    """The model's, where it is believed."""


@dataclass(frozen=True)
class Wording:
    language: str
    clauses: list[Clause]

    @property
    def foreign(self) -> bool:
        return self.language != "en"

    @property
    def text(self) -> str:
        """A clause that the model did not help with stays, so that it is listed if unread."""
        return "".join(
            (each.english or with_plain_amounts(each.typed)) + each.ending for each in self.clauses
        )

    @property
    def note(self) -> str:
        if self.foreign:
            return f'A model read your words as: "{plain(self.text)}"'
        pairs = [f'"{plain(c.typed)}" as "{c.english}"' for c in self.clauses if c.english]
        return f"A model read {', and '.join(pairs)}."


def wishes_in(text: str, today: dt.date, *, any_language: bool = True) -> Wishes:
    wishes = Wishes(any_language=any_language)
    read_into(wishes, with_plain_amounts(text)[:MAX_CHARACTERS], today, guess_city=True)
    return wishes


def is_unclear(wishes: Wishes) -> bool:
    return bool(wishes.not_understood or wishes.other_interests or wishes.unknown_city)


def _clauses(text: str) -> list[Clause]:
    parts = _BETWEEN_CLAUSES.split(text)
    return [
        Clause(typed.strip(), ", " if ending[:1] in (",", "、", "，") else ". " if ending else "")
        for typed, ending in zip(parts[::2], [*parts[1::2], ""], strict=True)
        if typed.strip()
    ]


def _same_sum(heard: Amount, typed: Amount) -> bool:
    currencies = set(heard.currencies)
    return heard.value == typed.value and (not currencies or bool(currencies & {*typed.currencies}))


def _keeps_figures(typed: str, english: str) -> bool:
    typed = with_plain_amounts(typed)
    given, heard = find_amounts(typed), find_amounts(english)
    if not all(any(_same_sum(each, other) for other in given) for each in heard):
        return False
    if given:
        return all(any(each.value == other.value for other in heard) for each in given)
    figures = [{int(each) for each in _FIGURE.findall(text)} for text in (typed, english)]
    return not all(figures) or bool(figures[0] & figures[1])


def _stances(wishes: Wishes, stance: str) -> set[str]:
    return {key for key, each in (wishes.categories | wishes.places).items() if each == stance}


def _keeps_refusals(typed: str, english: str, today: dt.date, *, foreign: bool) -> bool:
    said, heard = wishes_in(typed, today), wishes_in(english, today)
    # The rules list an unread wish after the "no" that governs it.
    unread_refusal = any("…" in each for each in said.not_understood)
    refusing = refuses(typed) or unread_refusal or bool(_stances(said, "against"))
    wanted = (_stances(heard, "for") - _stances(said, "for")) or heard.other_interests
    if refusing and wanted and not _stances(heard, "against"):
        return False
    # In another language the rules take any name for a wish, even after "remove".
    return refusing or foreign or not _stances(said, "for") & _stances(heard, "against")


def _adds_something(typed: str, english: str, today: dt.date, *, foreign: bool) -> bool:
    """Otherwise a wish could vanish into words that mean nothing."""
    before = Wishes() if foreign else wishes_in(typed, today)
    heard = wishes_in(english, today)
    new = vars(replace(heard, not_understood=[], unknown_city=None, any_language=False))
    return bool(foreign and heard.not_understood) or any(
        value not in (vars(before)[name], vars(Wishes())[name]) for name, value in new.items()
    )


def _believed(clause: Clause, english: str, today: dt.date, *, foreign: bool, edit: bool) -> bool:
    if not english or len(english) > LONGEST_ENGLISH:
        return False
    typed = clause.typed
    return (
        _keeps_figures(typed, english)
        and _keeps_refusals(typed, english, today, foreign=foreign)
        and (edit or _adds_something(typed, english, today, foreign=foreign))
    )


async def restate(text: str, today: dt.date, stops: list[str] | None = None) -> Wording:
    """With `stops`, the text is a change to a plan. Raises ModelFailed."""
    clauses = _clauses(text)
    edit = stops is not None
    data = {"clauses": [{"id": n, "text": each.typed} for n, each in enumerate(clauses, 1)]}
    prompt = Prompt(
        "profiler", EDIT if edit else REQUEST, {**data, "stops": stops} if edit else data
    )
    answer = await ask(prompt, Restatement)
    code = _LANGUAGE.fullmatch(answer.language.lower())
    if code is None:
        raise ModelFailed(NONSENSE)
    language = "en" if is_english(text) else code[1]
    foreign = language != "en"
    offered = {each.id: plain(each.english).rstrip(".,; ") for each in answer.clauses}
    doubted = not offered
    for index, clause in enumerate(clauses):
        english = offered.get(index + 1, "")
        if english.casefold() == clause.typed.casefold():
            continue
        if not (foreign or edit or is_unclear(wishes_in(clause.typed, today))):
            continue
        if _believed(clause, english, today, foreign=foreign, edit=edit):
            clauses[index] = replace(clause, english=english)
        else:
            doubted = True
    wording = Wording(language, clauses)
    if len(wording.text) > MAX_CHARACTERS or (doubted and not any(c.english for c in clauses)):
        raise ModelFailed(NONSENSE)
    return wording
