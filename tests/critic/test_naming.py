"""The names that a line of an itinerary holds, and what each is taken for."""

import random
from functools import cache
from itertools import pairwise

import pytest

from tripwright.contracts.places import Landmark
from tripwright.guide.store.city_guide import Guide
from tripwright.guide.store.gazetteer import resolve_city
from tripwright.guide.store.known_names import starter_names
from tripwright.guide.store.starter_files import starter, starter_keys
from tripwright.reading.lexicon import famous_sights
from tripwright.text.names import fold
from tripwright_critic.checking.forms.lines import Line
from tripwright_critic.checking.naming.elsewhere import cities_of
from tripwright_critic.checking.naming.finder import NameFinder


@cache
def guide(key):
    city = starter(key)
    return Guide(city.city, city.places(), city.landmarks)


@cache
def finder(key):
    return NameFinder([guide(key)], starter_names())


def names(key, text, **form):
    return finder(key).names_in(Line(number=1, text=text, **form))


def places(key, text):
    return [name.found.name for name in names(key, text) if name.found]


@pytest.mark.parametrize("key", starter_keys())
def test_every_place_is_found_by_its_own_name(key):
    for place in guide(key).by_id.values():
        lead = "Visit" if place.kind == "sight" else "Lunch at"
        found = [name.found for name in names(key, f"10:00 {lead} {place.name}, 1 hour")]
        assert found[:1] == [place], place.name


@pytest.mark.parametrize(
    ("key", "text", "expected"),
    [
        ("paris", "Louvre private tour", ["Louvre"]),
        ("paris", "09:00 Louvre (book ahead), then musee d'orsay", ["Louvre", "Musée d'Orsay"]),
        ("paris", "The Louvre's highlights and the Eifel Tower", ["Louvre", "Eiffel Tower"]),
        ("paris", "Louvre-Tuileries walk", ["Louvre", "Tuileries Garden"]),
        ("paris", "14:00 Rodin", ["Musée Rodin"]),
        ("paris", "Seine River Cruise at 8", ["Seine cruise"]),
        ("rome", "Skip-the-Line Colosseum Underground Tour", ["Colosseum"]),
        ("rome", "St Peter's, then Borghese", ["St Peter's Basilica", "Borghese Gallery"]),
        ("rome", "Walk through the Forum", ["Roman Forum and Palatine Hill"]),
        ("rome", "collosseum and spanish steps", ["Colosseum", "Spanish Steps"]),
        ("london", "Globe guided tour", ["Shakespeare's Globe"]),
        ("london", "Fish and chips at Zork's", []),
        ("london", "At 2:30pm hit the Tower (£37 each)", ["Tower of London"]),
        ("paris", "Your table at La Tour d'Argent is for 20:00", ["La Tour d'Argent"]),
        ("stockholm", "13:15-14:30 Hallwylska", ["Hallwyl Museum"]),
        ("rome", "11.00 the Etruscan museum", ["National Etruscan Museum"]),
        ("london", "Rules for dinner", ["Rules"]),
        ("stockholm", "lunch at Rosendals Trädgård café", ["Rosendal Garden Cafe"]),
        ("london", "the V&A", ["Victoria and Albert Museum"]),
        ("london", "Tower of London & Tower Bridge", ["Tower of London", "Tower Bridge"]),
        ("london", "Platform 9¾, then dinner at Rules", ["Platform 9 3/4", "Rules"]),
        ("london", "Dishoom in King's Cross", ["Dishoom King's Cross"]),
        ("kyoto", "Explore Tenryu-ji Temple and Kinkakuji", ["Tenryu-ji", "Kinkaku-ji"]),
        ("kyoto", "午前は清水寺を見学して、ひさごで昼食", ["Kiyomizu-dera", "Hisago"]),
        (
            "barcelona",
            "Gaudí's Casa Batlló, then the Cathedral",
            ["Casa Batlló", "Barcelona Cathedral"],
        ),
        ("barcelona", "Mercado de La Boqueria; 7 Portes", ["La Boqueria", "7 Portes"]),
        ("stockholm", "Nordiska Museet, the ABBA museum", ["Nordic Museum", "ABBA The Museum"]),
    ],
)
def test_places_are_found_as_people_write_them(key, text, expected):
    assert places(key, text) == expected


