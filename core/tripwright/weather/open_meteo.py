"""The hours of rain in Open-Meteo's forecast."""

import datetime as dt
from collections import defaultdict
from typing import Any

from tripwright.contracts.places import City
from tripwright.outside.service import Service
from tripwright.outside.settings import SourceSettings

# Enough rain to want a roof, at odds worth planning round; or any rain that is nearly sure.
WET_MM, LIKELY_PERCENT, SURE_PERCENT = 0.3, 40, 75


class OpenMeteo(Service):
    def __init__(self, settings: SourceSettings) -> None:
        super().__init__(
            "Open-Meteo", settings.weather_url, settings.quick_seconds, settings=settings
        )

    async def fetch_wet_hours(self, city: City, days: int) -> dict[dt.date, list[int]]:
        query = {
            "latitude": f"{city.lat:.2f}",
            "longitude": f"{city.lon:.2f}",
            "hourly": "precipitation,precipitation_probability",
            "timezone": city.timezone,
            "forecast_days": str(days),
        }
        return await self.ask(_read, query=query)


def _read(document: Any) -> dict[dt.date, list[int]]:
    hourly = document["hourly"]
    columns = (hourly[name] for name in ("time", "precipitation", "precipitation_probability"))
    wet = defaultdict(list)
    for time, mm, percent in zip(*columns, strict=True):
        odds = LIKELY_PERCENT if percent is None else percent
        if odds >= SURE_PERCENT or (odds >= LIKELY_PERCENT and (mm or 0) >= WET_MM):
            # Each figure is for the hour that ends at its time.
            hour = dt.datetime.fromisoformat(time) - dt.timedelta(hours=1)
            wet[hour.date()].append(hour.hour)
    return dict(wet)
