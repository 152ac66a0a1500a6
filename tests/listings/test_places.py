import pytest

from tests.listings.support import CITY, build, city, mapped, place, written
from tripwright.guide.ingest.listings.listing import Listing

NORTH_100_M = 48.2009


def test_one_place_in_two_sources_takes_the_best_of_each():
    found = place(
        mapped(
            "Uhrenmuseum",
            {
                "tourism": "museum",
                "wikidata": "Q7",
                "wheelchair": "no",
                "opening_hours": "Tu-Su 10:00-18:00",
            },
            lat=NORTH_100_M,
        ),
        written(
            "Clock Museum",
            wikidata="Q7",
            price="€8",
            hours="9-5",
            as_of="2019-05",
            description="Three floors of clocks. More.",
        ),
    )
    assert (found.name, found.local_name or found.aliases[0]) == ("Clock Museum", "Uhrenmuseum")
    assert (found.lat, found.wheelchair, found.price.amount) == (NORTH_100_M, "no", 8)
    assert (found.hours.value, found.hours.publisher) == ("Tu-Su 10:00-18:00", "OpenStreetMap")
    assert found.summary == "Three floors of clocks."


@pytest.mark.parametrize(
    ("one", "other", "count"),
    [
        (written("Café Müller", "eat"), mapped("Muller", "amenity=restaurant", lat=NORTH_100_M), 1),
        (written("Figlmüller", "eat"), mapped("Figlmueller", "amenity=restaurant"), 1),
        (written("Daigo-ji"), mapped("Daigoji Temple", "amenity=place_of_worship"), 1),
        (written("Rose Garden", lat=None, lon=None), mapped("Rose Garden", "leisure=garden"), 1),
        (written("Muller", "eat"), mapped("Muller", "amenity=restaurant", lat=48.21), 2),
        (
            written("Valbona Monastery"),
            mapped("Reial Monestir de Santa Maria de Valbona", "historic=yes wikidata=Q1"),
            1,
        ),
        (written("Linden Park"), mapped("Linden Museum", "tourism=museum"), 2),
        # Neither of its names says "fine art".
        (written("Le Fine", other_names=("Art Walk",)), mapped("Fine Park", "leisure=park"), 1),
        (written("Tower Museum"), mapped("Tower Museum", "amenity=cafe"), 2),
    ],
)
def test_merging_by_name_and_distance(one, other, count):
    assert len(build(one, other).places) == count


def test_repeats_and_order_change_nothing():
    listings = [
        written("Clock Museum"),
        mapped("Alba", "amenity=restaurant"),
        written("Rose Garden"),
    ]
    once = build(*listings).places
    by_id = sorted(build(*listings[::-1], *listings).places, key=lambda each: each.id)
    assert [each.id for each in by_id] == sorted(each.id for each in once)
    assert all(each.id.startswith(f"{CITY.id}/") for each in once)


def test_the_newer_record_of_a_place_wins():
    old = mapped("Alba", "amenity=restaurant opening_hours=10:00-20:00", as_of="2022-12")
    new = mapped("Alba", "amenity=restaurant opening_hours=12:00-22:00", as_of="2026-01")
    assert place(old, new).hours.value == "12:00-22:00"


def test_a_known_place_is_kept_as_it_is_and_outranks_the_new():
    known = place(written("Clock Museum", price="€8")).model_copy(update={"fame": 97})
    built = build(
        written("The Clock Museum", price="€3"), written("Big Palace", sitelinks=90), known=[known]
    )
    assert built.places[0] == known
    assert [each.name for each in built.places] == ["Clock Museum", "Big Palace"]
    assert built.places[1].fame < 97


