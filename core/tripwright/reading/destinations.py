"""Where the trip goes, and where it comes from."""

from dataclasses import replace
from enum import IntEnum

from tripwright.guide.store.gazetteer import (
    Area,
    Match,
    areas_coded,
    areas_named,
    cities_named,
    cities_spelt_like,
)
from tripwright.reading.draft import NamedCity, RequestDraft
from tripwright.reading.passage import Passage, Token, use
from tripwright.reading.statements import says
from tripwright.render.notes import note
from tripwright.text.names import name_key
from tripwright.text.numbers import count

_ORIGIN = "<coming_from>|<setting_out_in>"
# Degrees, roughly 25 km: nearer than this, a town is a part of the city.
_SAME_CITY = 0.25
_MOST_MISSPELT = 20


class _Evidence(IntEnum):
    """How surely a word that is some town's name means a town to go to."""

    NONE = 0
    FAINT = 1
    FAIR = 2
    GOOD = 3
    WELL_KNOWN = 4
    MUCH_VISITED = 5


def _evidence(passage: Passage, token: Token) -> _Evidence:
    if token.stance == "against" or passage.before(token.start, "<before_a_person>"):
        return _Evidence.NONE
    if passage.before(token.start, "<went_to>"):
        return _Evidence.FAINT
    if passage.before(token.start, "<lodged_at>|near"):
        return _Evidence.FAIR
    if token.used:  # It has its state or country after it.
        return _Evidence.MUCH_VISITED
    best: Match = token.value[0]
    typed = passage.typed(token)
    # Perth is "Pet" in some language, and Mobile is a word in this one.
    own_name = best.official or name_key(best.destination.name) == name_key(typed)
    marked = typed[0].isupper() or token.start == 0 or passage.before(token.start, "<to_a_city>")
    if best.visited and (own_name or (marked and len(typed) > 3)):
        return _Evidence.MUCH_VISITED
    if best.well_known and own_name:
        return _Evidence.WELL_KNOWN if marked else _Evidence.FAIR
    return _evidence_for_a_town(passage, token, own_name=own_name)


def _evidence_for_a_town(passage: Passage, token: Token, *, own_name: bool) -> _Evidence:
    capital, first = passage.text[token.start].isupper(), token.start == 0
    if capital and passage.before(token.start, "<to_a_city>"):
        return _Evidence.GOOD
    if own_name and (first or passage.before(token.start, "in|to")):
        return _Evidence.FAIR
    return _Evidence.FAINT if capital or first else _Evidence.NONE


def _near(one: Match, other: Match) -> bool:
    a, b = one.destination, other.destination
    return abs((a.lat or 0) - (b.lat or 0)) + abs((a.lon or 0) - (b.lon or 0)) < _SAME_CITY


def _inside(matches: list[Match], areas: list[Area]) -> list[Match]:
    return [match for match in matches if any(area.holds(match.destination) for area in areas)]


def _promote_names(passage: Passage) -> None:
    """A district of one city, such as Belleville, may be a town elsewhere."""
    cities = passage.of("city")
    origins = [token for token in cities if passage.before(token.start, _ORIGIN)]
    if any(token.value[0].well_known for token in cities if token not in origins):
        return
    for token in passage.of("name"):
        towns = token.value.towns
        likely = towns and (towns[0].well_known or origins or passage.of("area"))
        if likely and passage.before(token.start, "in|to|from"):
            token.kind, token.value = "city", towns


def _qualify(passage: Passage, city: Token, following: list[Token]) -> Area | None:
    """Narrows a city to the state or country after it. One that holds no such city is returned."""
    for token in following:
        typed = passage.typed(token)
        if token.kind == "comma" or typed == "in":
            continue
        areas = areas_named(name_key(typed)) if token.kind in ("area", "city") else []
        if len(typed) == 2 and (typed.isupper() or token.kind == "unknown"):
            areas = areas or areas_coded(typed)
        if not (inside := _inside(city.value, areas)):
            wrong = token.kind == "area" and not areas[0].cities and not city.used
            return areas[0] if wrong and not passage.before(city.start, _ORIGIN) else None
        city.value, token.kind = inside, "read"
        use(city, token)
    return None


