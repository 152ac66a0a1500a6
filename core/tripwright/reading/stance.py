"""Whether each thing mentioned is wanted: how far a "no" reaches, and what undoes it."""

from itertools import takewhile

from tripwright.domain.categories import vocabulary
from tripwright.reading.lexicon import word_set
from tripwright.reading.passage import FACTS, Passage, Stance, Token

_LISTED = ("category", "name", "unknown", "allergen", "city", "area", "effort", "meal", "vehicle")
# A "no" reaches these only when it is their own: "no museums, vegetarian" refuses no diet.
_QUALITIES = ("diet", "pace", "spending", "transport", "access", "hour")
_THINGS = _LISTED + _QUALITIES
_FIGURES = ("amount", "time", "date", "length", "walk", "lodging", "booking")
_OPPOSITE: dict[Stance, Stance] = {"for": "against", "against": "for", "neutral": "against"}


class _Scope:
    def __init__(self, passage: Passage) -> None:
        self.passage = passage
        self.tokens = passage.tokens
        self.stance: Stance = "for"
        self.cue: Token | None = None
        self.reached: list[Token] = []
        """The things that the current cue has governed."""
        self.earlier: list[Token] = []
        """Those just before it, which a cue with no object of its own may be about."""

    def open(self, stance: Stance, cue: Token | None = None) -> None:
        self.settle()
        self.earlier = [thing for thing in self.reached if cue and thing.clause == cue.clause]
        self.stance, self.cue, self.reached = stance, cue, []

    def settle(self) -> None:
        """Turns a cue that found no object on what came before: "museums aren't for us"."""
        if self.cue is None or self.reached or self.stance == "for":
            return
        subjects = [thing for thing in self.earlier if thing.kind not in ("city", "area")]
        if self.cue.precedes("every(?:thing|one|body)|being|people"):
            subjects = []  # It has an object, though not one that a plan could hold.
        own = [t for t in subjects if t.cue is None or t.stance == self.stance]
        # In "I love temples and museums aren't for me", the last of a list is a new subject.
        denied = self.cue.follows("is|are") or self.cue.begins("(?:is|are)n'?t")
        subjects = own or (subjects[-1:] if denied and len(subjects) > 1 else [])
        for thing in subjects:
            thing.stance, thing.cue = self.stance, self.cue
        self.cue.used = bool(subjects) or self.stance == "neutral" or self._refer_back(self.cue)

    def _refer_back(self, cue: Token) -> bool:
        """As in "it was sold out, so forget that". Where someone wants it, that is a conflict."""
        if self.stance != "against" or not cue.precedes("<that_thing>"):
            return False
        earlier = [t for t in self.tokens if t.kind in ("name", "category") and t.end < cue.start]
        things = [t for t in earlier if t.clause == earlier[-1].clause >= cue.clause - 2]
        for thing in things:
            if thing.stance == "for":
                wanted = len(things) > 1 or thing.cued_by("like", "want", "see", "for")
                thing.stance, thing.cue = "unsure" if wanted else "against", cue
        return bool(things)

    def _cue_is(self, value: str) -> bool:
        return self.cue is not None and self.cue.value == value

    def meet_cue(self, cue: Token) -> None:
        cue.used = True
        pending = self.cue and not self.reached and self.cue.clause == cue.clause
        if pending and self.stance == "against":
            self._within_refusal(cue)
        elif not (pending and self.stance == "neutral" and cue.value != "not"):
            self._open_at(cue)  # Unless it is the "visiting" of "don't mind visiting".

    def _within_refusal(self, cue: Token) -> None:
        """ "Don't skip" asks for a thing, "don't hate" allows it, and "don't want" refuses it."""
        negated = self._cue_is("not") or cue.follows("hate to")
        shunning = cue.value == "shun" and not cue.begins("too")
        if (negated and shunning) or cue.value in ("miss", "without"):
            feeling = cue.begins(r"(?:hate|dislike|allergic|afraid|scared)\w*")
            cue.value = "allow" if feeling else "see"
            self.stance, self.cue = "neutral" if feeling else "for", cue

    def _open_at(self, cue: Token) -> None:
        if cue.value == "except":
            self.open(_OPPOSITE.get(self.stance, "for"), cue)
        elif cue.value == "miss":
            self.open("against" if cue.follows("a") else "unsure", cue)
        elif cue.value in ("not", "without", "shun"):
            self.open("against", cue)
        elif self._continues_refusal(cue):
            self.reached = []
        else:
            self.open("neutral" if cue.value == "allow" else "for", cue)

    def _continues_refusal(self, cue: Token) -> bool:
        """As in "don't want to see museums or visit churches", and "nothing like museums"."""
        like = cue.plain in ("like", "especially", "including")
        subject = cue.follows(r"(?:i|we|he|she|they|but|do|really|and)(?:'d)?")
        return self.stance == "against" and (cue.follows("n?or") or (like and not subject))

    def meet_verdict(self, at: int) -> None:
        verdict = self.tokens[at]
        following = self.tokens[at + 1].kind if at + 1 < len(self.tokens) else None
        word = verdict.plain
        allergy = word.startswith(("allerg", "intoleran"))
        negated = self._cue_is("not")
        verdict.used = True
        if word == "free":
            # As in "museum-free" or "alcohol free", but not "museums free today".
            last = self.reached[-1:]
            judged = [t for t in last if t.end + 1 == verdict.start and not _is_plural(t)]
            verdict.used = bool(judged) or following != "category"
            self._judge(judged, "against", verdict)
        elif allergy and not self.reached:
            self.open("neutral" if negated else "against", verdict)  # "Allergies: nuts".
        elif following in _LISTED and word in word_set("adjectives"):
            return  # "Fine wines", "boring museums".
        elif negated and not self.reached:
            # "Taxis are not ok", "not a fan", "museums are not boring".
            refusal = verdict.value == "neutral" or word.startswith(("fan", "lover", "buff"))
            self.cue = verdict
            self._judge(self.earlier, "against" if refusal else "neutral", verdict)
        else:
            stance: Stance = "neutral" if allergy and negated else verdict.value
            self._judge(self._subjects(at), stance, verdict)

    def _judge(self, things: list[Token], stance: Stance, verdict: Token) -> None:
        for thing in things:
            # "She loves shopping, me not so much".
            liked = thing.stance == "for" and thing.cued_by("like", "want")
            split = liked and stance == "against" and thing.clause != verdict.clause
            thing.stance, thing.cue = "unsure" if split else stance, verdict
        if things:
            self.stance, self.cue, self.reached = "for", None, []

    def _subjects(self, at: int) -> list[Token]:
        """The list of things that ends just before a verdict."""
        subjects: list[Token] = []
        # "Museums, boring" judges them, and "museums, fine dining" does not.
        marks = ("?", ":", "-", ",") if self.tokens[at].value == "against" else ("?", ":", "-")
        for token in reversed(self.tokens[max(0, at - 20) : at]):
            if token.kind in _THINGS and token.kind not in ("city", "area"):
                if subjects and token.cue is not None and token.cue.value != "see":
                    break
                subjects.append(token)
            elif token.kind == "join":
                alone = subjects and subjects[0].precedes("is|allergy")
                if alone or (token.value == "and" and not subjects):
                    break
            elif token.kind != "filler" and (subjects or token.value not in marks):
                break
        return subjects

    def meet_thing(self, at: int) -> None:
        thing = self.tokens[at]
        if thing.kind in ("city", "area") and not thing.follows("<not_in>"):
            return  # "No museums in Rome" has nothing against Rome.
        if self.reached and self.stance != "for":
            self._limit(at)
        elif self.reached and thing.follows(r"prefer [a-z ]+ (?:to|over)"):
            self.open("neutral")
        thing.stance, thing.cue = self.stance, self.cue
        self.reached.append(thing)

    def meet_other(self, token: Token) -> None:
        """A mark, a new subject or a figure may end the current cue's reach."""
        if token.value == "\n" and self.passage.plain[token.start - 1] == ":":
            return  # A heading, such as "Avoid:", governs the line below.
        if token.kind in _FIGURES and self.stance != "for":
            # "No more than $50", "not before 10": the refusal belongs to the figure.
            if not self.reached:
                token.stance, token.cue = self.stance, self.cue
                self.reached.append(token)
            self.open("for")
        elif token.kind in ("stop", "turn"):
            self.open("for")
        elif not self.reached:
            self._end_without_object(token)

    def _end_without_object(self, token: Token) -> None:
        if token.kind == "comma" and token.value == ",":
            if self.cue and not self.earlier and self.cue.leads_to(token, ""):
                self.cue = None  # "No, make it Rome".
            self.open("for")
        elif self.earlier and _starts_afresh(token):
            self.open("for")  # "Sushi is not for me and I love ramen".

    def _limit(self, at: int) -> None:
        """Decides whether a refusal runs on to a further thing."""
        thing, last = self.tokens[at], self.reached[-1]
        between = [t for t in self.tokens[max(0, at - 12) : at] if t.start >= last.end]
        marks = {token.kind for token in between} & {"join", "comma"}
        ends_an_item = last.kind not in ("unknown", *_QUALITIES) and _is_plural(last)
        if any(map(_is_or, between)) or "/" in self.passage.plain[last.end : thing.start]:
            self.stance = "against" if self.stance == "unsure" else self.stance
        elif thing.kind in _QUALITIES:
            if marks or last.kind != "unknown":
                self.open("for")
        elif not all(map(_only_lists, between)) and (marks or any(map(_is_subject, between))):
            self.open("for")
        elif "comma" in marks or (not between and ends_an_item):
            self._after_comma(at)

    def _after_comma(self, at: int) -> None:
        ahead = self.tokens[at : at + 30]
        rest = list(takewhile(lambda each: each.kind in _LISTED or _only_lists(each), ahead))
        if any(map(_is_or, rest)) or (self.cue and self.cue.precedes(":")):
            return
        thing, ending = self.tokens[at], self.tokens[at + len(rest) : at + len(rest) + 1]
        runs_on = any(t.kind in ("filler", "verdict") and t.clause == thing.clause for t in ending)
        if runs_on or _sort(thing) != _sort(self.reached[-1]):
            self.open("for")
        elif self.stance == "against" and not self._cue_is("shun"):
            self.stance = "unsure"


