"""The listings on a Wikivoyage page, and the district pages that it leads to."""

import re
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from tripwright.errors import TripwrightError
from tripwright.guide.ingest.listings.cues import cues
from tripwright.guide.ingest.listings.listing import WIKIVOYAGE, Kind, Listing, Reading, tidy
from tripwright.text.names import fold, is_latin

if TYPE_CHECKING:
    from mwparserfromhell.nodes import Template
    from mwparserfromhell.wikicode import Wikicode

# MediaWiki stores no longer page.
MAX_PAGE = 2 * 1024 * 1024
MAX_OPEN_BRACKETS = 40

_KINDS: dict[str, Kind] = {
    "see": "see", "do": "do", "buy": "buy", "eat": "eat", "drink": "drink", "sleep": "hotel",
    "see and do": "see", "eat and drink": "eat",
}  # fmt: skip
_TEMPLATES = {*_KINDS, "go", "listing", "marker"}
_DAY_TRIPS = {"go next", "get out", "nearby"}
_ARTICLE = re.compile("[^/:][^:]*")
_TEXT_LIMIT = 1500
_INTRODUCTION_LIMIT = 4000


@dataclass
class Page(Reading):
    districts: list[str] = field(default_factory=list)


def read_page(title: str, wikitext: str, as_of: str | None) -> Page:
    import mwparserfromhell
    from mwparserfromhell.nodes import Heading, Template

    wikitext = _parsable(title, wikitext)
    # An unclosed '' would otherwise swallow the listings after it.
    code = mwparserfromhell.parse(wikitext, skip_style_tags=True)
    page = Page(districts=_districts(title, code))
    introduction = f" {fold(_introduction(wikitext))} "
    section = heading = ""
    nodes = list(code.nodes)
    for index, node in enumerate(nodes):
        if isinstance(node, Heading):
            heading = _plain(node.title)
            section = fold(heading) if node.level <= 2 else section
            continue
        for template in mwparserfromhell.parse(node).ifilter(forcetype=Template):
            if _name(template) not in _TEMPLATES:
                continue
            fields = {str(each.name).strip(): _plain(each.value) for each in template.params}
            if not fields.get("content") and template is node:
                fields["content"] = _rest_of_line(nodes[index + 1 : index + 60])
            label = fields.get("name") or fields.get("wikidata") or "(nameless)"
            kind = _kind(_name(template), fields, section, heading)
            if kind is None or label == "(nameless)":
                page.skip(label[:120], "no name" if kind else "not a place to visit")
            else:
                page.listings.append(_listing(kind, fields, title, heading, introduction, as_of))
    page.listings.extend(_district_itself(title, code, as_of))
    return page


def _parsable(title: str, wikitext: str) -> str:
    """The parser rereads the page for each thing left unclosed, so few may be."""
    if len(wikitext) > MAX_PAGE:
        raise TripwrightError(f"{title} is longer than any Wikivoyage page can be (2 MB).")
    wikitext = re.sub(r"(?s)<!--.*?(?:-->|$)", "", wikitext)
    wikitext = re.sub(r"</?[A-Za-z][^<>]{0,500}>", " ", wikitext).replace("<", "&lt;")
    # A table's cells are read as plain text.
    wikitext = wikitext.replace("{|", " ")
    for opening, closing in (("{{", "}}"), ("[[", "]]"), ("[", "]")):
        depth = 0
        for bracket in re.findall(f"{re.escape(opening)}|{re.escape(closing)}", wikitext):
            depth = depth + 1 if bracket == opening else max(depth - 1, 0)
            if depth > MAX_OPEN_BRACKETS:
                raise TripwrightError(f"{title} has over {MAX_OPEN_BRACKETS} {opening} left open.")
    return wikitext


def _kind(template: str, fields: dict[str, str], section: str, heading: str) -> Kind | None:
    stated = fields.get("type", "").lower() if template in ("listing", "marker") else template
    if section in _DAY_TRIPS or stated == "vicinity":
        return None
    if stated == "go" or section in ("get in", "get around"):
        gateways: list[Any] = cues("cues", "gateways").find(fields.get("name"))
        return gateways[0] if gateways else None
    return _KINDS.get(stated) or _KINDS.get(section or fold(heading))