@pytest.mark.parametrize(
    ("listing", "reason"),
    [
        (mapped("Alba", "amenity=restaurant disused=yes"), "closed"),
        (mapped("Alba", "amenity=restaurant opening_hours=closed"), "closed"),
        (
            written("Clock Museum", description="Fine clocks. It is closed for renovation."),
            "closed",
        ),
        (mapped("Rose Garden", "leisure=garden access=private"), "private"),
        (written("Big Palace", hours="Not open to the public"), "private"),
        (mapped("Restaurant", "amenity=restaurant"), "no name"),
        (written(None, wikidata="Q7"), "no name"),
        (written("Clock Museum", lat=None, lon=None), "no position"),
        (written("Clock Museum", lat=47.0), "far outside the city"),
        (written("Tourist Information"), "not a place to visit"),
        (written("Lantern Garden", "do", heading="Events"), "not a place to visit"),
        (written("Cooking with Ann", "do"), "not a place to visit"),
        (mapped("Zebras", "tourism=attraction attraction=animal"), "not a place to visit"),
        (mapped("J. Smith", "historic=memorial"), "not a place to visit"),
        (mapped("Loop", "amenity=bar"), "serves no meal"),
        (mapped("Loop", "amenity=cafe cuisine=ice_cream"), "serves no meal"),
        (mapped("Loop", "amenity=cafe cuisine=coffee_shop"), "serves no meal"),
    ],
)
def test_what_is_left_out_and_why(listing, reason):
    built = build(listing)
    assert (built.places, [each.reason for each in built.skipped]) == ([], [reason])


def test_a_closed_wing_does_not_close_the_place():
    assert place(written("Big Palace", description="Grand. The east wing is closed until May."))


@pytest.mark.parametrize(
    ("listing", "has", "lacks"),
    [
        (mapped("Museo de Arte Contemporáneo", "tourism=museum"), "art_museum modern_art", ""),
        (mapped("Nykytaiteen museo", "tourism=museum"), "museum modern_art", ""),
        (mapped("市立近代美術館", "tourism=attraction"), "art_museum modern_art", ""),
        (mapped("Haus K", {"tourism": "museum", "name:ja": "K美術館"}), "art_museum", ""),
        (mapped("White Box", "tourism=gallery"), "gallery modern_art", "museum"),
        (
            written("The Cube", description="A former mill. It shows contemporary art."),
            "modern_art",
            "",
        ),
        (written("Museum of Ancient Art"), "art_museum", "modern_art"),
        (written("City Museum"), "history_museum museum", "art"),
        (mapped("Yeni Camii", "tourism=attraction"), "mosque religious", ""),
        (mapped("Temple Gardens", "leisure=garden"), "garden nature", "temple"),
        (written("Abbey Road Studios"), "", "church"),
        (written("Old Mint", description="A museum next to the cathedral."), "museum", "church"),
        (mapped("Tarihi Balıkçı", "amenity=restaurant"), "seafood", ""),
        (mapped("寿司清", "amenity=restaurant"), "sushi seafood", "local_cuisine"),
        (mapped("Alba", "amenity=restaurant cuisine=austrian"), "local_cuisine", ""),
        (mapped("No Beef", "amenity=restaurant diet:vegan=only"), "", "meat"),
    ],
)
def test_categories(listing, has, lacks):
    categories = place(listing).categories
    assert set(has.split()) <= set(categories)
    assert not set(lacks.split()) & set(categories)


def test_local_cuisine_follows_the_country():
    ramen = mapped("Ichiban", "amenity=restaurant cuisine=ramen")
    assert "local_cuisine" in place(ramen, city=city(country="JP")).categories
    assert "local_cuisine" not in place(ramen).categories


@pytest.mark.parametrize(
    ("tags", "meals"),
    [
        ("amenity=restaurant", ["lunch", "dinner"]),
        ("amenity=cafe", ["lunch"]),
        ("amenity=bar cuisine=tapas", ["lunch", "dinner"]),
        ("amenity=pub food=yes", ["lunch", "dinner"]),
    ],
)
def test_meals(tags, meals):
    assert place(mapped("Alba", tags)).meals == meals


