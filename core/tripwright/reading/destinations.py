"""Where the trip goes, and where it comes from."""

from dataclasses import replace
from enum import IntEnum

from tripwright.guide.store import gazetteer
from tripwright.guide.store.gazetteer import Area, Match
from tripwright.reading.draft import NamedCity, RequestDraft
from tripwright.reading.passage import Passage, Token, use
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


def _evidence(token: Token) -> _Evidence:
    if token.stance == "against" or token.follows("<before_a_person>"):
        return _Evidence.NONE
    if token.follows("<went_to>"):
        return _Evidence.FAINT
    if token.follows("<lodged_at>|near"):
        return _Evidence.FAIR
    if token.used:  # It has its state or country after it.
        return _Evidence.MUCH_VISITED
    best, typed = token.value[0], token.typed
    # Perth is "Pet" in some language, and Mobile is a word in this one.
    own_name = best.official or name_key(best.destination.name) == name_key(typed)
    marked = typed[0].isupper() or token.start == 0 or token.follows("<to_a_city>")
    if best.visited and (own_name or (marked and len(typed) > 3)):
        return _Evidence.MUCH_VISITED
    if best.well_known and own_name:
        return _Evidence.WELL_KNOWN if marked else _Evidence.FAIR
    return _evidence_for_a_town(token, own_name=own_name)


def _evidence_for_a_town(token: Token, *, own_name: bool) -> _Evidence:
    capital, first = token.typed[0].isupper(), token.start == 0
    if capital and token.follows("<to_a_city>"):
        return _Evidence.GOOD
    if own_name and (first or token.follows("in|to")):
        return _Evidence.FAIR
    return _Evidence.FAINT if capital or first else _Evidence.NONE


def _near(one: Match, other: Match) -> bool:
    a, b = one.destination, other.destination
    return abs((a.lat or 0) - (b.lat or 0)) + abs((a.lon or 0) - (b.lon or 0)) < _SAME_CITY


def _inside(matches: list[Match], areas: list[Area]) -> list[Match]:
    return [match for match in matches if any(area.holds(match.destination) for area in areas)]


def _is_the_answer(token: Token) -> bool:
    return token.start == 0 and token.passage.asked == "destination"


def _promote_names(passage: Passage) -> None:
    """A district of one city, such as Belleville, may be a town elsewhere."""
    cities = passage.of("city")
    origins = [token for token in cities if token.follows(_ORIGIN)]
    if any(token.value[0].well_known for token in cities if token not in origins):
        return
    for token in passage.of("name"):
        towns = token.value.towns
        likely = towns and (towns[0].well_known or origins or passage.of("area"))
        if likely and (token.follows("in|to|from") or _is_the_answer(token)):
            token.kind, token.value = "city", towns


def _qualify(city: Token, following: list[Token]) -> Area | None:
    """Narrows a city to the state or country after it. One that holds no such city is returned."""
    for token in following:
        typed = token.typed
        if token.kind == "comma" or typed == "in":
            continue
        areas = gazetteer.areas_named(name_key(typed)) if token.kind in ("area", "city") else []
        if len(typed) == 2 and (typed.isupper() or token.kind == "unknown"):
            areas = areas or gazetteer.areas_coded(typed)
        if not (inside := _inside(city.value, areas)):
            wrong = token.kind == "area" and not areas[0].cities and not city.used
            return areas[0] if wrong and not city.follows(_ORIGIN) else None
        city.value, token.kind = inside, "read"
        use(city, token)
    return None


def _mend_misspelt(passage: Passage) -> None:
    """Unknown words that stand where a city would, and are spelt nearly like one."""
    further = any(
        _evidence(token) >= _Evidence.GOOD and not token.follows(_ORIGIN)
        for token in passage.of("city")
    )
    for token in passage.of("unknown")[:_MOST_MISSPELT]:
        led = token.start == 0 or token.follows("in|to|visit|visiting|for|then")
        listed = token.follows("and|then|days? in" if further else "[,.]|days?")
        placed = listed or (not further and (led or token.is_proper))
        wanted = placed and token.stance == "for"
        matches = gazetteer.cities_spelt_like(token.value) if wanted else []
        if matches and matches[0].visited:
            token.kind, token.value = "city", matches[:1]
        elif matches and led and not further and token.typed[0].isupper():
            token.kind, token.value = "city", matches


def _is_origin(passage: Passage, token: Token, cities: list[Token]) -> bool:
    if len(cities) + len(passage.of("area")) == 1:
        # With nowhere else named, where one lives or leaves is where the day is spent.
        return token.follows("from|out of|origin:?")
    if token.follows("<coming_from>"):
        others = (city for city in cities if city.value != token.value)
        suburb = any(_near(token.value[0], city.value[0]) for city in others)
        return token.value[0].well_known or not suburb
    if token.follows("<setting_out_in>"):
        return not passage.has(r"\bthen\b")
    heads_a_pair = token is cities[0] and len(cities) < 3 and not token.follows("in|to")
    return heads_a_pair and token.precedes("to|-?>|→")


def _take_origin(passage: Passage, draft: RequestDraft) -> None:
    cities = passage.of("city")
    origins = [token for token in cities if _is_origin(passage, token, cities)]
    origins += [t for t in passage.of("area") if t.follows("<coming_from>")]
    for token in origins:
        draft.origin = draft.origin or token.typed
        if token.kind == "city":
            draft.home |= {match.destination.country for match in token.value}
        token.mark_read()


