import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.guide.towns import guide_to
from tripwright.contracts.places import Landmark
from tripwright.guide.store.city_guide import Guide
from tripwright.guide.store.starter_files import every_starter


@pytest.mark.parametrize(
    ("city", "asked", "meant"),
    [
        ("Kyoto", "the golden pavillion", "Kinkaku-ji"),
        ("Kyoto", "kinkaku", "Kinkaku-ji"),
        ("Kyoto", "金閣寺", "Kinkaku-ji"),
        ("Kyoto", "ginkakuji temple", "Ginkaku-ji"),
        ("Kyoto", "Nijo", "Nijo Castle"),
        ("Kyoto", "Nijo palace", "Nijo Castle"),
        ("Kyoto", "Fushimi Inari at sunrise", "Fushimi Inari Taisha"),
        ("Kyoto", "the zoo", "Kyoto City Zoo"),
        ("Paris", "luvre", "Louvre"),
        ("Paris", "Louvre, Paris", "Louvre"),
        ("Paris", "tour eiffel", "Eiffel Tower"),
        ("Paris", "sacre cour", "Sacré-Cœur"),
        ("Paris", "musee dorsay", "Musée d'Orsay"),
        ("Paris", "Disney", "Disneyland Paris"),
        ("London", "the Tower", "Tower of London"),
        ("London", "British Musuem", "British Museum"),
        ("London", "Saint Paul’s", "St Paul's Cathedral"),
        ("Rome", "Coliseum", "Colosseum"),
        ("Rome", "trevi fountian", "Trevi Fountain"),
        ("Barcelona", "SAGRADA FAMILIA", "Sagrada Família"),
        ("Barcelona", "park guel", "Park Güell"),
        ("Barcelona", "Palau Guell", "Palau Güell"),
    ],
)
def test_a_place_is_found_as_people_name_it(city, asked, meant):
    assert guide_to(city).find(asked).name == meant


@pytest.mark.parametrize(
    ("city", "asked"),
    [
        ("Kyoto", "Todai-ji"),
        ("Kyoto", "Osaka Castle"),
        ("Kyoto", "Tokyo Tower"),
        ("Kyoto", "Nijo Station"),
        ("Kyoto", "Hongan-ji"),
        ("Kyoto", "the museum"),
        ("Kyoto", "ramen"),
        ("Kyoto", "Kyoto"),
        ("Kyoto", ""),
        ("Paris", "Louvre Abu Dhabi"),
        ("Paris", "Hotel du Louvre"),
        ("Paris", "Luxembourg Palace"),
        ("Paris", "Montmartre Cemetery"),
        ("London", "Westminster Cathedral"),
        ("London", "London Bridge"),
        ("Rome", "Santa Maria"),
    ],
)
def test_a_name_in_doubt_finds_nothing(city, asked):
    assert guide_to(city).find(asked) is None


@pytest.mark.parametrize("missing", ["British Museum", "Borough Market", "Covent Garden"])
def test_a_missing_sight_is_not_taken_for_its_neighbours(missing):
    london = guide_to("London")
    rest = [place for place in london.by_id.values() if place.name != missing]
    assert Guide(london.city, rest, []).find(missing) is None


@pytest.mark.parametrize("starter", every_starter(), ids=lambda starter: starter.city.id)
def test_every_sight_and_landmark_answers_to_its_names(starter):
    guide = guide_to(starter.city.name)
    for sight in guide.sights:
        assert {guide.find(name).id for name in (sight.name, *sight.aliases)} == {sight.id}
    for landmark in guide.landmarks:
        assert guide.locate(landmark.name) == landmark


@pytest.mark.parametrize(
    ("city", "asked", "meant"),
    [
        ("Rome", "Termini", "Roma Termini"),
        ("Rome", "Hotel Artemide near Terminni", "Roma Termini"),
        ("Barcelona", "the port", "Moll Adossat Cruise Terminals"),
        ("Kyoto", "station", "Kyoto Station"),
        ("Kyoto", "a ryokan in Gion", "Gion"),
        ("Kyoto", "near Nijo Castle", "Nijo Castle"),
        ("Kyoto", "the city center", "central Kyoto"),
        ("London", "Premier Inn, Covent Garden", "Covent Garden"),
        ("London", "Heathrow Terminal 5", "Heathrow Airport"),
        ("Kyoto", "Hotel Granvia", None),
        ("Kyoto", "our hotel", None),
        ("Kyoto", "Osaka Station", None),
        ("London", "Bank", None),
        ("Kyoto", "48.85, 2.35", None),
        ("Kyoto", "95.0, 135.7", None),
    ],
)
def test_a_start_point_is_located(city, asked, meant):
    assert getattr(guide_to(city).locate(asked), "name", None) == meant


def test_coordinates_are_a_start_point():
    at = guide_to("London").locate("our flat (51.5101, -0.134)")
    assert (at.lat, at.lon) == (51.5101, -0.134)


def test_a_hotel_chain_does_not_say_which_branch():
    hotels = [
        Landmark(name=name, kind="hotel", lat=35, lon=lon)
        for name, lon in [("Ibis", 135.7), ("Ibis", 135.8), ("Hotel Sakura", 135.75)]
    ]
    guide = Guide(guide_to("Kyoto").city, [], hotels)
    assert guide.locate("the Ibis") is None
    assert guide.locate("Sakura hotel") == hotels[2]


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.text() | st.text("the in,( .-09ji", max_size=400))
def test_any_text_gives_one_of_the_guides_places_or_none(text):
    guide = guide_to("Kyoto")
    assert guide.find(text) in [None, *guide.by_id.values()]
    assert isinstance(guide.locate(text), Landmark | None)
