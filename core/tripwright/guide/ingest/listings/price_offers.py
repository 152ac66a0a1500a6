"""The amounts in a typed price, each with the words that say whom and what it is for."""

import re
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from tripwright.guide.ingest.listings.cues import cues, data
from tripwright.text.amounts import Figure, find_figures, likeliest_amount
from tripwright.text.currencies import meant_locally
from tripwright.text.numbers import LIMIT, NUMBER, UNITS, readings

# Of "10/5 lei" the adult pays the most, unless a family's ticket is among them.
_ALTERNATIVES = re.compile(
    rf"(?<![\d.,]){NUMBER}(?: ?/ ?{NUMBER}(?![.,]?\d| ?(?:g|h|hrs?|hours?|min|days?)\b))+"
)
_RANGE = re.compile(r"\+? ?(?:-|~|to|\.\.) ?")
_FREE = re.compile(r"\b(?:free|no charge|no fee|gratis)\b")
_AGES = re.compile(
    r"(?:\b(?:under|below|younger than)(?: the)?(?: age)?(?: of)?[ -]|< ?)(?P<under>\d\d?)s?\b"
    r"|\b(?P<to>\d\d?)(?: ?(?:years?|yrs?)(?: old)?)? (?:and|&|or) (?:under|younger|below)"
    r"|\b(?:up to(?: age)? |1?\d ?(?:-|to) ?)(?P<top>1?\d)\b(?! ?(?:[.,:]\d|[ap]\.?m))"
    r"|\b(?P<older>[56]\d) ?(?:\+|and (?:over|up|older))"
)
# What follows one of these describes the ticket, and does not say whom it is for.
_REMARK = re.compile(r"\b(?:(?:not )?(?:in|ex)clud|however|depending|with (?!student)|w/o|if )")


@dataclass
class Offer:
    low: Decimal
    high: Decimal
    currencies: tuple[str, ...]
    """Those that its sign may mean; none where it has no sign."""
    plus: bool = False
    before: str = ""
    after: str = ""

    @property
    def words(self) -> str:
        return f"{self.before} | {self.after}"

    @cached_property
    def labels(self) -> set[str]:
        said = f"{self.before} | {_REMARK.split(self.after)[0]}"
        labels = set(
            cues("prices", "labels").find(
                re.sub(r"(two|2)[ -](?=course|hour|day|night|dish|piece)", "", said)
            )
        )
        unit = re.match(r" ?(?:per |/ ?)([a-z]+)", self.after)
        if unit and unit[1] not in data("prices")["per_adult"].split():
            labels.add("extra")
        if re.match(r"\W*(with|if) ", self.after) and not self.high:
            labels.add("condition")
        if (ages := self._ages) and not labels & {"adult", "meal", "small", "main"}:
            labels.add("concession" if ages["older"] else "child")
        return labels

    @property
    def up_to_age(self) -> int | None:
        if not (ages := self._ages) or ages["older"]:
            return None
        return int(ages["under"]) - 1 if ages["under"] else int(ages["to"] or ages["top"])

    @property
    def is_floor(self) -> bool:
        opens = re.search(
            r"\b(from|start\w*( at)?|over|(?<!no )more than|at least)\W*$", self.before
        )
        closes = re.match(r"\W*(and (up|above|over)|upward|or more)", self.after)
        return self.plus or (self.low == self.high and bool(opens or closes))

    @cached_property
    def _ages(self) -> re.Match[str] | None:
        words = self.words.split(" ")
        return _AGES.search(" ".join(str(UNITS.index(w)) if w in UNITS else w for w in words))


def offers_in(text: str, local: str) -> list[Offer]:
    """Of text in lower case, from a city where `local` is spent."""
    counted = 1 if "famil" in text else None
    text = _ALTERNATIVES.sub(
        lambda found: max(found[0].split("/")[:counted], key=readings).strip(), text
    )
    offers: list[Offer] = []
    gaps, at = [], 0
    for start, end, ends in _stretches(text):
        offer = _offer(ends, local, plus="+" in text[start : end + 1].replace("e+", ""))
        gap, at = text[at:start], end + text.startswith("+", end)
        if offer is None:
            return []
        if not offers or gap.strip() != "/":
            offers.append(offer)
            gaps.append(gap)
        elif offer.currencies == offers[-1].currencies and offer.high > offers[-1].high:
            offers[-1] = offer
    signed = next((each.currencies for each in offers if each.currencies), ())
    for offer in offers:
        offer.currencies = offer.currencies or (signed if offer.high else ())
    if offers:
        _share_words(offers, [*gaps, text[at:]])
    return offers