def _pass_over_onward_journey(passage: Passage) -> None:
    """In "a day in Rome, train to Naples at 7pm", Naples is only where the traveller goes next."""
    cities = passage.of("city")
    if len(cities) > 1:
        last = cities[-1]
        carried = any(v.leads_to(last, "(?:on |out )?(?:to|for)") for v in last.beside("vehicle"))
        stays = any(length.start > last.start for length in passage.of("length"))
        if carried and last.beside("time") and not stays:
            last.mark_read()


def _is_further_city(token: Token, first: Match, evidence: _Evidence) -> bool:
    best: Match = token.value[0]
    compatriot = best.destination.country == first.destination.country and token.is_proper
    sure = evidence >= _Evidence.WELL_KNOWN or (evidence > _Evidence.NONE and compatriot)
    # In "I'd have picked Madrid" nothing leads to it.
    led = token.follows("<to_a_city>|do|add|hit") or not token.says("<speakers>")
    linked = (best.visited and led) or token.follows("<to_a_further_city>")
    aside = token.precedes("is|was|last|next year") or token.follows("<went_to>|<lodged_at>|an?")
    if aside or token.says("<in_the_past>|<was_there>"):
        return False
    return sure and linked and not any(_near(match, first) for match in token.value)


def _choose(passage: Passage, least: _Evidence) -> list[Token]:
    evidence = {token: _evidence(token) for token in passage.of("city")}
    first = max(evidence, key=evidence.__getitem__, default=None)
    if first is None or evidence[first] < least:
        return []
    chosen = [first]
    for token, sureness in evidence.items():
        if any(token.value[0] in other.value for other in chosen):
            token.used = True
        elif _is_further_city(token, first.value[0], sureness):
            chosen.append(token)
    use(*chosen)
    return sorted(chosen, key=lambda token: token.start)


def _demote_others(passage: Passage) -> None:
    """A town's name that is not a destination is a person, a district or just a word."""
    for token in passage.of("city"):
        best: Match = token.value[0]
        refused = best.well_known and token.stance == "against"
        if token.used or refused or token.follows("<before_a_person>"):
            token.used = True
        elif not best.visited or token.follows("<lodged_at>"):
            token.kind, token.value = "unknown", name_key(token.typed)


def _own_length(city: Token, lengths: list[Token]) -> Token | None:
    for length in lengths:
        leads = length.leads_to(city, "(?:in|to|at|trip to)?")
        follows = city.leads_to(length, "[(:]? ?(?:for)?")
        if leads or (follows and not length.precedes("in")):
            return length
    return None


def _share_days(passage: Passage, cities: list[Token]) -> list[int | None]:
    """The days given to each city, as in "2 days in Rome and 3 in Florence"."""
    lengths = passage.of("length")
    unshared: list[int | None] = [None] * len(cities)
    if len(lengths) == 1 and lengths[0].precedes("each|in each|apiece|per city"):
        use(*lengths)
        return [lengths[0].value.days] * len(cities)
    if cities[-1].follows("day[ -]?trip to"):
        use(*(length for length in lengths if length.value.passing))
        return [*unshared[1:], 1]
    if len(lengths) == 2 and " of " in lengths[1].typed:  # "One of them in Nara".
        use(lengths[1])
        return [*unshared[1:], lengths[1].value.days]
    shares: list[int | None] = []
    taken: list[Token] = []
    for city in cities:
        bare = lengths and passage.before(city.start, r"(?<![\d.])(\d\d?|<units>) in")
        if length := _own_length(city, [t for t in lengths if t not in taken]):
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
            namesakes = gazetteer.cities_named(name_key(city.name))
            matches = [each for each in namesakes if each.destination.geonames == city.geonames]
            if matches and (draft.area is None or draft.area.holds(city)):
                why = note("city.inferred", place=token.typed, city=city.name)
                draft.cities = [NamedCity(city.name, matches, note=why)]
                return
    for token in passage.of("unknown"):
        led = token.follows("in|to") and token.is_proper
        if led or (len(passage.tokens) == 1 and token.plain[0].isalpha()):
            draft.unknown_city, token.used = token.typed, True
            return


def read_destinations(passage: Passage, draft: RequestDraft, *, guess: bool) -> None:
    """With `guess` a city is wanted, so a faint mention or a famous sight is enough."""
    _promote_names(passage)
    misplaced = {
        token: _qualify(token, passage.tokens[at + 1 : at + 6])
        for at, token in enumerate(passage.tokens)
        if token.kind == "city"
    }
    _mend_misspelt(passage)
    _take_origin(passage, draft)
    _pass_over_onward_journey(passage)
    least = _Evidence.FAINT if guess and not passage.of("area") else _Evidence.GOOD
    chosen = _choose(passage, least)
    _demote_others(passage)
    if chosen and (area := misplaced.get(chosen[0])):
        draft.unknown_city, chosen = f"{chosen[0].typed}, {area.name}", []
    if chosen:
        shares = _share_days(passage, chosen) if len(chosen) > 1 else [None]
        draft.cities = [
            NamedCity(token.typed, token.value, passage.quote(token), days)
            for token, days in zip(chosen, shares, strict=True)
        ]
        draft.either_city = len(chosen) > 1 and chosen[-1].follows("or")
    going = guess or any(token.follows("to|in") for token in passage.of("area"))
    _read_areas(passage, draft, replacing=going and not chosen)
    if guess and not draft.cities:
        _infer(passage, draft)
