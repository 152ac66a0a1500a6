"""Where things go on a day's map: the projection, markers that stay apart, labels that fit."""

import math
import textwrap
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from tripwright.contracts.base import Point

WIDTH = 370
HEIGHT = 400
MARGIN = 48
MARKER_RADIUS = 11
MARKER_SPACING = 2 * MARKER_RADIUS + 5
BESIDE = MARKER_RADIUS + 4
LINE_HEIGHT = 13
EQUATOR_METRES = 40_075_017
MERCATOR_LIMIT = 85.05
# A lone stop is shown with about this much of its neighbourhood.
LEAST_SPAN_METRES = 700

# A position on the drawing: x is the real part, and y, downwards, the imaginary.
Spot = complex


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, spot: Spot, reach: float) -> "Box":
        return cls(spot.real - reach, spot.imag - reach, spot.real + reach, spot.imag + reach)

    def overlaps(self, other: "Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom

    def holds(self, spot: Spot) -> bool:
        return self.left <= spot.real <= self.right and self.top <= spot.imag <= self.bottom

    def gap_to(self, spot: Spot) -> float:
        across = max(self.left - spot.real, 0, spot.real - self.right)
        return math.hypot(across, max(self.top - spot.imag, 0, spot.imag - self.bottom))


SHEET = Box(4, 4, WIDTH - 4, HEIGHT - 4)
COMPASS = Box(WIDTH - 36, 0, WIDTH, 44)
SCALE_BAR = Box(0, HEIGHT - 36, 124, HEIGHT)


def _mercator(point: Point, near: Point) -> Spot:
    lat = math.radians(max(-MERCATOR_LIMIT, min(MERCATOR_LIMIT, point.lat)))
    # Unwrapped, so that a day across the date line is not drawn round the globe.
    lon = near.lon + (point.lon - near.lon + 180) % 360 - 180
    return complex(lon / 360 + 0.5, 0.5 - math.asinh(math.tan(lat)) / math.tau)


class Window:
    """The part of the Web Mercator world, which street tiles share, that shows the points."""

    def __init__(self, points: Sequence[Point]) -> None:
        flat = [_mercator(point, points[0]) for point in points]
        low = complex(min(each.real for each in flat), min(each.imag for each in flat))
        high = complex(max(each.real for each in flat), max(each.imag for each in flat))
        middle, span = (low + high) / 2, high - low
        parallel = EQUATOR_METRES / math.cosh((0.5 - middle.imag) * math.tau)
        least = LEAST_SPAN_METRES / parallel
        across, down = max(span.real, least), max(span.imag, least)
        self.world = min((WIDTH - 2 * MARGIN) / across, (HEIGHT - 2 * MARGIN) / down)
        self.corner = middle * self.world - complex(WIDTH, HEIGHT) / 2
        self.spots = [each * self.world - self.corner for each in flat]
        self.scale, self.distance = _scale_bar(parallel / self.world)


def _scale_bar(metres_per_unit: float) -> tuple[float, str]:
    """The length of the longest round distance that the bar has room for, and its name."""
    most = 100 * metres_per_unit
    power = 10 ** math.floor(math.log10(most))
    metres = max(step * power for step in (1, 2, 5) if step * power <= most)
    return metres / metres_per_unit, f"{metres:g} m" if metres < 1000 else f"{metres / 1000:g} km"


def _outwards(spot: Spot) -> Iterator[Spot]:
    yield spot
    for reach in range(7, WIDTH + HEIGHT, 7):
        for step in range(16):
            yield spot + reach * 1j ** (step / 4)


def spread(spots: Sequence[Spot]) -> list[Spot]:
    """Each marker as near its place as it can be without covering an earlier one."""
    placed: list[Spot] = []

    def is_free(spot: Spot) -> bool:
        apart = all(abs(spot - other) >= MARKER_SPACING for other in placed)
        return apart and _on_sheet(Box.around(spot, MARKER_RADIUS))

    for spot in spots:
        placed.append(next(filter(is_free, _outwards(spot)), spot))
    return placed


def _on_sheet(box: Box) -> bool:
    inside = SHEET.holds(complex(box.left, box.top)) and SHEET.holds(complex(box.right, box.bottom))
    return inside and not box.overlaps(COMPASS) and not box.overlaps(SCALE_BAR)


def bend(start: Spot, end: Spot) -> Spot:
    """A leg's control point. The curve parts the way out from the way back."""
    return (start + end) / 2 + (end - start) * 0.12j


def _along(start: Spot, end: Spot) -> Iterator[Spot]:
    control, steps = bend(start, end), int(abs(end - start) / 8) + 1
    for step in range(steps):
        part = step / steps
        yield (1 - part) ** 2 * start + 2 * part * (1 - part) * control + part**2 * end


class Label(NamedTuple):
    lines: list[str]
    box: Box
    anchor: str
    x: float
    pointer: Spot | None
    """Where a line from its marker meets a label that had to stand off."""


def _width(character: str) -> float:
    """Generous for 11-unit type, because the reader's font is not known."""
    if unicodedata.east_asian_width(character) in "WF" or character in "MWmw":
        return 11
    return 4 if character in " iljI.,'-" else 8.2 if character.isupper() else 6.8


def _positions(name: str, marker: Spot, reach: float) -> Iterator[Label]:
    wide = textwrap.wrap(name, 18, max_lines=2, placeholder="…")
    narrow = textwrap.wrap(name, 11, max_lines=3, placeholder="…", break_long_words=False)
    for lines in (wide, narrow):
        width = max((sum(map(_width, line)) for line in lines), default=0)
        height = LINE_HEIGHT * len(lines)
        for x, y in ((1, 0), (-1, 0), (0, -1), (0, 1), (1, -1), (-1, -1), (1, 1), (-1, 1)):
            touch = marker + complex(x, y) * reach / math.hypot(x, y)
            left, top = touch.real + (x - 1) * width / 2, touch.imag + (y - 1) * height / 2
            if x == 0:
                left = max(SHEET.left + 1, min(left, SHEET.right - 1 - width))
            box = Box(left, top, left + width, top + height)
            anchor, at = ("end", "middle", "start")[x + 1], left + (1 - x) * width / 2
            yield Label(lines, box, anchor, at, touch if reach > BESIDE else None)


def labels(
    names: Sequence[str], markers: Sequence[Spot], route: Sequence[Spot]
) -> list[Label | None]:
    """A name by each marker, off the route where possible. None where there is no room."""
    line = [spot for start, end in pairwise(route) for spot in _along(start, end)]
    placed: dict[int, Label] = {}

    def is_clear(label: Label, own: Spot) -> bool:
        pointer = [own + (label.pointer - own) * n / 4 for n in (2, 3)] if label.pointer else []
        # A name as near to another marker as to its own could belong to either.
        return _on_sheet(label.box) and all(
            label.box.gap_to(other) > BESIDE + 4
            and all(abs(spot - other) > MARKER_RADIUS + 2 for spot in pointer)
            for other in markers
            if other != own
        )

    def is_free(label: Label) -> bool:
        box = label.box
        padded = Box(box.left - 4, box.top - 4, box.right + 4, box.bottom + 4)
        return not any(padded.overlaps(other.box) for other in placed.values())

    def clutter(label: Label) -> int:
        neighbours = sum(label.box.gap_to(marker) < MARKER_SPACING for marker in markers)
        cut = any(line.endswith(("…", "-")) for line in label.lines)
        return 4 * (neighbours + cut) + sum(map(label.box.holds, line)) + len(label.lines)

    for reach in (BESIDE, BESIDE + 14, BESIDE + 28):
        choices = {
            index: [each for each in _positions(name, marker, reach) if is_clear(each, marker)]
            for index, (name, marker) in enumerate(zip(names, markers, strict=True))
            if name and index not in placed
        }
        # Those with the least room choose first.
        for index, options in sorted(choices.items(), key=lambda item: len(item[1])):
            if label := min(filter(is_free, options), key=clutter, default=None):
                placed[index] = label
    return [placed.get(index) for index in range(len(names))]
