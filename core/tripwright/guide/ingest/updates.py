"""Listing, updating and importing guides. A change is made whole under a lock, or not at all."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path, PurePath

from tripwright.contracts.guide import GuideChange, GuideJob, GuideReport, GuideSummary, LeftOut
from tripwright.errors import TripwrightError
from tripwright.guide.ingest.building import Records, StoredCity, build, with_counts
from tripwright.guide.ingest.listings.cities import describe_city
from tripwright.guide.ingest.listings.listing import Listing, Reading, Skipped, tidy
from tripwright.guide.store.folder import GuideFolder
from tripwright.guide.store.gazetteer import currency_of, full_name, resolve_city
from tripwright.guide.store.guide_file import Contents, GuideFile, Header, read_header
from tripwright.guide.store.guides import Progress
from tripwright.guide.store.starter_files import every_starter, starter_keys
from tripwright.outside.settings import SourceSettings
from tripwright.rates.exchange import ExchangeRates
from tripwright.storage import disk

EXAMPLES = 3
# A file with this share of its records left out, and nothing new, is for some other city.
MOSTLY = 0.9


class GuideUpdater:
    def __init__(self, settings: SourceSettings, rates: ExchangeRates) -> None:
        self._settings = settings
        self._rates = rates
        self._folder = GuideFolder(settings.home)

    async def run(
        self, job: GuideJob, attached: Sequence[tuple[str, bytes]], progress: Progress
    ) -> GuideReport:
        """`attached` has the name and content of the file to import."""
        if job.action == "list":
            return GuideReport(guides=await asyncio.to_thread(self.summaries))
        if job.action == "check":
            from tripwright.guide.ingest.source_check import check_sources

            return GuideReport(checks=await check_sources(self._settings))
        if not job.city:
            raise TripwrightError(f"Name the city to {job.action}.")
        if job.action == "update":
            return GuideReport(change=await self.update(job.city, progress))
        if len(attached) != 1:
            raise TripwrightError("Attach the one file to import.")
        return GuideReport(change=await self.import_file(*attached[0], job.city))

    def summaries(self) -> list[GuideSummary]:
        headers = [read_header(path) for path in self._folder.paths()]
        stored = {header.city.id for header in headers}
        for starter in every_starter():
            if starter.city.id not in stored:
                header = Header(destination=starter.destination, city=starter.city)
                headers.append(with_counts(header, starter.places()))
        return sorted(map(_summary, headers), key=lambda summary: (summary.city, summary.country))

    async def update(self, city: str, progress: Progress) -> GuideChange:
        file = await self._file_for(city)
        async with disk.locked(file.path):
            try:
                return await self._fetch(file, progress)
            except TripwrightError as error:
                kept = " Its guide is unchanged." if file.starter or file.path.exists() else ""
                name = file.destination.name
                raise TripwrightError(f"Could not update {name}. {error}{kept}") from None

    async def import_file(self, name: str, content: bytes, city: str) -> GuideChange:
        from tripwright.guide.ingest.listings.files import read_file

        file = await self._file_for(city)
        name = tidy(PurePath(name).name, 120)
        reading = await asyncio.to_thread(read_file, name, content)
        async with disk.locked(file.path):
            before = await _stored(file.path) or await self._described(file, None)
            after, change = await asyncio.to_thread(_import, file, before, name, reading)
            await _save(file.path, after)
        return change

    async def fetch_once(
        self, file: GuideFile, seen: disk.Stamp | None, progress: Progress
    ) -> None:
        """Fetches the city, unless another has since its file was `seen`, or has just failed to."""
        failure, asked_at = file.path.with_suffix(".failed"), time.time_ns()
        async with disk.locked(file.path):
            if disk.stamp(file.path) != seen:
                return
            if (failed := disk.stamp(failure)) and failed[1] >= asked_at:
                raise TripwrightError(failure.read_text("utf-8"))
            try:
                await self._fetch(file, progress)
            except TripwrightError as error:
                disk.replace(failure, str(error).encode())
                raise
            failure.unlink(missing_ok=True)

    def rebuild(self, file: GuideFile, seen: disk.Stamp) -> tuple[Header, Contents]:
        """Builds another edition's places again from their records."""
        after, _ = build(file, StoredCity.read(file.path))
        disk.replace_if_unchanged(file.path, seen, after.to_bytes())
        return after.header, after.contents

    async def _fetch(self, file: GuideFile, progress: Progress) -> GuideChange:
        from tripwright.guide.ingest.fetching import fetch

        if self._settings.offline:
            raise TripwrightError("TRIPWRIGHT_OFFLINE is set, so no source was asked.")
        before = await self._described(file, await _stored(file.path))
        draft, reading, failures = await fetch(self._settings, before, progress)
        after, skipped = await asyncio.to_thread(build, file, draft)
        if not after.contents.places:
            nothing = f"The sources list no place to visit in {after.header.city.name}."
            raise TripwrightError(" ".join(failures) or nothing)
        await _save(file.path, after)
        notes = [f"{reason} The guide lacks what it would add." for reason in failures]
        return _change(before, after, reading, skipped).model_copy(update={"notes": notes})

    async def _file_for(self, city: str) -> GuideFile:
        return await asyncio.to_thread(lambda: self._folder.file_for(resolve_city(city)))

    async def _described(self, file: GuideFile, stored: StoredCity | None) -> StoredCity:
        """The stored city or a new one, with its fares estimated at today's exchange rate."""
        destination = stored.header.destination if stored else file.destination
        if file.starter:
            city, rates = file.starter.city, None
        else:
            rates = await self._rates.current([currency_of(destination.country), "EUR"])
            city = describe_city(destination, rates)
        header = Header(destination=destination, city=city)
        stored = stored or StoredCity(header, file.starter_contents(), Records())
        return stored.with_header(city=city).with_records(rates=rates)


