"""A file that the traveller imports, whichever of the known kinds it is."""

import gzip
import io
import json
import re
import zlib
from pathlib import PurePath

from defusedxml import DefusedXmlException, ElementTree

from tripwright.errors import TripwrightError
from tripwright.guide.ingest.listings.cues import first_match
from tripwright.guide.ingest.listings.listing import Reading
from tripwright.guide.ingest.listings.osm import read_geojson, read_overpass
from tripwright.guide.ingest.listings.own_list import read_own_list
from tripwright.guide.ingest.listings.wikivoyage import read_page
from tripwright.text.tables import decode

MAX_BYTES = 50 * 1024 * 1024

_DATE = r"^\d{4}-\d\d-\d\d"
_WIKITEXT = re.compile(
    r"\{\{ ?(see|do|buy|eat|drink|sleep|listing|marker|pagebanner)\s{0,9}\||^==", re.I | re.M
)


def read_file(name: str, content: bytes) -> Reading:
    """Goes by what the file holds, more than by its name."""
    name = PurePath(name).name
    try:
        return _read(name, _unpacked(content))
    except TripwrightError as error:
        raise TripwrightError(f"Cannot import {name}. {error}") from None
    except RecursionError:
        raise TripwrightError(f"Cannot import {name}. It is nested too deeply.") from None


def _unpacked(content: bytes) -> bytes:
    if content.startswith(b"\x1f\x8b"):
        try:
            content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(MAX_BYTES + 1)
        except (OSError, EOFError, zlib.error):
            raise TripwrightError("Its gzip data is damaged or cut short.") from None
    if len(content) > MAX_BYTES:
        raise TripwrightError(f"It holds more than {MAX_BYTES // 2**20} MB. Import it in parts.")
    if content.startswith(b"PK\x03\x04"):
        raise TripwrightError("It is a workbook or a zip file. Save it as CSV, or unzip it.")
    return content


def _read(name: str, content: bytes) -> Reading:
    text = decode(content).strip()
    if not text:
        raise TripwrightError("It is empty.")
    if re.match(r"\{(?![{|])|\[\s*\{", text) or re.search(r"(?i)json(\.gz)?$", name):
        return _read_json(text)
    if re.match(r"<(\?xml|mediawiki|osm|kml|gpx|html|!doctype)", text, re.IGNORECASE):
        return _read_export(text)
    if _WIKITEXT.search(text) and not re.search(r"(?i)\.[ct]sv", name):
        return read_page(_title(name, text), text, first_match(r"(?<!\d)20[0-4]\d(?!\d)", name))
    return read_own_list(name, content)


def _read_json(text: str) -> Reading:
    try:
        document = json.loads(text)
    except ValueError as error:
        raise TripwrightError(f"It is not valid JSON ({error}).") from None
    document = {"features": document} if isinstance(document, list) else document
    if not isinstance(document, dict):
        raise TripwrightError("It is neither GeoJSON nor an Overpass reply.")
    if "elements" in document:
        return read_overpass(document, None)
    return read_geojson(document, first_match(_DATE, str(document.get("timestamp"))))


def _read_export(text: str) -> Reading:
    try:
        root = ElementTree.fromstring(text)
    except DefusedXmlException:
        raise TripwrightError("It declares XML entities, which no MediaWiki export does.") from None
    except ElementTree.ParseError as error:
        raise TripwrightError(f"It is not valid XML ({error}).") from None
    pages = root.findall("{*}page")
    if not pages:
        raise TripwrightError("The only XML that can be read is a MediaWiki export of pages.")
    reading = Reading()
    for page in pages:
        if revisions := page.findall("{*}revision"):
            latest = max(revisions, key=lambda each: each.findtext("{*}timestamp", ""))
            edited = first_match(_DATE, latest.findtext("{*}timestamp", ""))
            title, wikitext = page.findtext("{*}title", ""), latest.findtext("{*}text", "")
            reading.extend(read_page(title, wikitext, edited))
    return reading


def _title(name: str, wikitext: str) -> str:
    """Wikitext lacks its title, so `Tokyo_Roppongi_2015.wiki` is taken for Tokyo/Roppongi."""
    title = re.sub(r"[ -]\d{4}(-\d\d)*$", "", name.partition(".")[0].replace("_", " "))
    parent = re.search(r"\{\{isPartOf\|([^{}|]{1,100})\}\}", wikitext, re.IGNORECASE)
    if parent and re.search(r"\{\{\w{1,9}district\}\}", wikitext, re.IGNORECASE):
        city = parent[1].replace("_", " ").strip()
        return f"{city}/{title.removeprefix(city.replace('/', ' ')).strip(' -')}"
    return title
