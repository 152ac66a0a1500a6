"""When it will rain on a trip."""

import datetime as dt
import time
from collections.abc import Sequence
from functools import lru_cache

from tripwright.contracts.places import City
from tripwright.outside.settings import guide_settings

FORECAST_DAYS = 16
FRESH_SECONDS = 60 * 60

WetHours = dict[dt.date, list[int]]


@lru_cache(maxsize=1)
def _forecasts_in(_period: float, _url: str) -> dict[str, WetHours]:
    """By city. A new period starts empty."""
    return {}


async def wet_hours(city: City, dates: Sequence[dt.date], today: dt.date) -> WetHours:
    """Local hours of rain. Empty beyond the forecast's range, and when there is no forecast."""
    settings = guide_settings()
    # The city may be a day behind the traveller.
    if settings.offline or not any(-1 <= (date - today).days < FORECAST_DAYS for date in dates):
        return {}

    from tripwright.outside.service import if_it_answers
    from tripwright.weather import open_meteo

    forecasts = _forecasts_in(time.time() // FRESH_SECONDS, settings.weather_url)
    forecast = forecasts.get(city.id)
    if forecast is None:
        forecast = await if_it_answers(
            open_meteo.service(), city.id, lambda: open_meteo.fetch_wet_hours(city, FORECAST_DAYS)
        )
        if forecast is None:
            return {}
        forecasts[city.id] = forecast
    return {date: forecast[date] for date in dates if date in forecast}


class Forecasts:
    wet_hours = staticmethod(wet_hours)
