"""Which lines of a search's answer Google cites a page for."""

from collections.abc import Iterator

from google.genai import types

from tripwright.llm.prompt import CitedLine, Said
from tripwright.render.text import web_address

Page = tuple[str, str]
Span = tuple[int, int]


def grounded(answer: str, metadata: types.GroundingMetadata) -> Said:
    pages = _pages(metadata)
    encoded = answer.encode()
    cited = [
        (_span(support.segment, encoded), pages[index])
        for support in metadata.grounding_supports or []
        for index in support.grounding_chunk_indices or []
        if support.segment and index in pages
    ]
    entry = metadata.search_entry_point or types.SearchEntryPoint()
    return Said(
        answer,
        cited_lines=list(_cited_lines(encoded, cited)),
        pages=list(dict.fromkeys(pages.values())),
        queries=metadata.web_search_queries or [],
        suggestions_html=entry.rendered_content or "",
    )


def _pages(metadata: types.GroundingMetadata) -> dict[int, Page]:
    return {
        index: (chunk.web.title or chunk.web.domain or "a web page", chunk.web.uri)
        for index, chunk in enumerate(metadata.grounding_chunks or [])
        if chunk.web and chunk.web.uri and web_address(chunk.web.uri)
    }


def _cited_lines(answer: bytes, cited: list[tuple[Span, Page]]) -> Iterator[CitedLine]:
    start = 0
    for line in answer.split(b"\n"):
        end = start + len(line)
        page = next((page for (first, last), page in cited if first < end and start < last), None)
        if page and line.strip():
            yield CitedLine(line.decode(), *page)
        start = end + 1


def _span(segment: types.Segment, answer: bytes) -> Span:
    """Offsets count bytes from the start of their own part, so the text itself is surer."""
    start, end = segment.start_index or 0, segment.end_index or 0
    text = (segment.text or "").encode()
    if text and answer[start:end] != text:
        start = answer.find(text)
        end = start + len(text) if start >= 0 else start
    return start, end