def _stretches(text: str) -> list[tuple[int, int, list[Figure]]]:
    """Where each price starts and ends, and its figures: two for a range, and none for "free"."""
    ranges: list[list[Figure]] = []
    for figure in map(Figure.unsigned, find_figures(text, local=True)):
        last = ranges[-1] if ranges else []
        if len(last) == 1 and _RANGE.fullmatch(text, last[0].end, figure.start):
            last.append(figure)
        else:
            ranges.append([figure])
    found = [(ends[0].start, ends[-1].end, ends) for ends in ranges if _is_money(ends, text)]
    not_free = r"(gluten|sugar|smoke|duty|tax|toll|not|feel|from)[ -]$"
    free = (each for each in _FREE.finditer(text) if not re.search(not_free, text[: each.start()]))
    return sorted([*found, *((*each.span(), []) for each in free)], key=lambda each: each[0])


def _is_money(ends: list[Figure], text: str) -> bool:
    """A number with no sign is a price only under a label, or where little else is said."""
    before, after = text[: ends[0].start], text[ends[-1].end :].removeprefix("+")
    labelled = re.search(r"\b(adults?|foreigners?):? $", before) and re.match(r"[,;]|$", after)
    nothing = r"(?:[ .:~/-]|about|around|approx|from|price|for two|for 2|per person|pp)*"
    signed = any(figure.marks for figure in ends)
    return bool(signed or (labelled and len(ends) == 1) or re.fullmatch(nothing, before + after))


def _offer(ends: list[Figure], local: str, *, plus: bool) -> Offer | None:
    if not ends:
        return Offer(Decimal(0), Decimal(0), ())
    named = [meant_locally(mark) for figure in ends for mark in figure.marks]
    currencies = min(named, key=len, default=())
    currency = currencies[0] if currencies and local not in currencies else local
    first, last = ends[0].number, ends[-1].number
    # In "20-30k" both ends are thousands.
    if last.endswith("k") and first[-1].isdigit():
        first += "k"
    low, high = likeliest_amount(first, currency), likeliest_amount(last, currency)
    if low is None or high is None or max(low, high) >= LIMIT:
        return None
    # "¥50-8" has lost a digit, and "20-30,000" has not written its thousands.
    if (high < low and not all(figure.marks for figure in ends)) or high > 500 * low > 0:
        return None
    return Offer(min(low, high), max(low, high), currencies, plus)


def _share_words(offers: list[Offer], gaps: list[str]) -> None:
    """Words between two amounts go to the one on their side of the punctuation."""
    labelled = gaps[0].rstrip().endswith(":") or cues("prices", "labels").find(gaps[0])
    labels_first = bool(labelled) and not cues("prices", "labels").find(gaps[-1])
    offers[0].before = gaps[0]
    for offer, following, gap in zip(offers, [*offers[1:], None], gaps[1:], strict=True):
        bracket = re.match(r"( ?)\(([^()]*)\)" if labels_first else r"([^,;.(]*)\(([^()]*)\)", gap)
        if bracket:
            short = len(bracket[2].split()) <= 4 and not re.search(
                r"\d{3}|(for|reduced) ?\d", bracket[2]
            )
            offer.after = bracket[1] + (bracket[2] if short or "for two" in bracket[2] else "")
            gap = gap[bracket.end() :]
        own, rest = (
            _split(gap, labels_first) if following else (re.split(r"[,;(|]|\. ", gap)[0], "")
        )
        offer.after += own
        if following:
            following.before = rest


def _split(gap: str, labels_first: bool) -> tuple[str, str]:
    if re.fullmatch(r" and [^,]*, ?", gap):
        return "", gap
    stops = re.split(r"[;|]|\.(?: |$)|\((?![^()]*\))", gap)
    if len(stops) > 1:
        return stops[0].partition(",")[0], stops[-1]
    if "," in gap:
        own, _, rest = gap.partition(",")
        return own, rest
    if labels_first:
        return "", gap
    joins = list(re.finditer(r" - |/|\b(?:and|or|but|plus)\b(?! (?:under|up|over|younger))", gap))
    if joins:
        return gap[: joins[-1].start()], gap[joins[-1].end() :]
    return ("", gap) if gap.rstrip().endswith(":") else (gap, "")