def _is_plural(token: Token) -> bool:
    return token.plain.endswith("s") or token.kind == "name"


def _is_or(token: Token) -> bool:
    return token.kind == "join" and token.value == "or"


def _is_subject(token: Token) -> bool:
    return token.kind == "filler" and token.value in word_set("subjects")


def _only_lists(token: Token) -> bool:
    """Whether the token can stand between the items of a list."""
    small = token.kind == "filler" and token.value in word_set("within_lists")
    return small or token.kind in ("join", "comma")


def _starts_afresh(token: Token) -> bool:
    return (token.kind, token.value) in (("join", "and"), ("filler", "i"), ("filler", "we"))


def _sort(token: Token) -> str:
    if token.kind == "category":
        return vocabulary()[token.value].kind
    return {"allergen": "eatery", "unknown": "name"}.get(token.kind, token.kind)


def mark_stances(passage: Passage) -> None:
    scope = _Scope(passage)
    for at, token in enumerate(passage.tokens):
        if token.kind == "cue":
            scope.meet_cue(token)
        elif token.kind == "verdict":
            scope.meet_verdict(at)
        elif token.kind in _THINGS:
            scope.meet_thing(at)
        else:
            scope.meet_other(token)
    scope.open("for")


def quote_with_cue(token: Token) -> str:
    """The token with the words that say how it is meant: "no modern art", and not "art"."""
    cue, passage = token.cue, token.passage
    if cue is None:
        return passage.quote(token)
    # "Don't miss" and "would hate to skip" are several cues in a row.
    earlier = (each for each in reversed(passage.clauses[cue.clause]) if each.end <= cue.start)
    lead = takewhile(lambda each: each.kind in ("cue", "filler"), earlier)
    cues = [cue, *(each for each in lead if each.kind == "cue")]
    between = [each for each in passage.tokens if cue.end <= each.start < token.start]
    if token.stance == "for" and any(each.kind in FACTS for each in between):
        cues = []
    elif cue.start > token.start:
        # In "shopping isn't my thing" the words after the cue finish it.
        later = (each for each in cue.statement if each.start > cue.start)
        cues += takewhile(lambda each: each.kind in ("cue", "filler"), later)
    return passage.quote(token, *cues)