def _mend_misspelt(passage: Passage) -> None:
    """Unknown words that stand where a city would, and are spelt nearly like one."""
    further = any(
        _evidence(passage, token) >= _Evidence.GOOD and not passage.before(token.start, _ORIGIN)
        for token in passage.of("city")
    )
    for token in passage.of("unknown")[:_MOST_MISSPELT]:
        led = token.start == 0 or passage.before(token.start, "in|to|visit|visiting|for|then")
        listed = passage.before(token.start, "and|then|days? in" if further else "[,.]|days?")
        placed = listed or (not further and (led or passage.is_proper(token)))
        matches = cities_spelt_like(token.value) if placed and token.stance == "for" else []
        if matches and matches[0].visited:
            token.kind, token.value = "city", matches[:1]
        elif matches and led and not further and passage.text[token.start].isupper():
            token.kind, token.value = "city", matches


def _is_origin(passage: Passage, token: Token, cities: list[Token]) -> bool:
    if len(cities) + len(passage.of("area")) == 1:
        # With nowhere else named, where one lives or leaves is where the day is spent.
        return bool(passage.before(token.start, "from|out of|origin:?"))
    if passage.before(token.start, "<coming_from>"):
        others = (city for city in cities if city.value != token.value)
        suburb = any(_near(token.value[0], city.value[0]) for city in others)
        return token.value[0].well_known or not suburb
    if passage.before(token.start, "<setting_out_in>"):
        return not passage.has(r"\bthen\b")
    heads_a_pair = (
        token is cities[0] and len(cities) < 3 and not passage.before(token.start, "in|to")
    )
    return heads_a_pair and bool(passage.after(token.end, "to|-?>|→"))


def _take_origin(passage: Passage, draft: RequestDraft) -> None:
    cities = passage.of("city")
    origins = [token for token in cities if _is_origin(passage, token, cities)]
    origins += [t for t in passage.of("area") if passage.before(t.start, "<coming_from>")]
    for token in origins:
        draft.origin = draft.origin or passage.typed(token)
        if token.kind == "city":
            draft.home |= {match.destination.country for match in token.value}
        token.kind, token.used = "read", True


def _pass_over_onward_journey(passage: Passage) -> None:
    """In "a day in Rome, train to Naples at 7pm", Naples is only where the traveller goes next."""
    cities = passage.of("city")
    if len(cities) < 2 or passage.before(cities[-1].start, "from"):
        return
    last = cities[-1]
    carried = any(
        passage.joined_by(vehicle.end, last.start, "(?:on |out )?(?:to|for)")
        for vehicle in passage.beside(last, "vehicle")
    )
    stays = any(length.start > last.start for length in passage.of("length"))
    if carried and passage.beside(last, "time") and not stays:
        last.kind, last.used = "read", True


def _is_further_city(passage: Passage, token: Token, first: Match, evidence: _Evidence) -> bool:
    best: Match = token.value[0]
    compatriot = best.destination.country == first.destination.country and passage.is_proper(token)
    sure = evidence >= _Evidence.WELL_KNOWN or (evidence > _Evidence.NONE and compatriot)
    # In "I'd have picked Madrid" nothing leads to it.
    led = passage.before(token.start, "<to_a_city>|do|add|hit") or not says(
        passage, token, "<speakers>"
    )
    linked = (best.visited and led) or passage.before(token.start, "<to_a_further_city>")
    aside = passage.after(token.end, "is|was|last|next year")
    aside = aside or passage.before(token.start, "<went_to>|<lodged_at>|an?")
    if says(passage, token, "<in_the_past>|<was_there>"):
        return False
    return bool(sure and linked and not aside) and not any(_near(m, first) for m in token.value)


def _choose(passage: Passage, least: _Evidence) -> list[Token]:
    evidence = {token: _evidence(passage, token) for token in passage.of("city")}
    first = max(evidence, key=evidence.__getitem__, default=None)
    if first is None or evidence[first] < least:
        return []
    chosen = [first]
    for token, sureness in evidence.items():
        if any(token.value[0] in other.value for other in chosen):
            token.used = True
        elif _is_further_city(passage, token, first.value[0], sureness):
            chosen.append(token)
    use(*chosen)
    return sorted(chosen, key=lambda token: token.start)


def _demote_others(passage: Passage) -> None:
    """A town's name that is not a destination is a person, a district or just a word."""
    for token in passage.of("city"):
        best: Match = token.value[0]
        refused = best.well_known and token.stance == "against"
        if token.used or refused or passage.before(token.start, "<before_a_person>"):
            token.used = True
        elif not best.visited or passage.before(token.start, "<lodged_at>"):
            token.kind, token.value = "unknown", name_key(passage.typed(token))


