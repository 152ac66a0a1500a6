"""Pairing each span of hours with its days and season, which may be typed before it or after."""

import re
from dataclasses import dataclass

from tripwright.guide.ingest.listings.hours_tokens import WEEK, Token, Unreadable, reduce, signs

# A season such as "summer" starts with this, since it has no dates.
VAGUE = "?"


@dataclass
class HoursRule:
    times: list[Token]
    days: frozenset[int] | None = None
    """None when not said, and empty for "other days"."""
    season: str | None = None
    names_meals: bool = False

    @property
    def ends(self) -> list[object]:
        """Each time of opening or closing, as a clock's or as a word."""
        return [end for t in self.times for end in (t.value if t.sign == "T" else [t.value])]

    def qualify(self, tokens: list[Token]) -> None:
        days = [token.value for token in tokens if token.sign == "d"]
        # In "daily, M-F" the first word is a habit.
        days = [each for each in days if each != WEEK] or days
        if days and not (self.days and days == [WEEK]):
            if self.days not in (None, WEEK):
                raise Unreadable
            self.days = frozenset().union(*days)
        for season in (token.value for token in tokens if token.sign == "S"):
            if self.season:
                raise Unreadable
            self.season = season


def rules_of(tokens: list[Token]) -> list[HoursRule]:
    names_meals = "L" in signs(tokens)
    tokens = _plain(tokens)
    row = signs(tokens)
    groups = list(re.finditer(r"[TU](?:,*T)*", row))
    if not groups or re.search(r"[^dSTU,;()]", row):
        raise Unreadable
    leading = row[: groups[0].start()]
    rules: list[HoursRule] = []
    at = 0
    for group, following in zip(groups, [*groups[1:], None], strict=True):
        times = [token for token in tokens[group.start() : group.end()] if token.sign != ","]
        rule = HoursRule(times, names_meals=names_meals)
        rule.qualify(tokens[at : group.start()])
        at = group.end()
        at += _trail(row[at : following.start()], leading, rule) if following else len(row)
        rule.qualify(tokens[group.end() : at])
        if rules and "S" in leading and not rule.season:
            rule.season = rules[-1].season
        rules.append(rule)
    # In "Sa 10-4, Su 12-4; May-Oct" the season is that of both.
    if row.count("S") == 1 and re.search(r"[,;]S[,;)]*$", row) and not re.search(r"\([^)]*S", row):
        for rule in rules:
            rule.season = rules[-1].season
    return rules


def _plain(tokens: list[Token]) -> list[Token]:
    """With only days, seasons, spans and punctuation left."""
    tokens = reduce(tokens, r"(?<=L)\([da,]+\)|\([Ls]+\)", lambda run: run[1:-1])
    tokens = reduce(tokens, r"x(?=[dS,]+[TU])", lambda _: [Token(",")])
    tokens = reduce(tokens, r"(?<=[daSsL])-(?=T)|(?<=T)-(?=[da])|L", lambda _: [])
    tokens = reduce(tokens, r"[sR]", lambda run: [Token("S", VAGUE + run[0].value)])
    tokens = reduce(tokens, r"S(?:\(S\)|,*S)+", _one_season)
    if re.match(r"[^T]*[da]", signs(tokens)):
        tokens = reduce(tokens, r"(?<=T)a(?=[,;(])", lambda _: [])
    tokens = reduce(tokens, r"a", lambda _: [Token("d", WEEK)])
    return reduce(tokens, r"r", lambda _: [Token("d", frozenset())])


def _one_season(run: list[Token]) -> list[Token]:
    names = [token.value for token in run if token.sign == "S"]
    return [Token("S", ",".join([name for name in names if VAGUE not in name] or names))]


def _trail(gap: str, leading: str, rule: HoursRule) -> int:
    """How much of what lies between two spans belongs to the first."""
    if bracket := re.match(r"\([dS,]*\)", gap):
        return bracket.end()
    if gap[:1] not in ("d", "S"):
        if "d" not in leading and re.fullmatch(r"[,;]+d.*[,;]", gap):
            raise Unreadable
        return 0
    if (rule.days if gap[0] == "d" else rule.season) is not None:
        return 0
    if ended := re.match(r"[^;(]*[;(]", gap):
        return ended.end()
    if gap[0] in leading and "," not in gap:
        return 0
    if gap.endswith(",") or "," not in gap:
        return len(gap)
    # In "9-5 M-F, Sa, Su 10-2" Saturday could go either way.
    if re.search(r"d,+d.*,+d", gap):
        raise Unreadable
    return gap.rindex(",")
