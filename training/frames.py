"""Fills frames, such as "we'd rather skip A", with things, and joins them as people do."""

import random
import re
import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from tripwright.domain.categories import vocabulary
from tripwright.guide.store.known_names import starter_names
from tripwright.reading.lexicon import data, famous_sights

FRAMES = Path(__file__).with_name("frames")
_SLOT = re.compile(r"(?<![\w'])([-+0]?)([XPANCDLMKVWQST])(?!\w)")
_PLAIN_NAME = re.compile(r"[A-Z][A-Za-zà-ÿ -]+")
_FILLERS = {
    "N": "names", "C": "cities", "D": "dates", "L": "lengths", "M": "sums", "K": "companions",
    "V": "diets", "W": "aids", "Q": "paces", "S": "spending", "T": "taxis",
}  # fmt: skip
_JOINTS = (". ", ". ", ". ", ", ", ", ", ", but ", " but ", ", and ", "; ", "\n")
_BULLETS = ("\n- ", "\n- ", "\n* ", "\n", "\n• ", "\n1. ")
_ROUNDS = 5


@cache
def fillers(name: str) -> list[str]:
    if name == "categories":
        words = [word for category in vocabulary().values() for word in category.words[:3]]
        return sorted(words + [word + "s" for word in words if word[-1] not in "sygch"])
    if name == "sights":
        return [each for each, _ in famous_sights() if _PLAIN_NAME.fullmatch(each)]
    if name == "subjects":
        return [each.strip() for each in ",".join(data(name).values()).split(",")]
    if name == "guides":
        return sorted({each for each, _ in starter_names().written if _PLAIN_NAME.fullmatch(each)})
    table = tomllib.loads((FRAMES / "fillers.toml").read_text("utf-8"))
    return [each.strip() for each in table[name].split(",")]


class _Writer:
    def __init__(self, seed: str) -> None:
        self.random = random.Random(seed)

    def thing(self, letter: str, role: str) -> str:
        pick = self.random.choice
        if letter in _FILLERS:
            return pick(fillers(_FILLERS[letter]))
        if letter == "X" or (letter == "A" and pick([True, False])):
            # Hardly anyone brings up Caravaggio but to ask for him.
            subjects = ["subjects"] if role == "+" or pick([True, False, False]) else []
            return pick(fillers(pick([*["categories"] * 6, *subjects, "others"])))
        return pick(["", "the "]) + pick(fillers(pick(["places", "sights", "guides", "guides"])))

    def things(self, role: str, letter: str, count: int) -> list[str]:
        return [self.marked(self.thing(letter, role), role) for _ in range(count)]

    def marked(self, thing: str, role: str) -> str:
        if thing.startswith("the "):
            return f"the [{role}{thing.removeprefix('the ')}]"
        described = role == "+" and thing in fillers("categories") and self.random.random() < 0.2
        return f"{self.random.choice(fillers('adjectives'))} " * described + f"[{role}{thing}]"

    def slot(self, found: re.Match[str], role: str) -> str:
        pick, before = self.random.choice, found.string[: found.start()]
        role, letter = found[1] or role, found[2]
        single = letter not in "XPA" or before.endswith(("a ", "one ", "every ", "another "))
        single |= role == "0" and not before.endswith(": ")
        heads = before.endswith(": ") and found.end() == len(found.string)
        count = 1 if single else pick([2, 3, 4] if heads else [1, 1, 1, 2, 3])
        *others, last = self.things(role, letter, count)
        if heads and pick([True, False]):
            bullet = pick(_BULLETS)
            return "".join(bullet + each for each in [*others, last]) + "\n"
        joint = pick([" and ", " or ", " or "] if role == "-" else [" and ", " and ", ", "])
        if role == "-" and re.search(r"(?i)seen|did|done|saw|went|been|visit(ed)? ", before):
            joint = " and "
        return ", ".join(others) + (", " if heads else joint) + last if others else last

    def clause(self, role: str, frame: str) -> str:
        frame = frame.replace("…", self.random.choice(fillers("lead_ins")))
        return _SLOT.sub(lambda found: self.slot(found, role), frame)

    def surrounded(self, text: str) -> str:
        """Among remarks that have nothing to do with it, so that the tagger learns to pass them."""
        pick = self.random.choice
        before, after = (pick(fillers("remarks")) for _ in range(2))
        opening = self.clause("0", pick(fillers("openings"))) + pick([", ", ", ", ". "])
        text = pick(["", "", opening, opening, before + pick([". ", ", "])]) + text
        return text + pick(["", ". ", pick([". ", ", ", ", and ", ", but "]) + after])

    def text(self, frame: tuple[str, str], other: tuple[str, str] | None, *, among: bool) -> str:
        """A frame alone or beside another, and perhaps among remarks."""
        pick, frames = self.random.choice, [frame, other] if other else [frame]
        self.random.shuffle(frames)
        # After a comma, a bare thing would go on with the list before it.
        bare = bool(other) and (_SLOT.match(frames[1][1]) or frames[1][1].startswith("and "))
        apart = bare or any(":" in each or "?" in each for _, each in frames)
        joint = pick([". ", "\n"] if apart and not bare else [". "] if apart else _JOINTS)
        text = joint.join(self.clause(*each) for each in frames)
        text = self.surrounded(text) if among else text
        text = re.sub(r"([?!\n])[.,] ", r"\1 ", text).strip()
        if pick([True, *[False] * 7]):
            return text.lower()
        return re.sub(r"(^|[.?!] )(\[.)?[a-z]", lambda found: found[0].upper(), text)


def frames_in(path: Path) -> list[tuple[str, str]]:
    """Each with the role of its section."""
    role, frames = "", []
    for line in path.read_text("utf-8").splitlines():
        if line.startswith("["):
            role = line[1 : line.index("]")]
        elif line and not line.startswith("#"):
            frames += [(role, each) for each in line.split(" | ")]
    return frames


def lines_from(path: Path) -> Iterator[str]:
    """Marked lines, the same on every run."""
    frames = frames_in(path)
    for frame in frames:
        writer = _Writer(frame[1])
        for at in range(_ROUNDS * (3 if "…" in frame[1] else 1)):
            other = writer.random.choice(frames) if at % _ROUNDS > 2 else None
            yield writer.text(frame, other, among=at > 0)