@pytest.mark.parametrize(
    ("key", "text"),
    [
        ("kyoto", "Enjoy a tea ceremony, or a national museum"),
        ("kyoto", "Afternoon: Traditional Tea Ceremony"),
        ("kyoto", "It has a fine zen rock garden"),
        ("kyoto", "Lunch: a restaurant of your Choice"),
        ("kyoto", "Tokyo's Railway Museum"),
        ("london", "Rules: no flash. The rules say so."),
        ("london", "Pasta (V)"),
        ("barcelona", "Born in 1852, he was born here"),
        ("barcelona", "Lunch at La Catalana"),
        ("paris", "Works by Monet, Rodin, and Picasso"),
        ("paris", "cafe du louvre, then hotel pantheon"),
        ("rome", "Michelangelo's ceiling. Emma will meet us."),
    ],
)
def test_words_in_passing_are_no_place(key, text):
    assert places(key, text) == []


@pytest.mark.parametrize(
    ("key", "name", "sure"),
    [
        ("kyoto", "Golden Dragon Temple", True),
        ("kyoto", "golden dragon temple", True),
        ("kyoto", "Toji-in", True),
        ("kyoto", "Kosai-ji", True),
        ("kyoto", "Sento Imperial Palace", True),
        ("kyoto", "京都想像博物館", True),
        ("kyoto", "京都国際博物館", True),
        ("kyoto", "二条城前駅", True),
        ("kyoto", "Gion Corner", False),
        ("paris", "Café du Louvre", True),
        ("paris", "Hotel Pantheon", True),
        ("paris", "Chez Bogus", True),
        ("paris", "Musée de la Vie Romantique", True),
        ("paris", "Gardens of Versailles", True),
        ("paris", "Statue of Liberty", True),
        ("paris", "Septime", False),
        ("rome", "Spanish Synagogue", True),
        ("rome", "Catacombs of Domitilla", True),
        ("rome", "Villa d'Este", True),
        ("rome", "Da Bruno al 12", False),
        ("rome", "Michelangelo", False),
        ("london", "Westminster Cathedral", True),
        ("london", "Kennington Park", True),
        ("london", "Little Venice", True),
        ("london", "Museum of Soups and Stews", True),
        ("london", "Dishoom Shoreditch", False),
        ("london", "Duck & Waffle", False),
    ],
)
def test_a_name_that_the_guide_lacks_is_kept_whole(key, name, sure):
    [found] = names(key, f"10:00 {name}")
    assert (found.words, found.sure) == (name, sure)
    assert found.found is found.elsewhere is found.city is None


def test_the_verb_is_no_part_of_a_name():
    assert [name.words for name in names("paris", "Savour Berthillon ice cream")] == ["Berthillon"]


@pytest.mark.parametrize("heading", [0, 2])
@pytest.mark.parametrize(
    "text",
    [
        "Morning Stroll Through Historic Streets",
        "Hidden Gems & Local Flavors",
        "Recommendation",
        "Pro Tip: bring EUR on Monday in March",
        "A Gothic church and a UNESCO World Heritage Site",
        "Take Metro Line 1 with your Roma Pass",
        "Rooftop Bar",
        "Moorish palaces, Egyptian galleries and Roman walls",
        "Your favourite neighbourhood",
    ],
)
def test_titles_and_things_are_no_names(text, heading):
    assert names("rome", text, heading=heading) == []


def test_a_sight_comes_before_the_district_of_its_name():
    sight, station, area = names("rome", "Trastevere, from Termini to the Pantheon area")
    assert (sight.found.kind, station.found.kind) == ("sight", "station")
    assert isinstance(area.found, Landmark)


@pytest.mark.parametrize(
    ("key", "text", "city"),
    [
        ("kyoto", "Tōdai-ji Temple", "Nara"),
        ("rome", "Uffizi Gallery", "Florence"),
        ("rome", "Sagrada Familia", "Barcelona"),
        ("paris", "Mont Saint-Michel", "Mont Saint-Michel"),
        ("paris", "Tower Bridge", "London"),
        ("stockholm", "liseberg", "Gothenburg"),
        ("rome", "Picasso Museum", None),
        ("rome", "Natural History Museum", None),
        ("rome", "Notre-Dame", None),
        ("rome", "Tivoli Gardens", None),
        ("stockholm", "Tivoli Gardens", "Copenhagen"),
        ("london", "Pantheon", None),
        ("london", "Gare du Nord", None),
        ("london", "Dinner at the Taj Mahal", None),
        ("paris", "St Paul's", None),
        ("paris", "Dishoom", None),
    ],
)
def test_only_an_unmistakable_name_proves_another_city(key, text, city):
    homes = [name.elsewhere.name for name in names(key, text) if name.elsewhere]
    assert homes == ([city] if city else [])


