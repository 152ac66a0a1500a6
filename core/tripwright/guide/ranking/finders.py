"""What the two finders do alike."""

from collections.abc import Sequence

from tripwright.contracts.candidates import Candidate, Candidates, CityCandidates
from tripwright.contracts.money import Money
from tripwright.contracts.plan import Credit
from tripwright.contracts.request import TripRequest
from tripwright.domain.money import written
from tripwright.guide.store.credits import credits_for
from tripwright.guide.store.guides import Guide, Progress, obtain_guide

LISTED = 12


async def guides_for(request: TripRequest, progress: Progress) -> list[Guide]:
    return [await obtain_guide(destination, progress) for destination in request.destinations]


def credits_of(cities: Sequence[CityCandidates]) -> list[Credit]:
    return credits_for(candidate.place for city in cities for candidate in city.candidates)


def candidates_markdown(found: Candidates, heading: str) -> str:
    """The best of each city as a numbered list, with those that were asked for by name first."""
    from tripwright.render.text import escape_markdown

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
        f"{cost}{' (estimate)' if price.basis == 'estimated' else ''}",
        f"about {place.minutes} min",
        f"open {hours.value}{' (estimate)' if hours.basis == 'estimated' else ''}",
        *(diet.replace("_", "-") for diet, served in place.diets.items() if served != "no"),
    ]
    district = f", {place.district}" if place.district else ""
    return " ".join(filter(None, [f"{district}.", place.summary, " · ".join(facts)]))