def _import(
    file: GuideFile, before: StoredCity, name: str, reading: Reading
) -> tuple[StoredCity, GuideChange]:
    draft = before.with_header(imports=tuple(dict.fromkeys([*before.header.imports, name])))
    # Built alone first, so that the report is about this file's records and no others.
    alone = replace(draft, contents=file.starter_contents())
    after, skipped = build(file, alone.with_records(live={}, imported=reading.listings))
    change = _change(alone, after, reading, skipped)
    adds = change.added_sights + change.added_eateries + change.added_landmarks
    left_out = sum(each.count for each in change.left_out)
    if not adds and (not file.starter or left_out >= reading.count * MOSTLY):
        reasons = "; ".join(f"{each.reason}: {each.count:,}" for each in change.left_out[:EXAMPLES])
        raise TripwrightError(
            f"{name} has no usable place in {full_name(file.destination)}, so nothing was "
            f"imported{f' ({reasons})' if reasons else ''}."
        )
    if file.path.exists():
        imported = _merged(draft.records.imported, reading.listings)
        after, _ = build(file, draft.with_records(imported=imported))
    return after, _change(before, after, reading, skipped)


def _merged(old: Sequence[Listing], new: Sequence[Listing]) -> list[Listing]:
    """A record that is imported again replaces one that is no newer, so a correction holds."""

    def identity(each: Listing) -> object:
        return each.osm or (each.publisher, each.kind, each.name, each.lat, each.lon)

    fresh = {identity(each): each.as_of or "9999" for each in new}
    kept = [it for it in old if identity(it) not in fresh or fresh[identity(it)] < (it.as_of or "")]
    return [*kept, *new]


async def _stored(path: Path) -> StoredCity | None:
    return await asyncio.to_thread(StoredCity.read, path) if disk.stamp(path) else None


async def _save(path: Path, stored: StoredCity) -> None:
    content = await asyncio.to_thread(stored.to_bytes)
    # Not in a thread, which would write on after a cancellation had let go of the lock.
    disk.replace(path, content)


def _change(
    before: StoredCity, after: StoredCity, reading: Reading, unbuilt: Iterable[Skipped]
) -> GuideChange:
    earlier = before.contents
    had = {place.id for place in earlier.places}
    added = [place.kind for place in after.contents.places if place.id not in had]
    reasons = defaultdict(list)
    for each in (*reading.skipped, *unbuilt):
        reasons[each.reason].append(each.name)
    return GuideChange(
        guide=_summary(after.header),
        read=reading.count,
        added_sights=added.count("sight"),
        added_eateries=added.count("eatery"),
        added_landmarks=max(len(after.contents.landmarks) - len(earlier.landmarks), 0),
        removed=len(had - {place.id for place in after.contents.places}),
        left_out=[
            LeftOut(reason=reason, count=len(names), examples=[*dict.fromkeys(names)][:EXAMPLES])
            for reason, names in sorted(reasons.items(), key=lambda each: -len(each[1]))
        ],
    )


def _summary(header: Header) -> GuideSummary:
    return GuideSummary(
        city=header.city.name,
        country=header.city.country,
        region=header.destination.region,
        sights=header.sights,
        eateries=header.eateries,
        starter=header.city.id in starter_keys(),
        fetched=header.fetched,
        imports=list(header.imports),
    )
