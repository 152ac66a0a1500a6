"""OpenStreetMap's records, from Overpass or as GeoJSON."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from pydantic import ValidationError

from tripwright.errors import TripwrightError
from tripwright.guide.ingest.listings.listing import OPENSTREETMAP, Kind, Listing, Reading, Skipped
from tripwright.guide.ingest.listings.words import data, tidy
from tripwright.text.names import is_latin

Position = tuple[float, float]

_NAMES = (
    "name:en",
    "int_name",
    "name",
    "alt_name:en",
    "official_name:en",
    "alt_name",
    "short_name",
)
_ROMANISED = re.compile(r"name:\w+(-Latn|_rm)")
_ID = re.compile(r"(node|way|relation)/\d+")
_MALFORMED = (AttributeError, IndexError, KeyError, TypeError, ValueError, OverflowError)


def read_overpass(document: Any, as_of: str | None) -> Reading:
    if not isinstance(document, dict) or not isinstance(document.get("elements"), list):
        raise TripwrightError('That is not an Overpass reply: it has no "elements".')
    if "runtime error" in (remark := str(document.get("remark", ""))):
        raise TripwrightError(f"Overpass did not finish its reply ({tidy(remark, 200)}).")
    if stamp := re.search(r"timestamp_osm_base': '(\d{4}-\d\d-\d\d)", str(document.get("osm3s"))):
        as_of = stamp[1]
    elements = [each for each in document["elements"] if isinstance(each, dict)]
    nodes = {str(each.get("id")): each for each in elements if each.get("type") == "node"}
    reading = Reading()
    for element in elements:
        # An element with no tags is only a corner of some outline.
        if element.get("tags"):
            osm = f"{element.get('type')}/{element.get('id')}"
            try:
                _add(reading, element["tags"], _element_position(element, nodes), osm, as_of)
            except _MALFORMED:
                reading.skipped.append(Skipped(name=tidy(osm, 60), reason="malformed record"))
    return reading


def read_geojson(document: Mapping[str, Any], as_of: str | None) -> Reading:
    features = [document] if document.get("type") == "Feature" else document.get("features")
    if not isinstance(features, list):
        raise TripwrightError('That is not GeoJSON: it has no list of "features".')
    reading = Reading()
    for number, feature in enumerate(features, 1):
        try:
            tags = feature.get("properties") or {}
            ids = (feature.get("id"), tags.get("@id"), tags.get("id"))
            osm = next((str(each) for each in ids if _ID.fullmatch(str(each))), "")
            position = _centre(list(_corners(feature.get("geometry") or {})))
            _add(reading, tags.get("tags") or tags, position, osm, as_of)
        except _MALFORMED:
            reading.skipped.append(Skipped(name=f"feature {number}", reason="malformed record"))
    return reading


def _element_position(element: Mapping[str, Any], nodes: Mapping[str, Any]) -> Position | None:
    if box := element.get("bounds"):
        return _centre([(box["minlat"], box["minlon"]), (box["maxlat"], box["maxlon"])])
    points = (
        [element.get("center", element)]
        if "center" in element or "lat" in element
        else element.get("geometry") or [nodes.get(str(ref)) for ref in element.get("nodes", ())]
    )
    return _centre([(float(point["lat"]), float(point["lon"])) for point in points if point])


def _corners(geometry: Mapping[str, Any]) -> Iterator[Position]:
    pending = [geometry.get("coordinates")]
    while pending:
        if (each := pending.pop()) and isinstance(each[0], list):
            pending.extend(each)
        elif each:
            yield float(each[1]), float(each[0])


def _centre(points: list[Position]) -> Position | None:
    if not points:
        return None
    lats, lons = zip(*points, strict=True)
    return round((min(lats) + max(lats)) / 2, 6), round((min(lons) + max(lons)) / 2, 6)


def _add(
    reading: Reading, raw: Mapping[str, Any], at: Position | None, osm: str, as_of: str | None
) -> None:
    tags = {key.strip(): tidy(str(value), 1000) for key, value in raw.items() if value is not None}
    tags = {key: value for key, value in tags.items() if value}
    for mark, implied in data("osm")["implied"].items():
        key, _, value = mark.partition("=")
        if tags.get(key) == value:
            tags = implied | tags
    romanised = filter(_ROMANISED.fullmatch, tags)
    written = (tags.get(key, "") for key in (*_NAMES, *romanised))
    names = [name.strip()[:120] for each in written for name in each.split(";") if name.strip()]
    names = sorted(dict.fromkeys(names), key=lambda name: not is_latin(name))
    kind = _kind(tags)
    if kind is None or not names or at is None:
        reason = "no name" if not names else "no position" if kind else "not a place to visit"
        reading.skipped.append(
            Skipped(name=names[0] if names else osm or "(nameless)", reason=reason)
        )
        return
    lat, lon = at
    known = _ID.fullmatch(osm)
    wikidata = re.match(r"Q\d+", tags.get("wikidata", ""))
    local = tags.get("name", "").partition(";")[0][:120].strip() or None
    translations = [value for key, value in tags.items() if key.startswith("name:")]
    kept = data("osm")["kept"]
    try:
        listing = Listing(
            kind=kind,
            publisher=OPENSTREETMAP,
            source="https://www.openstreetmap.org/"
            + (osm if known else f"?mlat={lat}&mlon={lon}#map=19/{lat}/{lon}"),
            as_of=as_of,
            name=names[0],
            local_name=local if local != names[0] else None,
            other_names=tuple(name for name in names[1:] if name != local),
            translations=" | ".join(translations)[:1000] or None if kind == "see" else None,
            district=tags.get("addr:suburb") or tags.get("addr:district"),
            lat=lat,
            lon=lon,
            wikidata=wikidata[0] if wikidata else None,
            detail=sum(":" not in key for key in tags) + 3 * len(translations),
            osm=osm if known else None,
            description=tags.get("description:en") or tags.get("description"),
            hours=tags.get("opening_hours"),
            price=tags.get("charge") or ("free" if tags.get("fee") == "no" else None),
            tags={key: value for key, value in tags.items() if key.partition(":")[0] in kept},
        )
    except ValidationError:
        reading.skipped.append(Skipped(name=names[0], reason="position is not in degrees"))
    else:
        reading.listings.append(listing)


def _kind(tags: Mapping[str, str]) -> Kind | None:
    kinds: dict[Kind, list[str]] = data("osm")["kinds"]
    held = marks(tags)
    return next((kind for kind, wanted in kinds.items() if held.intersection(wanted)), None)


def marks(tags: Mapping[str, str]) -> set[str]:
    """Each tag as `key=value` and as `key`, which is how the data files name them."""
    return {
        mark for key, value in tags.items() if value != "no" for mark in (key, f"{key}={value}")
    }
