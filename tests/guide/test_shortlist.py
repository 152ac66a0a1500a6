import datetime as dt

import pytest

from tests.guide.towns import TUESDAY, guide_to, trip
from tripwright.contracts.jobs import FindJob
from tripwright.contracts.request_fields import Booking
from tripwright.domain.diets import diet_fit
from tripwright.domain.geography import distance_km
from tripwright.domain.hours import open_windows
from tripwright.guide.ranking.shortlist import eateries_for, sights_for
from tripwright.guide.store.city_guide import Guide
from tripwright.guide.store.starter_files import every_starter

CITIES = [starter.city.name for starter in every_starter()]


def offered(pick, city, job=None, **wishes):
    return pick(guide_to(city), FindJob(request=trip(city, **wishes), **(job or {})))


def places(pick, city, job=None, **wishes):
    return [each.place for each in offered(pick, city, job, **wishes).candidates]


def scores(pick, city, **wishes):
    return {each.place.name: each.score for each in offered(pick, city, **wishes).candidates}


@pytest.mark.parametrize("city", CITIES)
def test_a_day_has_enough_open_places_to_choose_from(city):
    sights, eateries = places(sights_for, city), places(eateries_for, city)
    assert 28 <= len(sights) <= 36
    assert 26 <= len(eateries) <= 36
    for place in sights + eateries:
        assert open_windows(place.hours.value, guide_to(city).city, TUESDAY)
        assert not place.by_appointment
    assert sum(not sight.price.amount for sight in sights) >= 5
    prices = [eatery.price.amount for eatery in eateries]
    assert max(prices) >= 3 * min(prices)
    for meal in ("lunch", "dinner"):
        assert sum(meal in eatery.meals for eatery in eateries) >= 8
    for sight in sights[:3]:
        assert min(distance_km(sight, eatery) for eatery in eateries) < 1


def test_a_longer_trip_is_offered_more():
    assert len(places(sights_for, "Kyoto", days=4)) >= len(places(sights_for, "Kyoto")) + 15


def test_an_icon_is_worth_several_minor_sights():
    worth = scores(sights_for, "Kyoto", days=7)
    assert worth["Kinkaku-ji"] > 3 * worth["Ninna-ji"]


def test_a_niche_interest_reaches_the_top():
    top = offered(sights_for, "Kyoto", interests=["modern_art"]).candidates[0]
    assert top.matches == ["modern_art"]


def test_an_interest_outside_the_vocabulary_is_met_by_its_words():
    top = offered(sights_for, "Kyoto", other_interests=["ninjas"]).candidates[0]
    assert (top.place.name, top.matches) == ("Samurai Ninja Museum", ["ninjas"])


def test_each_food_wish_is_offered():
    eateries = places(eateries_for, "Kyoto", interests=["ramen", "sushi", "temple"])
    for wish in ("ramen", "sushi"):
        assert sum(wish in eatery.categories for eatery in eateries) >= 2


def test_children_raise_what_children_enjoy():
    family = scores(sights_for, "Stockholm", people=2, children=[5])
    assert family["Skansen"] > scores(sights_for, "Stockholm")["Skansen"]


def test_spending_moves_the_price_of_the_best_meals():
    low, high = (places(eateries_for, "Paris", spending=level)[:5] for level in ("low", "high"))
    assert max(each.price.amount for each in low) < min(each.price.amount for each in high)


def test_an_exclusion_covers_its_narrower_kinds():
    for place in places(sights_for, "London", exclusions=["museum"], days=7):
        assert not {"museum", "art_museum", "science_museum"} & set(place.categories)


@pytest.mark.parametrize("diet", ["vegan", "halal", "gluten_free"])
def test_confirmed_diets_come_first_and_unfit_ones_never(diet):
    fits = [diet_fit(place, diet) for place in places(eateries_for, "London", diet=[diet])]
    assert fits[:2] == ["yes", "yes"]
    assert "no" not in fits


def test_a_wheelchair_rules_out_steps():
    for place in places(sights_for, "Rome", wheelchair=True, days=7):
        assert place.wheelchair != "no"
        assert not place.strenuous


def test_an_avoided_place_is_named_but_not_offered():
    found = offered(sights_for, "Kyoto", avoid=["golden pavilion"])
    assert found.named == {"golden pavilion": "kyoto/kinkaku-ji"}
    assert "kyoto/kinkaku-ji" not in [each.place.id for each in found.candidates]


@pytest.mark.parametrize(
    ("job", "wishes"),
    [
        ({}, {"must_see": ["the Louvre"], "exclusions": ["museum"]}),
        ({}, {"bookings": [Booking(name="Louvre", time=dt.time(10))]}),
        ({"names": ["Louvre"]}, {}),
        ({"keep": ["paris/louvre", "kyoto/kinkaku-ji"]}, {}),
    ],
)
def test_a_named_place_is_offered_even_when_closed(job, wishes):
    assert "Louvre" not in scores(sights_for, "Paris")
    assert "Louvre" in [place.name for place in places(sights_for, "Paris", job, **wishes)]


def test_something_is_offered_near_a_distant_start():
    found = offered(sights_for, "Kyoto", staying_at="Uji")
    assert min(distance_km(each.place, found.landmarks["Uji"]) for each in found.candidates) < 1


def test_the_eateries_beside_a_sight_are_open_for_the_meal():
    rome = guide_to("Rome")
    model, icon = rome.eateries[0], rome.find("Colosseum")

    def beside(name, fame, hours):
        facts = {"id": name, "name": name, "fame": fame, "lat": icon.lat, "lon": icon.lon}
        return model.model_copy(
            update=facts | {"hours": model.hours.model_copy(update={"value": hours})}
        )

    evenings = [beside(f"Evening {n}", 90, "19:00-23:00") for n in range(2)]
    far = [each for each in rome.eateries if distance_km(each, icon) > 1]
    guide = Guide(rome.city, [*rome.sights, *far, *evenings, beside("Noon", 15, "12:00-15:00")], [])
    found = eateries_for(guide, FindJob(request=trip("Rome")))
    assert "Noon" in [each.place.name for each in found.candidates]


def test_a_crowd_of_chains_and_unknowns_displaces_no_good_eatery():
    rome = guide_to("Rome")
    crowd = [
        model.model_copy(
            update={"id": f"{model.id}{n}", "name": f"Copy {n % 7}", "fame": 25, "chain": n < 30}
        )
        for model in rome.eateries
        for n in range(60)
    ]
    job = FindJob(request=trip("Rome"))
    before = eateries_for(rome, job).candidates
    after = eateries_for(Guide(rome.city, [*rome.by_id.values(), *crowd], []), job).candidates
    assert after[:10] == before[:10]
    assert len({each.place.name for each in after}) == len(after)
