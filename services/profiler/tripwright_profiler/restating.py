"""A model puts each clause into plain English, and the rules say whether to believe it."""

import re
from dataclasses import dataclass, replace

from tripwright.contracts.note import Note
from tripwright.contracts.wishes import Avoid, Exclusion, Interest, MustSee, Theme
from tripwright.llm.failure import ModelFailed
from tripwright.llm.model import Model
from tripwright.llm.prompt import Output, Prompt
from tripwright.reading.amounts import Amount, find_amounts
from tripwright.reading.draft import RequestDraft
from tripwright.reading.reader import MAX_CHARACTERS, passage_of, read_into
from tripwright.render.notes import note
from tripwright.render.text import plain
from tripwright_profiler.languages import is_english, refuses, with_plain_amounts
from tripwright_profiler.rules import RuleReader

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
class Paraphrase:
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
    def assumption(self) -> Note:
        if self.foreign:
            return note("paraphrase.whole", english=plain(self.text))
        clauses = [
            note("paraphrase.clause", words=plain(each.typed), english=each.english)
            for each in self.clauses
            if each.english
        ]
        return note("paraphrase.clauses", clauses=clauses)

    def source_of(self, quote: str) -> str | None:
        """The traveller's own clause, for a quote from its paraphrase."""
        sources = (
            each.typed
            for each in self.clauses
            if quote in (each.english or with_plain_amounts(each.typed))
        )
        return next(sources, None)


def draft_of(
    text: str, rules: RuleReader, *, any_language: bool = True, guess_city: bool = True
) -> RequestDraft:
    draft = replace(rules.blank(), any_language=any_language)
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


def _wanted(draft: RequestDraft) -> set[object]:
    return {wish.subject for wish in draft.wishes if isinstance(wish, Interest | MustSee)}


def _refused(draft: RequestDraft) -> set[object]:
    return {wish.subject for wish in draft.wishes if isinstance(wish, Exclusion | Avoid)}


def _keeps_refusals(typed: str, english: str, rules: RuleReader, *, foreign: bool) -> bool:
    said, heard = draft_of(typed, rules), draft_of(english, rules)
    unread_refusal = any(each.code == "unused.refused" for each in said.not_understood)
    refusing = refuses(typed) or unread_refusal or bool(_refused(said))
    wanted = (_wanted(heard) - _wanted(said)) or heard.of_kind(Theme)
    if refusing and wanted and not _refused(heard):
        return False
    # In another language the rules take any name for a wish, even after "remove".
    return refusing or foreign or not _wanted(said) & _refused(heard)


def _facts(draft: RequestDraft) -> list[object]:
    """What it says, whatever the words."""
    trip = [
        draft.area,
        draft.origin,
        draft.dates and draft.dates.span,
        draft.length,
        *draft.budgets,
    ]
    party = replace(draft.party, quote="") if draft.party.counted or draft.party.plural else None
    wishes = [wish.meaning for wish in [*draft.wishes, *draft.undecided]]
    return [*trip, party, draft.unlimited, *(city.matches for city in draft.cities), *wishes]


def _adds_something(typed: str, english: str, rules: RuleReader, *, foreign: bool) -> bool:
    """Otherwise a wish could vanish into words that mean nothing."""
    before = [] if foreign else _facts(draft_of(typed, rules))
    heard = draft_of(english, rules)
    new = any(fact and fact not in before for fact in _facts(heard))
    return new or bool(foreign and heard.not_understood)


def _believed(
    clause: Clause, english: str, rules: RuleReader, *, foreign: bool, edit: bool
) -> bool:
    if not english or len(english) > LONGEST_ENGLISH:
        return False
    typed = clause.typed
    return (
        _keeps_figures(typed, english)
        and _keeps_refusals(typed, english, rules, foreign=foreign)
        and (edit or _adds_something(typed, english, rules, foreign=foreign))
    )


async def restate(
    text: str, rules: RuleReader, model: Model, stops: list[str] | None = None
) -> Paraphrase:
    """With `stops`, the text is a change to a plan. Raises ModelFailed."""
    clauses = _clauses(text)
    edit = stops is not None
    data = {"clauses": [{"id": n, "text": each.typed} for n, each in enumerate(clauses, 1)]}
    prompt = Prompt(
        "profiler", EDIT if edit else REQUEST, {**data, "stops": stops} if edit else data
    )
    answer = await model.ask(prompt, Restatement)
    code = _LANGUAGE.fullmatch(answer.language.lower())
    if code is None:
        raise ModelFailed("nonsense")
    language = "en" if is_english(text, rules.guides.names()) else code[1]
    foreign = language != "en"
    offered = {each.id: plain(each.english).rstrip(".,; ") for each in answer.clauses}
    doubted = not offered
    for index, clause in enumerate(clauses):
        english = offered.get(index + 1, "")
        if english.casefold() == clause.typed.casefold():
            continue
        if not (foreign or edit or is_unclear(draft_of(clause.typed, rules))):
            continue
        if _believed(clause, english, rules, foreign=foreign, edit=edit):
            clauses[index] = replace(clause, english=english)
        else:
            doubted = True
    paraphrase = Paraphrase(language, clauses)
    if len(paraphrase.text) > MAX_CHARACTERS or (doubted and not any(c.english for c in clauses)):
        raise ModelFailed("nonsense")
    return paraphrase
