"""A line as sentences of tokens: names, times, lengths, prices, words and marks."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from tripwright.contracts.places import Place
from tripwright.reading.amounts import Amount
from tripwright.text.clocks import find_lengths
from tripwright.text.names import fold, kinds_in
from tripwright_critic.checking.forms.lines import Span
from tripwright_critic.checking.naming.name import Name
from tripwright_critic.checking.prices import prices_in
from tripwright_critic.checking.reader.clocks import NAME, Times, times_in
from tripwright_critic.checking.reader.words import LONGEST_PHRASE, sorts_of

Scope = Literal["main", "bracket", "described", "refused", "maybe"]
SAID: tuple[Scope, ...] = ("main", "bracket")
Role = Literal["stop", "likely", "doubt", "mention", "near", "stand_by", "aside"]
"""A `likely` one is read as a stop, but no finding rests on it. A `doubt` is listed as unchecked,
and so is a `mention` of a place that is closed that day. An `aside` is plainly no stop."""

_PIECE = re.compile(
    r"[^\W_]+(?:'[^\W_]+)*|->|>|//|(?<!\w)-+|-+(?!\w)|[.!?]+(?!\w)|[,;:|·•&+/()\[\]@~]"
)
_MARKS = {
    **dict.fromkeys(".!", "end"), **dict.fromkeys(":|·•-", "colon"), **dict.fromkeys("&+", "and"),
    **dict.fromkeys("([", "opening"), **dict.fromkeys(")]", "closing"),
    "?": "question", ",": "comma", ";": "semicolon", "/": "or", "@": "at", "~": "rough",
}  # fmt: skip
_ABBREVIATIONS = {"st", "ste", "mt", "approx", "g", "e", "incl", "vs", "no", "dr", "ca", "est"}
_AREAS = {"neighbourhood", "square", "shopping"}
_OTHER_LABELS = {
    "am": "morning", "first thing": "morning", "lunchtime": "lunch", "pm": "afternoon",
    "eve": "evening", "after dark": "evening",
}  # fmt: skip
_HOURS, _HOURS_AND_MINUTES = re.compile(r"\d\d?h"), re.compile(r"\d\d?h(\d\d)?")
_FIGURE = re.compile(r"\d{1,3}(?:\.\d\d?)?")
_LOW = re.compile(r"(?<![\d:.])(\d\d?(?:\.5)?) ?(?:-|to) ?$")
_LONGEST_VISIT = 7 * 60
# Words are compared with each other within a sentence, so one that runs on is read as several.
_LONGEST_SENTENCE = 200
# In text with no capitals, only "at" shows that ordinary words are an eatery's name.
_TABLE = re.compile(
    r"(?:lunch|dinner|coffee|drinks) at (?:the )?([a-z']+(?: [a-z']+){0,2})(?= ?(?:$|[,.;(]))"
)
_BLANK = "\0"


@dataclass(eq=False, slots=True)
class Token:
    start: int
    end: int
    sorts: frozenset[str]
    word: str = ""
    name: Name | None = None
    times: Times | None = None
    minutes: int | None = None
    price: Amount | None = None
    scope: Scope = "main"
    step: int = 0
    """Which of the things that its sentence tells, one after another, it belongs to."""
    part: int = 0
    """The same, between commas."""
    role: Role = "aside"
    bold: bool = False
    hedged: bool = False
    """Its time is sure, but not that it is gone into."""

    def is_(self, *sorts: str) -> bool:
        return not self.sorts.isdisjoint(sorts)

    @property
    def place(self) -> Place | None:
        found = self.name.found if self.name else None
        return found if isinstance(found, Place) else None

    @property
    def is_a_stop(self) -> bool:
        return self.role in ("stop", "likely")

    @property
    def is_known(self) -> bool:
        return bool(self.place or (self.name and self.name.elsewhere))

    @property
    def is_vague(self) -> bool:
        """It is only written as a name, and may be a person's or a dish's."""
        name = self.name
        return bool(name and not (name.found or name.sure or name.elsewhere))

    @property
    def is_an_area(self) -> bool:
        """A district, a street or a square, which may only say where something else is."""
        if place := self.place:
            return not place.price.amount and not _AREAS.isdisjoint(place.categories)
        return bool(self.name and self.name.found)


Sentence = list[Token]


def has(tokens: Iterable[Token], *sorts: str) -> bool:
    return any(each.is_(*sorts) for each in tokens)


def lead_of(token: Token, tokens: Sequence[Token], size: int = 4) -> list[Token]:
    """The few words before a token, the nearest first, from no further back than one comma."""
    at = tokens.index(token)
    before = reversed(tokens[max(0, at - size) : at])
    return [each for each in before if each.part >= token.part - 1 and not each.is_("slight")]


def mark(sort: str) -> Token:
    """One that stands between a row's cells."""
    return Token(0, 0, frozenset([sort]))


