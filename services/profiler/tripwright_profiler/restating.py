"""A model puts each clause into plain English, and the rules say whether to believe it."""

import re
from dataclasses import dataclass, replace

from tripwright.contracts.note import Note
from tripwright.contracts.plan import Plan
from tripwright.contracts.wishes import Avoid, Exclusion, Interest, MustSee, Theme
from tripwright.data_files import load_toml
from tripwright.llm.failure import ModelFailed
from tripwright.llm.model import Model
from tripwright.llm.prompt import Output, Prompt
from tripwright.reading.amounts import find_amounts
from tripwright.reading.draft import RequestDraft
from tripwright.reading.reader import MAX_CHARACTERS, passage_of, read_into
from tripwright.render.notes import note
from tripwright.render.text import plain
from tripwright_profiler.languages import figures_in, is_english, refuses, with_plain_amounts
from tripwright_profiler.rules import RuleReader

LONGEST_ENGLISH = 300
# The point in "6. April" ends nothing.
_BETWEEN_CLAUSES = re.compile(r"((?:,|(?<!\b\d)(?<!\b\d\d)\.)(?:\s+|$)|[;!?\n。、，！？；]\s*)")
_LANGUAGE = re.compile(r"([a-z]{2,3})(?:[-_][a-z]{2,4})?")


class Restated(Output):
    id: int
    english: str


class Restatement(Output):
    language: str
    clauses: list[Restated]


@dataclass
class Clause:
    typed: str
    ending: str
    english: str | None = None
    """The model's, where it is believed."""

    @property
    def text(self) -> str:
        """One that the model did not help with stays, so that it is listed if unread."""
        return self.english or with_plain_amounts(self.typed)


@dataclass(frozen=True)
class Paraphrase:
    language: str
    clauses: list[Clause]

    @property
    def foreign(self) -> bool:
        return self.language != "en"

    @property
    def text(self) -> str:
        return "".join(each.text + each.ending for each in self.clauses)

    @property
    def assumption(self) -> Note:
        if self.foreign:
            return note("paraphrase.whole", english=plain(self.text))
        clauses = [
            note("paraphrase.clause", words=plain(each.typed), english=each.english)
            for each in self.clauses
            if each.english
        ]
        return note("paraphrase.clauses", clauses=clauses)


def plain_draft(text: str, rules: RuleReader, *, guess_city: bool = True) -> RequestDraft:
    """What the rules make of words in any language."""
    draft = RequestDraft(rules.today, rules.guides.names(), any_language=True)
    passage = passage_of(with_plain_amounts(text)[:MAX_CHARACTERS], draft.names, text)
    read_into(draft, passage, guess_city=guess_city)
    return draft


def is_unclear(draft: RequestDraft) -> bool:
    return bool(draft.not_understood or draft.of_kind(Theme) or draft.unknown_city)


def _clauses(text: str) -> list[Clause]:
    parts = _BETWEEN_CLAUSES.split(text)
    return [
        Clause(typed.strip(), ", " if ending[:1] in (",", "、", "，") else ". " if ending else "")
        for typed, ending in zip(parts[::2], [*parts[1::2], ""], strict=True)
        if typed.strip()
    ]


def _sums(text: str) -> set[tuple[object, str | None]]:
    """Each amount, both alone and with each currency that it may be in."""
    amounts = find_amounts(with_plain_amounts(text))
    return {(each.value, code) for each in amounts for code in (None, *each.currencies)}


def _keeps_figures(typed: str, english: str) -> bool:
    given, heard = _sums(typed), find_amounts(english)
    if given or heard:
        same = all((each.value, each.currency()) in given for each in heard)
        return same and {each.value for each in heard} == {value for value, _ in given}
    before, after = figures_in(typed), figures_in(english)
    return bool(before & after) or not (before and after)


def _subjects(draft: RequestDraft, *kinds: type) -> set[object]:
    return {wish.subject for wish in draft.wishes if isinstance(wish, kinds)}


def _keeps_refusals(typed: str, said: RequestDraft, heard: RequestDraft, *, foreign: bool) -> bool:
    wanted, refused = _subjects(said, Interest, MustSee), _subjects(heard, Exclusion, Avoid)
    unread = any(each.code == "unused.refused" for each in said.not_understood)
    if unread or refuses(typed) or _subjects(said, Exclusion, Avoid):
        newly_wanted = _subjects(heard, Interest, MustSee) - wanted or heard.of_kind(Theme)
        return bool(refused) or not newly_wanted
    # In another language the rules take any name for a wish, even after "remove".
    return foreign or not wanted & refused


def _facts(draft: RequestDraft) -> list[object]:
    """What it says, whatever the words."""
    trip = [draft.area, draft.origin, draft.dates and draft.dates.span, draft.length]
    party = replace(draft.party, quote="") if draft.party.counted or draft.party.plural else None
    wishes = [wish.meaning for wish in [*draft.wishes, *draft.undecided]]
    cities = [city.matches for city in draft.cities]
    return list(filter(None, [*trip, *cities, party, *draft.budgets, draft.unlimited, *wishes]))


def _adds_something(said: RequestDraft, heard: RequestDraft, *, foreign: bool) -> bool:
    """Otherwise a wish could vanish into words that mean nothing."""
    if foreign:
        return bool(_facts(heard) or heard.not_understood)
    return any(fact not in _facts(said) for fact in _facts(heard))


def _believed(typed: str, english: str, rules: RuleReader, *, foreign: bool, edit: bool) -> bool:
    if not (0 < len(english) <= LONGEST_ENGLISH and _keeps_figures(typed, english)):
        return False
    said, heard = plain_draft(typed, rules), plain_draft(english, rules)
    useful = edit or _adds_something(said, heard, foreign=foreign)
    return useful and _keeps_refusals(typed, said, heard, foreign=foreign)


def _prompt(clauses: list[Clause], plan: Plan | None) -> Prompt:
    wording = load_toml("tripwright_profiler", "languages")["prompt"]
    data = {"clauses": [{"id": n, "text": each.typed} for n, each in enumerate(clauses, 1)]}
    if plan is None:
        return Prompt("profiler", wording["task"] + wording["request"], data)
    stops = [stop.name for day in plan.days for stop in day.stops]
    return Prompt("profiler", wording["task"] + wording["edit"], {**data, "stops": stops})


async def restate(
    text: str, plan: Plan | None, rules: RuleReader, model: Model
) -> Paraphrase | None:
    """None if the model only repeats the text. Raises ModelFailed if none of it is believed."""
    clauses, edit = _clauses(text), plan is not None
    answer = await model.ask(_prompt(clauses, plan), Restatement)
    code = _LANGUAGE.fullmatch(answer.language.lower())
    if code is None or not answer.clauses:
        raise ModelFailed("nonsense")
    paraphrase = Paraphrase("en" if is_english(text, rules.guides.names()) else code[1], clauses)
    offered = {each.id: plain(each.english).rstrip(".,; ") for each in answer.clauses}
    foreign, reworded = paraphrase.foreign, False
    for number, clause in enumerate(clauses, 1):
        typed, english = clause.typed, offered.get(number, "")
        needed = foreign or edit or is_unclear(plain_draft(typed, rules))
        if needed and english.casefold() != typed.casefold():
            reworded = True
            if _believed(typed, english, rules, foreign=foreign, edit=edit):
                clause.english = english
    if not reworded:
        return None
    if len(paraphrase.text) > MAX_CHARACTERS or not any(each.english for each in clauses):
        raise ModelFailed("nonsense")
    return paraphrase