def _listing(
    kind: Kind,
    fields: dict[str, str],
    title: str,
    heading: str,
    introduction: str,
    as_of: str | None,
) -> Listing:
    name = fields.get("name", "")[:120]
    lat, lon = _position(fields.get("lat", ""), fields.get("long", ""))
    edited = re.match(r"\d{4}-\d\d(-\d\d)?", fields.get("lastedit", ""))
    wikidata = re.fullmatch(r"Q\d+", fields.get("wikidata", "").upper())
    others = [other.strip()[:120] for other in re.split(r"[,;、]", fields.get("alt", ""))]
    local = next((other for other in others if other and not is_latin(other)), None)
    key = fold(name)
    billed = (f" {key} " in introduction, key == fold(heading), fields.get("image"))
    return Listing(
        kind=kind,
        publisher=WIKIVOYAGE,
        source=_address(title),
        as_of=edited[0] if edited else as_of,
        name=name or None,
        local_name=local,
        other_names=tuple(other for other in others if other and other != local),
        district=title.rpartition("/")[2] if "/" in title else None,
        lat=lat,
        lon=lon,
        wikidata=wikidata[0] if wikidata else None,
        billing=sum(map(bool, billed)) if key else 0,
        heading=heading or None,
        description=fields.get("content") or None,
        hours=fields.get("hours") or None,
        price=fields.get("price") or None,
    )


def _district_itself(title: str, code: "Wikicode", as_of: str | None) -> list[Listing]:
    """People say that they are staying in a district, so its centre is a landmark."""
    for template in code.ifilter_templates(recursive=False):
        if "/" in title and _name(template) == "geo" and template.has("2"):
            lat, lon = _position(str(template.get("1").value), str(template.get("2").value))
            name, source = title.rpartition("/")[2], _address(title)
            fields = {"name": name, "source": source, "as_of": as_of, "lat": lat, "lon": lon}
            return [Listing(kind="district", publisher=WIKIVOYAGE, **fields)]
    return []


def _districts(title: str, code: "Wikicode") -> list[str]:
    links = [str(link.title) for link in code.ifilter_wikilinks()]
    pages = [_page_title(title + link if link.startswith("/") else link) for link in links]
    pages = [*(page for page in pages if page.startswith(f"{title}/")), *_regions(code)]
    return [page for page in dict.fromkeys(pages) if _ARTICLE.fullmatch(page) and page != title]


def _regions(code: "Wikicode") -> list[str]:
    """A district with a name of its own, such as Manhattan, shows only in the list of regions."""
    return [
        _page_title(str(link.title))
        for template in code.ifilter_templates()
        if _name(template) == "regionlist"
        for each in template.params
        if re.fullmatch(r"region\d+(name|items)", str(each.name).strip())
        for link in each.value.ifilter_wikilinks()
    ]


def _page_title(link: str) -> str:
    return tidy(link.partition("#")[0].replace("_", " "), 255).rstrip("/")


def _address(title: str) -> str:
    return "https://en.wikivoyage.org/wiki/" + quote(title.replace(" ", "_"))


def _introduction(wikitext: str) -> str:
    """The page's opening and that of its See section, which name the sights that matter."""
    see = re.search(r"^== ?See ?==", wikitext, re.MULTILINE)
    starts = (0, see.end()) if see else (0,)
    openings = (wikitext[start : start + _INTRODUCTION_LIMIT] for start in starts)
    return " ".join(
        re.split(r"(?i)\n=|\{\{ ?(?:see|do|listing|marker)\s*\|", each)[0] for each in openings
    )


def _position(lat: str, lon: str) -> tuple[float, float] | tuple[None, None]:
    try:
        north, east = (float(each.replace("−", "-")) for each in (lat, lon))
    except ValueError:
        return None, None
    placed = abs(north) <= 90 and abs(east) <= 180 and (north or east)
    return (north, east) if placed else (None, None)


def _name(template: "Template") -> str:
    return str(template.name.strip_code()).strip().lower()


def _rest_of_line(nodes: list[Any]) -> str:
    """A listing that is set in a sentence is described by that sentence."""
    from mwparserfromhell.wikicode import Wikicode

    line = _text(Wikicode(nodes)).partition("\n")[0]
    return re.sub(r"^(is|are) ", "", tidy(line, _TEXT_LIMIT).lstrip(",.:;-–— "))


def _plain(code: "Wikicode") -> str:
    return tidy(_text(code), _TEXT_LIMIT)


def _text(code: "Wikicode") -> str:
    from mwparserfromhell.nodes import Template, Wikilink

    parts = []
    for node in code.nodes:
        if isinstance(node, Template):
            # Templates such as {{EUR|12}} and {{km|3}} stand for a figure and its unit.
            unit = _name(node)
            if len(unit) <= 3 and unit.isalpha() and node.has("1"):
                figures = [_text(each.value).strip() for each in node.params if not each.showkey]
                parts.append(f"{'-'.join(figures)} {unit.upper() if len(unit) == 3 else unit}")
        elif not (isinstance(node, Wikilink) and re.match(r"(?i)(file|image):", str(node.title))):
            parts.append(str(node.__strip__(normalize=True, collapse=False) or ""))
    return re.sub(r"''+", "", "".join(parts))
