"""When it will rain on a trip."""

import datetime as dt
import time
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from tripwright.contracts.places import City
from tripwright.outside.settings import SourceSettings

if TYPE_CHECKING:
    from tripwright.weather.open_meteo import OpenMeteo

FORECAST_DAYS = 16
FRESH_SECONDS = 60 * 60

WetHours = dict[dt.date, list[int]]


class Forecasts:
    def __init__(self, settings: SourceSettings) -> None:
        self._settings = settings
        self._by_city: dict[str, WetHours] = {}
        self._fresh_until = 0.0

    async def wet_hours(self, city: City, dates: Sequence[dt.date], today: dt.date) -> WetHours:
        """Local hours of rain. Empty beyond the forecast's range, and when there is no forecast."""
        # The city may be a day behind the traveller.
        in_range = any(-1 <= (date - today).days < FORECAST_DAYS for date in dates)
        if self._settings.offline or not in_range:
            return {}
        if time.time() >= self._fresh_until:
            self._by_city, self._fresh_until = {}, time.time() + FRESH_SECONDS
        forecast = self._by_city.get(city.id)
        if forecast is None:
            forecast = await self._source.if_it_answers(
                city.id, lambda: self._source.fetch_wet_hours(city, FORECAST_DAYS)
            )
            if forecast is None:
                return {}
            self._by_city[city.id] = forecast
        return {date: forecast[date] for date in dates if date in forecast}

    @cached_property
    def _source(self) -> "OpenMeteo":
        from tripwright.weather.open_meteo import OpenMeteo

        return OpenMeteo(self._settings)
