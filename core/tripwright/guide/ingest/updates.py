"""Listing, updating and importing guides. A change is made whole under a lock, or not at all."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path, PurePath

from tripwright.contracts.guide import GuideChange, GuideReport, GuideSummary, LeftOut
from tripwright.errors import TripwrightError
from tripwright.guide.ingest.building import Draft, build
from tripwright.guide.ingest.fetching import fetch
from tripwright.guide.ingest.listings.cities import currency_of, describe_city
from tripwright.guide.ingest.listings.files import read_file
from tripwright.guide.ingest.listings.listing import Listing, Reading, Skipped
from tripwright.guide.ingest.listings.words import tidy
from tripwright.guide.ingest.source_check import check_sources
from tripwright.guide.store.gazetteer import full_name, resolve_city
from tripwright.guide.store.guide_file import Archive, Header, Records, read_archive, read_header
from tripwright.guide.store.locations import SUFFIX, Home, guides_folder, home_of
from tripwright.guide.store.starter_files import Starter, every_starter
from tripwright.outside.settings import guide_settings
from tripwright.rates.exchange import current_rates
from tripwright.storage import disk

__all__ = ["check_sources", "fetch_once", "import_file", "list_guides", "update_guide"]

Progress = Callable[[str], Awaitable[None]]

EXAMPLES = 3
# A file with this share of its records left out, and nothing new, is for some other city.
MOSTLY = 0.9


async def list_guides() -> GuideReport:
    return GuideReport(guides=await asyncio.to_thread(_summaries))


def _summaries() -> list[GuideSummary]:
    headers = [read_header(path) for path in guides_folder().glob(f"*{SUFFIX}")]
    stored = {header.city.id for header in headers}
    summaries = [
        *map(_summary, headers),
        *(_starter_summary(each) for each in every_starter() if each.city.id not in stored),
    ]
    return sorted(summaries, key=lambda summary: (summary.city, summary.country))


async def update_guide(city: str, progress: Progress) -> GuideReport:
    home = await _home(city)
    async with disk.locked(home.path):
        try:
            return GuideReport(change=await _update(home, progress))
        except TripwrightError as error:
            kept = " Its guide is unchanged." if home.starter or home.path.exists() else ""
            name = home.destination.name
            raise TripwrightError(f"Could not update {name}. {error}{kept}") from None


async def fetch_once(home: Home, seen: disk.Stamp | None, progress: Progress) -> None:
    """Fetches the city, unless another has done so since its file was `seen`, or just failed."""
    path, asked_at = home.path, time.time_ns()
    failure = path.with_suffix(".failed")
    async with disk.locked(path):
        if disk.stamp(path) != seen:
            return
        if (failed := disk.stamp(failure)) and failed[1] >= asked_at:
            raise TripwrightError(failure.read_text("utf-8"))
        try:
            await _update(home, progress)
        except TripwrightError as error:
            disk.replace(failure, str(error).encode())
            raise
        failure.unlink(missing_ok=True)


async def _update(home: Home, progress: Progress) -> GuideChange:
    if guide_settings().offline:
        raise TripwrightError("TRIPWRIGHT_OFFLINE is set, so no source was asked.")
    before = await _stored(home.path)
    home = Home(before.header.destination, home.starter) if before else home
    draft = await _described(home, Draft.of(before) if before else None)
    draft, outcome = await fetch(draft, home.destination.region, progress)
    after, skipped = await asyncio.to_thread(build, home, draft, before)
    if not after.contents.places:
        reason = " ".join(outcome.failures.values())
        raise TripwrightError(reason or f"The sources list no place to visit in {draft.city.name}.")
    await _save(home.path, after)
    notes = [f"{reason} The guide lacks what it would add." for reason in outcome.failures.values()]
    return _change(home, before, after, outcome.read, [*outcome.skipped, *skipped], notes)


async def import_file(name: str, content: bytes, city: str) -> GuideReport:
    home = await _home(city)
    name = tidy(PurePath(name).name, 120)
    reading = await asyncio.to_thread(read_file, name, content)
    async with disk.locked(home.path):
        before = await _stored(home.path)
        draft = Draft.of(before) if before else await _described(home, None)
        after, change = await asyncio.to_thread(_import, home, draft, before, name, reading)
        await _save(home.path, after)
    return GuideReport(change=change)


def _import(
    home: Home, draft: Draft, before: Archive | None, name: str, reading: Reading
) -> tuple[Archive, GuideChange]:
    def holding(**records: object) -> Draft:
        imports = list(dict.fromkeys([*draft.imports, name]))
        return replace(draft, records=draft.records.model_copy(update=records), imports=imports)

    # Built alone first, so that the report is about this file's records and no others.
    read = len(reading.listings) + len(reading.skipped)
    after, skipped = build(home, holding(live={}, imported=reading.listings), None)
    left_out = [*reading.skipped, *skipped]
    change = _change(home, None, after, read, left_out, [])
    adds = change.added_sights + change.added_eateries + change.added_landmarks
    if not adds and (not home.starter or len(left_out) >= read * MOSTLY):
        reasons = "; ".join(f"{each.reason}: {each.count:,}" for each in change.left_out[:EXAMPLES])
        raise TripwrightError(
            f"{name} has no usable place in {full_name(home.destination)}, so nothing was "
            f"imported{f' ({reasons})' if reasons else ''}."
        )
    if before:
        imported = _merged(draft.records.imported, reading.listings)
        after, _ = build(home, holding(imported=imported), before)
        change = _change(home, before, after, read, left_out, [])
    return after, change


def _merged(old: Sequence[Listing], new: Sequence[Listing]) -> list[Listing]:
    """A record that is imported again replaces one that is no newer, so a correction holds."""

    def identity(each: Listing) -> object:
        return each.osm or (each.publisher, each.kind, each.name, each.lat, each.lon)

    fresh = {identity(each): each.as_of for each in new}

    def is_replaced(each: Listing) -> bool:
        key = identity(each)
        return key in fresh and (fresh[key] or "9999") >= (each.as_of or "")

    return [*(each for each in old if not is_replaced(each)), *new]


async def _home(city: str) -> Home:
    return await asyncio.to_thread(lambda: home_of(resolve_city(city)))


async def _described(home: Home, draft: Draft | None) -> Draft:
    """With the city's fares and allowances estimated at today's exchange rate."""
    if home.starter:
        return draft or Draft(city=home.starter.city, records=Records())
    rates = await current_rates([currency_of(home.destination.country), "EUR"])
    city = describe_city(home.destination, rates)
    draft = draft or Draft(city=city, records=Records())
    return replace(draft, city=city, records=draft.records.model_copy(update={"rates": rates}))


async def _stored(path: Path) -> Archive | None:
    return await asyncio.to_thread(read_archive, path) if disk.stamp(path) else None


async def _save(path: Path, archive: Archive) -> None:
    content = await asyncio.to_thread(archive.to_bytes)
    # Not in a thread, which would write on after a cancellation had let go of the lock.
    disk.replace(path, content)


def _change(
    home: Home,
    before: Archive | None,
    after: Archive,
    read: int,
    skipped: Iterable[Skipped],
    notes: list[str],
) -> GuideChange:
    earlier = before.contents.places if before else home.starter.places() if home.starter else []
    landmarks = before.contents if before else home.starter
    had = {place.id for place in earlier}
    added = [place.kind for place in after.contents.places if place.id not in had]
    reasons = defaultdict(list)
    for each in skipped:
        reasons[each.reason].append(each.name)
    return GuideChange(
        guide=_summary(after.header),
        read=read,
        added_sights=added.count("sight"),
        added_eateries=added.count("eatery"),
        added_landmarks=max(
            len(after.contents.landmarks) - len(landmarks.landmarks if landmarks else ()), 0
        ),
        removed=len(had - {place.id for place in after.contents.places}),
        left_out=[
            LeftOut(reason=reason, count=len(names), examples=[*dict.fromkeys(names)][:EXAMPLES])
            for reason, names in sorted(reasons.items(), key=lambda each: -len(each[1]))
        ],
        notes=notes,
    )


def _summary(header: Header) -> GuideSummary:
    return GuideSummary(
        city=header.city.name,
        country=header.city.country,
        region=header.destination.region,
        sights=header.sights,
        eateries=header.eateries,
        starter=any(each.city.id == header.city.id for each in every_starter()),
        fetched=header.fetched,
        imports=list(header.imports),
    )


def _starter_summary(starter: Starter) -> GuideSummary:
    kinds = [place.kind for place in starter.places()]
    return GuideSummary(
        city=starter.city.name,
        country=starter.city.country,
        sights=kinds.count("sight"),
        eateries=kinds.count("eatery"),
        starter=True,
    )