def test_every_famous_sight_is_placed_in_its_city():
    for name, home in famous_sights():
        if home:
            key = "stockholm" if home[0] != "SE" else "kyoto"
            [found] = names(key, f"Visit {name}")
            assert found.elsewhere, name
            assert (found.elsewhere.country, fold(found.elsewhere.name)) == (home[0], fold(home[1]))


def test_a_day_trip_knows_its_own_sights_and_those_of_its_base():
    nara = resolve_city("Nara")
    city = guide("kyoto").city.model_copy(update={"name": "Nara", "lat": nara.lat, "lon": nara.lon})
    trip = NameFinder([Guide(city, [], []), guide("kyoto")], starter_names())
    own, base, other = trip.names_in(Line(number=1, text="Todai-ji, Gion, Himeji Castle"))
    assert (own.found, own.elsewhere, own.sure) == (None, None, True)
    assert base.found.name == "Gion and Hanamikoji Street"
    assert other.elsewhere.name == "Himeji"


def test_a_city_is_the_nearby_one_of_its_name():
    found = names("london", "Nice views on the train to Bath, or to Cambridge")
    assert [(name.city.name, name.city.country) for name in found] == [
        ("Bath", "GB"),
        ("Cambridge", "GB"),
    ]


def test_each_place_counts_once_towards_its_city():
    texts = ["Kinkaku-ji, the Golden Pavilion", "Nijo Castle", "Todai-ji", "a science museum"]
    counts = cities_of([Line(number=1, text=text) for text in texts], starter_names())
    assert {city.name: count for city, count in counts.items()} == {"Kyoto": 2, "Nara": 1}


def test_any_line_gives_names_in_order_and_apart():
    known = "Louvre Café du La the of & A V St. Paul's temple golden Angelina Marais Nara at lunch"
    odd = "zork Zork 9:00 29 清水寺 の Todai-ji Abc-Def area Hotel , . ( - 's é \u0301 ¾ İ ー _"
    pieces = [*known.split(), *odd.split()]
    rng = random.Random(14)
    for _ in range(2000):
        text = "".join(piece + rng.choice([" ", " ", ""]) for piece in rng.choices(pieces, k=8))
        found = names("paris", text, bold=((0, rng.randrange(len(text))),))
        assert all(name.words == text[name.start : name.end] != "" for name in found), text
        assert all(one.end <= other.start for one, other in pairwise(found)), text


@pytest.mark.parametrize(
    ("key", "text", "expected"),
    [
        ("paris", "Walk along the Seine", []),
        ("paris", "Picnic by the Seine River and watch the boats", []),
        ("paris", "Cross the Seine to Notre-Dame", ["Notre-Dame"]),
        ("paris", "We skip the boat. Walk along the Seine.", []),
        ("london", "Stroll along the River Thames", []),
        ("london", "Take the boat down the Thames to Kew Gardens", ["Kew Gardens"]),
        ("rome", "Walk along the Tiber", []),
        ("kyoto", "Cycle beside the Kamo River", []),
        ("rome", "Tiber Island", ["Tiber Island"]),
        ("kyoto", "Kamo River Delta", ["Kamo River Delta"]),
        ("paris", "Seine cruise", ["Seine cruise"]),
        ("paris", "Seine dinner cruise", ["Seine cruise"]),
        ("paris", "Cruise along the River Seine", ["Seine cruise"]),
        ("london", "boat on the Thames", ["Thames cruise"]),
    ],
)
def test_a_river_is_its_cruise_only_with_a_boat(key, text, expected):
    assert [name.found and name.found.name for name in names(key, text)] == expected


@pytest.mark.parametrize(
    "text", ["Parthenon Marbles", "the Parthenon frieze", "a model of the Colosseum"]
)
def test_an_exhibit_is_not_the_sight_in_another_city(text):
    assert [(name.elsewhere, name.sure) for name in names("london", text)] == [(None, False)]


@pytest.mark.parametrize(
    ("key", "text", "words"),
    [
        ("london", "10:00 Harry Potter walking tour", "Harry Potter walking tour"),
        ("london", "10:00 Sherlock Holmes guided walk", "Sherlock Holmes guided walk"),
        ("london", "19:00 Harry Potter and the Cursed Child", "Harry Potter"),
        ("rome", "Dinner at Pantheon Bistrot", "Pantheon Bistrot"),
        ("rome", "Dinner at Colosseum Kitchen", "Colosseum Kitchen"),
    ],
)
def test_what_is_called_after_a_sight_is_not_the_sight(key, text, words):
    name = names(key, text)[0]
    assert (name.words, name.found, name.elsewhere) == (words, None, None)


def test_part_of_a_name_still_finds_its_own_tour():
    assert places("london", "10:00 Harry Potter tour") == ["Harry Potter Studio Tour"]
