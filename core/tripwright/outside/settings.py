"""Where the guide's sources are, and who answers for the requests made to them."""

from typing import Annotated

from pydantic import Field

from tripwright.settings import Settings

Address = Annotated[str, Field(pattern=r"^https?://\S+$")]


class SourceSettings(Settings):
    contact: str | None = Field(default=None, pattern=r"^[ -~]{3,200}$")
    wikivoyage_url: Address = "https://en.wikivoyage.org/w/api.php"
    overpass_url: Address = "https://overpass-api.de/api/interpreter"
    wikidata_url: Address = "https://query.wikidata.org/sparql"
    rates_url: Address = "https://api.frankfurter.dev/v2/rates"
    weather_url: Address = "https://api.open-meteo.com/v1/forecast"
    osrm_url: Address | None = None
    source_seconds: float = Field(default=120, gt=0)
    """For one request while a city is fetched."""
    refresh_seconds: float = Field(default=30, gt=0)
    """How long a check waits for a city's guide to be brought up to date."""
    quick_seconds: float = Field(default=3, gt=0)
    """For rates, weather and routes, which a plan can do without."""
    guide_editors: str = ""