def _own_length(passage: Passage, city: Token, lengths: list[Token]) -> Token | None:
    for length in lengths:
        leads = passage.joined_by(length.end, city.start, "(?:in|to|at|trip to)?")
        follows = passage.joined_by(city.end, length.start, "[(:]? ?(?:for)?")
        if leads or (follows and not passage.after(length.end, "in")):
            return length
    return None


def _share_days(passage: Passage, cities: list[Token]) -> list[int | None]:
    """The days given to each city, as in "2 days in Rome and 3 in Florence"."""
    lengths = passage.of("length")
    unshared: list[int | None] = [None] * len(cities)
    if len(lengths) == 1 and passage.after(lengths[0].end, "each|in each|apiece|per city"):
        use(*lengths)
        return [lengths[0].value.days] * len(cities)
    if passage.before(cities[-1].start, "day[ -]?trip to"):
        use(*(length for length in lengths if length.value.passing))
        return [*unshared[1:], 1]
    if len(lengths) == 2 and " of " in passage.typed(lengths[1]):  # "One of them in Nara".
        use(lengths[1])
        return [*unshared[1:], lengths[1].value.days]
    shares: list[int | None] = []
    taken: list[Token] = []
    for city in cities:
        bare = lengths and passage.before(city.start, r"(?<![\d.])(\d\d?|<units>) in")
        if length := _own_length(passage, city, [t for t in lengths if t not in taken]):
            shares.append(length.value.days)
            taken.append(length)
        elif bare:
            shares.append(count(bare[1]))
            taken += [token for token in passage.tokens if token.start == bare.start()]
        else:
            shares.append(None)
    if len(taken) == len(lengths) == 1:
        return unshared  # "5 days in Rome and Florence" is the whole trip.
    use(*taken)
    return shares


def _read_areas(passage: Passage, draft: RequestDraft, *, replacing: bool) -> None:
    """An area narrows the cities that it holds, or else is somewhere to choose a city in."""
    for token in passage.of("area"):
        if token.stance != "for":
            continue
        token.used |= any(_inside(city.matches, token.value) for city in draft.cities)
        draft.cities = [
            replace(city, matches=_inside(city.matches, token.value) or city.matches)
            for city in draft.cities
        ]
        if replacing and not token.used:
            # Georgia is a country, and to someone who names an origin or a state, a state.
            draft.area = token.value[-1 if draft.origin or passage.has("state") else 0]
            draft.cities, token.used = [], True


def _infer(passage: Passage, draft: RequestDraft) -> None:
    for token in passage.of("name"):
        if len(token.value.cities) == 1 and token.stance != "against":
            (city,) = token.value.cities
            namesakes = cities_named(name_key(city.name))
            matches = [each for each in namesakes if each.destination.geonames == city.geonames]
            if matches and (draft.area is None or draft.area.holds(city)):
                why = note("city.inferred", place=passage.typed(token), city=city.name)
                draft.cities = [NamedCity(city.name, matches, note=why)]
                return
    for token in passage.of("unknown"):
        led = passage.before(token.start, "in|to") and passage.is_proper(token)
        if led or len(passage.tokens) == 1:
            draft.unknown_city, token.used = passage.typed(token), True
            return


def read_destinations(passage: Passage, draft: RequestDraft, *, guess: bool) -> None:
    """With `guess` a city is wanted, so a faint mention or a famous sight is enough."""
    _promote_names(passage)
    misplaced = {
        token: _qualify(passage, token, passage.tokens[at + 1 : at + 6])
        for at, token in enumerate(passage.tokens)
        if token.kind == "city"
    }
    _mend_misspelt(passage)
    _take_origin(passage, draft)
    _pass_over_onward_journey(passage)
    chosen = _choose(
        passage, _Evidence.FAINT if guess and not passage.of("area") else _Evidence.GOOD
    )
    _demote_others(passage)
    if chosen and (area := misplaced.get(chosen[0])):
        draft.unknown_city, chosen = f"{passage.typed(chosen[0])}, {area.name}", []
    if chosen:
        shares = _share_days(passage, chosen) if len(chosen) > 1 else [None]
        draft.cities = [
            NamedCity(passage.typed(token), token.value, passage.quote(token), days)
            for token, days in zip(chosen, shares, strict=True)
        ]
        draft.either_city = len(chosen) > 1 and bool(passage.before(chosen[-1].start, "or"))
    going = guess or any(passage.before(token.start, "to|in") for token in passage.of("area"))
    _read_areas(passage, draft, replacing=going and not chosen)
    if guess and not draft.cities:
        _infer(passage, draft)
