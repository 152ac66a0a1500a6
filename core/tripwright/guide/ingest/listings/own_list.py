"""A traveller's own list of places, from a spreadsheet."""

import html
import re
import unicodedata
from typing import cast
from urllib.parse import quote

from tripwright.errors import TripwrightError
from tripwright.guide.ingest.listings.cues import data, first_match, suggested
from tripwright.guide.ingest.listings.listing import OWN_LIST, Kind, Listing, Reading, tidy
from tripwright.text.currencies import currencies_meant
from tripwright.text.numbers import readings
from tripwright.text.tables import Row, read_table

_DEGREES = re.compile(
    r"([-+]?)(\d{1,3}(?:[.,]\d+)?(?:E[-+]?\d\d?)?) ?°? ?(?:(\d\d?(?:\.\d+)?)['′] ?)?"
    r"(?:(\d\d?(?:\.\d+)?)(?:\"|′′) ?)?([NSEW]?)"
)


def read_own_list(file_name: str, content: bytes) -> Reading:
    reading = Reading()
    for row in read_table(content, data("own_list")["columns"], required=["name"]):
        cells = {column: _cell(row, column) for column in row.cells}
        if not cells["currency"] and currencies_meant(unit := row.units.get("price", "")):
            cells["currency"] = unit
        try:
            reading.listings.append(_listing(cells, file_name))
        except TripwrightError as error:
            reading.skip(f"line {row.line}: {cells['name']}".removesuffix(": "), str(error))
    return reading


def _cell(row: Row, column: str) -> str:
    # Cells pasted from a web page keep its markup.
    text = html.unescape(re.sub(r"</?[a-z]+[^<>]{0,200}>", " ", row[column][:3000]))
    text = tidy(text, 120) if "name" in column else tidy(unicodedata.normalize("NFKC", text), 1500)
    return "" if text.lower() in data("own_list")["blanks"] else text


def _listing(cells: dict[str, str], file_name: str) -> Listing:
    if not cells["name"]:
        raise TripwrightError("no name")
    lat, lon = _position(cells)
    heading = ", ".join(filter(None, (cells["category"], cells["kind"])))
    tags = {f"diet:{diet}": "yes" for diet in suggested("diets", cells["diet"])}
    tags |= {key: cells[key].lower() for key in ("cuisine", "wheelchair") if cells[key]}
    # An article's title may end in what tells it from its namesakes: "Hofburg (Vienna)".
    name = re.split(r", | \(", cells["english name"])[0] or cells["name"]
    sitelinks = re.fullmatch(r"(\d{1,4})([.,]0+)?", cells["sitelinks"])
    price = cells["price"]
    return Listing(
        kind=_kind(heading, cells),
        publisher=OWN_LIST,
        source=first_match(r"^https?://\S+$", cells["url"]) or f"file:{quote(file_name)}",
        name=name,
        local_name=cells["local name"] or (cells["name"] if cells["name"] != name else None),
        district=cells["district"],
        lat=lat,
        lon=lon,
        wikidata=first_match(r"^Q\d+$", cells["wikidata"]),
        sitelinks=int(sitelinks[1]) if sitelinks else None,
        heading=heading,
        description=cells["notes"],
        hours=cells["hours"],
        price=f"{price} {cells['currency']}".strip() if price[-1:].isdigit() else price,
        minutes=_minutes(cells["minutes"]),
        tags=tags,
    )


def _kind(heading: str, cells: dict[str, str]) -> Kind:
    """By the traveller's word for it, else by its name."""
    if stated := suggested("kinds", heading):
        return cast(Kind, stated[0])
    if cells["cuisine"] or (suggested("food", heading) and not suggested("sights", heading)):
        return "eat"
    name = cells["name"]
    if heading or suggested("sights", name):
        return "see"
    if "eat" in suggested("kinds", name):
        return "eat"
    return "hotel" if name.startswith("Hotel ") else "see"


def _position(cells: dict[str, str]) -> tuple[float | None, float | None]:
    lat, lon = cells["lat"], cells["lon"]
    if cells["position"] and not lat:
        between = r"; ?|, |(?<=[NS]) |,(?=-?\d+\.)| (?=-?\d+\.)"
        lat, lon, *_ = (*re.split(between, cells["position"]), "")
    return _degrees(lat, 90), _degrees(lon, 180)


def _degrees(text: str, limit: int) -> float | None:
    if not text:
        return None
    if match := _DEGREES.fullmatch(text.replace("−", "-").lstrip("'").upper()):
        sign, degrees, minutes, seconds, side = match.groups("0")
        value = float(degrees.replace(",", ".")) + float(minutes) / 60 + float(seconds) / 3600
        if value <= limit:
            return round(-value if sign == "-" or side in ("S", "W") else value, 7)
    raise TripwrightError("position is not in degrees, such as 48.2082")


def _minutes(text: str) -> int | None:
    if not text:
        return None
    minutes = 0
    if clock := re.fullmatch(r"(\d\d?)(?::| ?h[a-z]* ?)(\d\d)(?::00| ?m[a-z]*)?", text.lower()):
        minutes = int(clock[1]) * 60 + int(clock[2])
    elif length := re.fullmatch(r"([\d.,e+]+) ?(?:(h)[a-z]*|m[a-z]*)?\.?", text.lower()):
        minutes = round(min(readings(length[1].rstrip(".")), default=0) * (60 if length[2] else 1))
    if not 5 <= minutes <= 600:
        raise TripwrightError('visit length is not between "5 min" and "10 h"')
    return minutes
