"""What the two finders do alike."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tripwright.contracts.candidates import Candidate, Candidates
from tripwright.contracts.jobs import FindJob
from tripwright.contracts.money import Money
from tripwright.domain.money import written
from tripwright.guide.store.city_guide import Guide, credits_for
from tripwright.guide.store.place_index import PLURALS, Kind
from tripwright.render.text import escape_markdown

if TYPE_CHECKING:
    from tripwright.guide.store.guides import Progress
    from tripwright.llm.model import Model

LISTED = 12
_MARKS = {"sourced": "", "estimated": " (estimate)"}


async def completed(
    model: "Model | None",
    found: Candidates,
    guides: Sequence[Guide],
    job: FindJob,
    kind: Kind,
    progress: "Progress",
) -> Candidates:
    """What the rules found, with whatever a model adds, and the credits of their sources."""
    if model or job.web:
        from tripwright.guide.ranking.model_picks import ModelPicks

        picks = ModelPicks(guides, job, kind)
        if model:
            await picks.consult(model, found, progress)
        found = picks.added_to(found)
    places = [each.place for city in found.cities for each in city.candidates]
    known = sum(len(guide.index(kind).best) for guide in guides)
    await progress(f"Picked {len(places)} of {known:,} {PLURALS[kind]}")
    credits = credits_for(place for place in places if not place.unverified)
    return found.model_copy(update={"credits": [*credits, *found.credits]})


def candidates_markdown(found: Candidates, heading: str) -> str:
    """The best of each city as a numbered list, with those that were asked for by name first."""
    lines = []
    for city in found.cities:
        named = set(city.named.values())
        ranked = sorted(city.candidates, key=lambda each: each.place.id not in named)
        lines += [f"## {heading} in {escape_markdown(city.city.name)}", ""]
        for number, candidate in enumerate(ranked[:LISTED], 1):
            name, rest = candidate.place.name, _facts(candidate, city.city.currency)
            lines.append(f"{number}. **{escape_markdown(name)}**{escape_markdown(rest)}")
        lines.append("")
    lines += [f"{escape_markdown(note.text)}\n" for note in found.notes]
    if found.credits:
        sources = [
            f"{c.publisher} ({c.licence})" if c.licence else c.publisher for c in found.credits
        ]
        lines.append(escape_markdown(f"Sources: {', '.join(sources)}."))
    return "\n".join(lines)


def _facts(candidate: Candidate, currency: str) -> str:
    place = candidate.place
    price, hours = place.price, place.hours
    cost = written(Money(amount=price.amount, currency=currency)) if price.amount else "Free"
    facts = [
        f"{cost}{_MARKS[price.basis]}",
        f"about {place.minutes} min",
        f"open {hours.value}{_MARKS[hours.basis]}",
        *(diet.replace("_", "-") for diet, served in place.diets.items() if served != "no"),
    ]
    district = f", {place.district}" if place.district else ""
    return " ".join(filter(None, [f"{district}.", place.summary, " · ".join(facts)]))
