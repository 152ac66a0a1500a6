"""Rates and weather: the sources that a plan can do without."""

import asyncio
import datetime as dt
import json
import os
from decimal import Decimal

import pytest

from tests.guide.stand_ins import Raw
from tests.guide.towns import TUESDAY, guide_to
from tripwright.domain.money import rate
from tripwright.errors import TripwrightError
from tripwright.rates.exchange import packaged_rates
from tripwright.wiring import Resources

FAULTS = [Raw([], delay=2), Raw(b"[1, 2]", cut=True), Raw(b""), Raw([]), Raw(b"No", 503)]


@pytest.fixture(autouse=True)
def _impatient(monkeypatch, sources):
    monkeypatch.setenv("TRIPWRIGHT_QUICK_SECONDS", "1")


async def test_a_past_weekend_has_the_fridays_rate_without_asking(sources, resources):
    rates = await resources.rates.current(["EUR", "JPY"], dt.date(2014, 3, 30))
    assert (rates.date, rates.source) == (dt.date(2014, 3, 28), "European Central Bank")
    assert round(rate("EUR", "JPY", rates), 4) == Decimal("140.9")
    assert not sources.seen


@pytest.mark.parametrize(
    ("currency", "on", "message"),
    [("VND", None, "no exchange rate for VND.*JPY"), ("JPY", dt.date(1990, 1, 1), "as early as")],
)
def test_a_missing_rate_is_a_clear_error(currency, on, message):
    with pytest.raises(TripwrightError, match=message):
        packaged_rates([currency], on)


async def test_live_rates_are_fetched_once_a_day(sources, resources, home):
    for rates in await asyncio.gather(*(resources.rates.current(["VND", "JPY"]) for _ in range(5))):
        assert rates.per_usd == {"JPY": Decimal("150.5"), "USD": 1, "VND": 26100}
    await resources.rates.current(["THB"])
    assert len(sources.seen["rates"]) == 1
    os.utime(home / "rates" / "latest.json", (1e9, 1e9))
    sources.per_usd["THB"] = 35
    assert (await resources.rates.current(["THB"])).per_usd["THB"] == 35


async def test_a_past_rate_beyond_the_ecbs_is_fetched_for_its_date(sources, resources):
    day = dt.date(2020, 5, 4)
    assert [(await resources.rates.current(["VND"], day)).date for _ in range(2)] == [day, day]
    assert [seen.query["date"] for seen in sources.seen["rates"]] == ["2020-05-04"]


async def test_fetched_rates_serve_offline_but_not_for_an_earlier_day(
    sources, resources, monkeypatch
):
    fetched = await resources.rates.current(["VND"])
    monkeypatch.setenv("TRIPWRIGHT_OFFLINE", "1")
    offline = Resources().rates
    assert await offline.current(["VND"]) == fetched
    with pytest.raises(TripwrightError, match="VND on 2020-05-04"):
        await offline.current(["VND"], dt.date(2020, 5, 4))


@pytest.mark.parametrize("fault", FAULTS)
async def test_a_failing_source_is_done_without_and_then_left_alone(sources, resources, fault):
    sources.always = dict.fromkeys(["rates", "weather"], fault)
    for _ in range(2):
        assert await asyncio.gather(
            resources.rates.current(["JPY"]),
            resources.weather.wet_hours(guide_to("Kyoto").city, [TUESDAY], TUESDAY),
        ) == [packaged_rates(["JPY"]), {}]
    assert [len(seen) for seen in sources.seen.values()] == [1, 1]


async def test_rain_is_put_in_the_hour_before_its_reading(sources, resources):
    sources.forecast = {
        "time": [f"{TUESDAY}T{hour}:00" for hour in range(10, 15)],
        "precipitation": [0, 2.5, 0.1, 1.0, None],
        "precipitation_probability": [5, 60, 45, 10, 90],
    }
    kyoto = guide_to("Kyoto").city
    for _ in range(2):
        assert await resources.weather.wet_hours(kyoto, [TUESDAY], TUESDAY) == {TUESDAY: [10, 13]}
    assert [seen.query["timezone"] for seen in sources.seen["weather"]] == ["Asia/Tokyo"]


async def test_no_forecast_is_asked_beyond_its_range(sources, resources):
    assert (
        await resources.weather.wet_hours(
            guide_to("Kyoto").city, [TUESDAY], TUESDAY - dt.timedelta(16)
        )
        == {}
    )
    assert not sources.seen


async def test_a_real_forecast_is_read(sources, resources, shared_data):
    reply = json.loads((shared_data / "api-replies/open-meteo/forecast.json").read_bytes())
    sources.always["weather"] = Raw(reply)
    today = dt.date(2026, 3, 4)
    dates = [today + dt.timedelta(days) for days in range(14)]
    assert await resources.weather.wet_hours(guide_to("Paris").city, dates, today)