def tokens_of(text: str, names: Sequence[Name] = (), bold: Sequence[Span] = ()) -> list[Token]:
    free, tokens = list(text), list[Token]()

    def claim(token: Token, blank: str = _BLANK) -> None:
        if all(each not in (_BLANK, NAME) for each in free[token.start : token.end]):
            free[token.start : token.end] = blank * (token.end - token.start)
            tokens.append(token)

    def claim_names(*, known: bool) -> None:
        for name in (each for each in names if bool(each.found) == known and not _is_a_word(each)):
            sort = "city" if name.city and not name.found else "name"
            is_bold = any(a <= name.start + 4 and name.end <= b for a, b in bold)
            claim(Token(name.start, name.end, frozenset([sort]), name=name, bold=is_bold), NAME)

    claim_names(known=True)
    for price in prices_in(text):
        claim(Token(price.start, price.end, frozenset(["price"]), price=price.amount))
    claim_names(known=False)
    for table in _TABLE.finditer("".join(free)) if text.islower() else ():
        if not any(sorts_of(word) or kinds_in(word) for word in table[1].split()):
            name = Name(start=table.start(1), end=table.end(1), words=table[1], sure=False)
            claim(Token(name.start, name.end, frozenset(["name"]), name=name), NAME)
    if any(map(str.isalnum, free)):
        for start, end, minutes in _lengths("".join(free)):
            claim(Token(start, end, frozenset(["length"]), minutes=minutes))
        for times in times_in("".join(free)):
            rough = ["rough"] * ("ish" in text[times.start : times.end].lower())
            claim(Token(times.start, times.end, frozenset(["time", *rough]), times=times))
    return sorted([*tokens, *_words("".join(free))], key=lambda token: token.start)


def _is_a_word(name: Name) -> bool:
    """Such as "nr" or "Supper", which the finder does not know."""
    return not (name.found or name.sure or name.city) and bool(sorts_of(fold(name.words)))


def _lengths(text: str) -> Iterator[tuple[int, int, int]]:
    """ "14h" and "9h30" are times. Of "2-3 hours", the 2 counts."""
    for start, end, minutes in find_lengths(text):
        hours = _HOURS.fullmatch(text, start, end) and _HOURS_AND_MINUTES.match(text, start)
        low, top = _LOW.search(text, max(0, start - 9), start), _FIGURE.match(text, start)
        if hours and (not start or minutes >= _LONGEST_VISIT):
            continue
        if low and top and float(low[1]) < float(top[0]):
            yield low.start(), end, round(minutes * float(low[1]) / float(top[0]))
        elif hours:
            yield start, hours.end(), minutes + int(hours[1] or 0)
        else:
            yield start, end, minutes


def _words(free: str) -> Iterator[Token]:
    pieces = list(_PIECE.finditer(free))
    plain = [fold(each[0]) or each[0] for each in pieces]
    at = plain.index(":") if ":" in plain[:3] else 0
    if period := _OTHER_LABELS.get(" ".join(plain[:at])):
        yield Token(pieces[0].start(), pieces[at - 1].end(), sorts_of(period), period)
    else:
        at = 0
    while at < len(pieces):
        end = at + _phrase_size(pieces, plain, at)
        sorts = _sorts(pieces[at], plain[at:end], plain[max(0, at - 1)], plain[end : end + 1])
        yield Token(pieces[at].start(), pieces[end - 1].end(), sorts, " ".join(plain[at:end]))
        at = end


def _sorts(piece: re.Match[str], words: list[str], before: str, after: list[str]) -> frozenset[str]:
    if piece[0] in ("->", ">", "//"):
        return frozenset(["then", "arrow"])
    if not piece[0][0].isalnum():
        shortens = piece[0] == "." and before in _ABBREVIATIONS
        return frozenset(["slight" if shortens else _MARKS[piece[0][-1]]])
    sorts = sorts_of(*words)
    if "before" in sorts and any("go" in sorts_of(each) for each in after):
        return frozenset(["then"])  # "Before heading to the Louvre"
    # "No-queue" refuses nothing, and "little-known" begins no description.
    is_joined = not words[1:] and "-" in piece.string[max(0, piece.start() - 1) : piece.end() + 1]
    return sorts - {"refuses", "describes"} if is_joined else sorts


def _phrase_size(pieces: list[re.Match[str]], plain: list[str], at: int) -> int:
    for size in range(min(LONGEST_PHRASE, len(pieces) - at), 1, -1):
        run = pieces[at : at + size]
        unbroken = run[-1].end() - run[0].start() == sum(len(each[0]) + 1 for each in run) - 1
        if unbroken and sorts_of(*plain[at : at + size]):
            return size
    return 1


def sentences(tokens: Sequence[Token]) -> list[Sentence]:
    """Each keeps the mark that ends it. None ends inside brackets."""
    found: list[Sentence] = [[]]
    depth = 0
    for token in tokens:
        found[-1].append(token)
        depth = max(depth + token.is_("opening") - token.is_("closing"), 0)
        closes_one = token.is_("closing") and found[-1][0].is_("opening")
        closes_one = closes_one and any(each.is_("end") for each in found[-1][-2:])
        is_endless = len(found[-1]) >= _LONGEST_SENTENCE
        if is_endless or ((token.is_("end", "question") or closes_one) and not depth):
            found.append([])
            depth = 0
    return [each for each in found if each]
