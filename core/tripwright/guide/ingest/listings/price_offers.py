"""The amounts in a typed price, each with the words that say whom and what it is for."""

import re
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from tripwright.guide.ingest.listings.cues import data, phrase, says, suggested
from tripwright.text.amounts import Figure, find_figures, likeliest_amount
from tripwright.text.currencies import meant_locally
from tripwright.text.numbers import LIMIT, NUMBER, UNITS, readings

# Of "10/5 lei" the adult pays the most, unless a family's ticket is among them.
_ALTERNATIVES = re.compile(
    rf"(?<![\d.,]){NUMBER}(?: ?/ ?{NUMBER}(?![.,]?\d| ?(?:g|h|hrs?|hours?|min|days?)\b))+"
)
_RANGE = re.compile(r"\+? ?(?:-|~|to|\.\.) ?")


@dataclass(eq=False)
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
        said = f"{self.before} | {phrase('remark').split(self.after)[0]}"
        labels = set(suggested("prices", phrase("two_things").sub("", said)))
        unit = re.match(r" ?(?:per |/ ?)([a-z]+)", self.after)
        if unit and unit[1] not in data("prices")["per_adult"].split():
            labels.add("extra")
        if re.match(r"\W*(with|if) ", self.after) and not self.high:
            labels.add("condition")
        if (ages := self._ages) and not labels & {"adult", "meal", "small", "main"}:
            labels.add("concession" if ages["older"] else "child")
        return labels

    @property
    def diners(self) -> int:
        return 2 if "for_two" in self.labels else 1

    @property
    def up_to_age(self) -> int | None:
        if not (ages := self._ages) or ages["older"]:
            return None
        return int(ages["under"]) - 1 if ages["under"] else int(ages["to"] or ages["top"])

    @property
    def is_floor(self) -> bool:
        open_ended = says("from", self.before) or says("and_up", self.after)
        return self.plus or (self.low == self.high and open_ended)

    @cached_property
    def _ages(self) -> re.Match[str] | None:
        words = (str(UNITS.index(w)) if w in UNITS else w for w in self.words.split(" "))
        return phrase("ages").search(" ".join(words))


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
    for free in phrase("free").finditer(text):
        if not says("not_free", text[: free.start()]):
            found.append((*free.span(), []))
    return sorted(found, key=lambda each: each[0])


def _is_money(ends: list[Figure], text: str) -> bool:
    """A number with no sign is a price only under a label, or where little else is said."""
    before, after = text[: ends[0].start], text[ends[-1].end :].removeprefix("+")
    labelled = re.search(r"\b(adults?|foreigners?):? $", before) and re.match(r"[,;]|$", after)
    alone = phrase("nothing_else").fullmatch(before + after)
    signed = any(figure.marks for figure in ends)
    return bool(signed or (labelled and len(ends) == 1) or alone)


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
    labelled = gaps[0].rstrip().endswith(":") or suggested("prices", gaps[0])
    labels_first = bool(labelled) and not suggested("prices", gaps[-1])
    offers[0].before = gaps[0]
    for offer, following, gap in zip(offers, [*offers[1:], None], gaps[1:], strict=True):
        bracket = re.match(r"( ?)\(([^()]*)\)" if labels_first else r"([^,;.(]*)\(([^()]*)\)", gap)
        if bracket:
            aside = bracket[2]
            short = len(aside.split()) <= 4 and not re.search(r"\d{3}|(for|reduced) ?\d", aside)
            offer.after = bracket[1] + (aside if short or "for two" in aside else "")
            gap = gap[bracket.end() :]
        if following:
            own, following.before = _split(gap, labels_first)
        else:
            own = re.split(r"[,;(|]|\. ", gap)[0]
        offer.after += own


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