def test_diets_come_from_tags_and_from_words_that_are_not_denials():
    tagged = mapped("Alba", "amenity=restaurant diet:vegan=only diet:halal=no diet:kosher=limited")
    assert place(tagged).diets == {"vegan": "only", "halal": "no"}
    described = written("Alba", "eat", description="Good vegetarian food. Nothing is halal.")
    assert place(described).diets == {"vegetarian": "yes"}


def test_chains_and_bare_map_records_rank_below_a_write_up():
    branches = [mapped("Wok On", "amenity=restaurant", id=n, lat=48.2 + n / 100) for n in (1, 2, 3)]
    best_mapped = "amenity=restaurant cuisine=regional opening_hours=10:00-22:00 wikidata=Q1"
    built = build(
        *branches,
        mapped("Big Burger", {"amenity": "fast_food", "brand": "Big Burger"}, id=4),
        mapped("Big Burger Station Road", "amenity=fast_food", id=5, lat=48.3),
        mapped("Alba", best_mapped, id=6),
        written("Corner Café", "drink"),
    )
    assert {each.name for each in built.places if not each.chain} == {"Alba", "Corner Café"}
    fame = {each.name: each.fame for each in built.places}
    assert fame["Wok On"] < fame["Alba"] < 35 <= fame["Corner Café"]


def test_fame_follows_sitelinks_and_only_a_few_reach_the_top():
    sights = [written(f"Museum {n}", sitelinks=n, lat=48.2 + n / 1000) for n in range(90, 0, -1)]
    fames = [each.fame for each in build(*sights).places]
    assert fames == sorted(fames, reverse=True)
    assert 4 <= sum(fame >= 90 for fame in fames) <= 6
    assert place(mapped("Small Park", "leisure=park")).fame < 45


@pytest.mark.parametrize(
    ("hours", "value", "basis"),
    [
        ("24/7", "Tu-Su 10:00-17:00", "estimated"),
        ("ring the bell", "Tu-Su 10:00-17:00; PH off", "estimated"),
        ("Mo-Fr", "Tu-Su 10:00-17:00; PH off", "estimated"),
        ("Mo 09:00-12:00; Su, Tu 12:30-15:00", "Mo 09:00-12:00; Su,Tu 12:30-15:00", "sourced"),
        ("Tu-Su 09:00-17:00; SH Mo 09:00-17:00", "Tu-Su 09:00-17:00", "sourced"),
    ],
)
def test_a_museums_hours_on_the_map(hours, value, basis):
    found = place(mapped("Clock Museum", {"tourism": "museum", "opening_hours": hours})).hours
    assert (found.value, found.basis, found.advisory) == (value, basis, basis == "estimated")


def test_a_park_that_never_shuts_is_for_daytime():
    park = place(mapped("Linden Park", "leisure=park opening_hours=24/7"))
    assert (park.hours.value, park.daylight, park.indoor) == ("08:00-20:00", True, False)


def test_estimates_follow_the_country():
    museum, eatery = written("Clock Museum"), written("Alba", "eat")
    assert place(museum, city=city(country="BG")).price.amount < place(museum).price.amount
    assert "20:00-23:00" in place(eatery, city=city(country="ES")).hours.value


def test_hotels_and_stations_are_landmarks():
    built = build(
        written("Grand Hotel", "hotel"),
        mapped("North Halt", "railway=station", lat=48.25),
        mapped("Central", "railway=station wikidata=Q1 operator=X", id=2),
    )
    assert not built.places
    assert {(each.name, each.kind, each.main) for each in built.landmarks} == {
        ("Grand Hotel", "hotel", False),
        ("North Halt", "station", False),
        ("Central", "station", True),
    }


def test_a_listing_survives_being_stored():
    listing = mapped("Alba", {"amenity": "cafe", "name:en": "Dawn", "alt_name": "Bar\ud83d"})
    assert Listing.model_validate_json(listing.model_dump_json()) == listing
