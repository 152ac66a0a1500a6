"""Markdown and plain text: all that is not a table or a calendar."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import replace

from markdown_it import MarkdownIt

from tripwright.text.dates import MONTHS
from tripwright_critic.checking.forms.cells import is_total
from tripwright_critic.checking.forms.inline import read_inline
from tripwright_critic.checking.forms.lines import BOLD_HEADING, LOCAL_MONEY, Line
from tripwright_critic.checking.forms.wrapping import unwrapped

# People indent or fence a whole itinerary, and "[Morning]: Louvre" defines no link.
_BLOCKS = MarkdownIt("commonmark", {"maxNesting": 100}).disable(
    ["code", "fence", "html_block", "reference", "lheading", "blockquote", "inline"]
)
# Far inside the parser's own limit, past which it drops text.
_DEEPEST_INDENT = 60
_FENCE = re.compile(r"\s*(?:`{3,}|~{3,})\s?[\w-]*\s*$")
_UNDERLINE = re.compile(r"={3,}|-{4,}")
_MARKER = (
    r"[-*+] +|\*\*\d\d?[.)]\*\* +|[•·●▪■‣⁃▸►➤☐☑✓◦○▫①-⑳]\ufe0f? *|[–—] +|-(?=[^\W\d])"
    r"|(?:\d\ufe0f?\u20e3)+ *"
    rf"|\d\d?\.(?! +(?i:{'|'.join(MONTHS)})\b(?! +[^\W\d]))(?: +|(?=[A-Z][a-z]))|\(?\d\d?\) *"
)
_BULLETS = re.compile(rf"(?:{_MARKER})++")
_SUM = r"([1-9]\d{0,2}(?:[, ]?\d{3})*(?:[.,]\d\d)?|0)\s*$"
# After dots, "9.30" may well be a time.
_LEADER = re.compile(rf"(?<!\.)\.{{5,}}+ *(?!\d\d?\.\d\d\b){_SUM}")
_SET_OFF = re.compile(rf"(?<=[a-z:]) {{2,}}+{_SUM}")
_INNER_BULLETS = "◦○▫"
_FIGURE = re.compile(r"^(\d+)(?=[.)])")
_TIGHT_HEADING = re.compile(r"^(#{1,6})(?=[^\W\d])(?!\w+(?: #|$))")
# Such as "=== Day 1 ===".
_BANNER = re.compile(r"[-=~─━═]{2,} (.*\w.*) [-=~─━═]{2,}")


def prose_lines(source: list[str]) -> Iterator[Line]:
    """Of the file's lines, with those of its tables left empty."""
    source = ["" if _FENCE.match(line) else _spaced(line) for line in source]
    source = textwrap.dedent("\n".join(source)).split("\n")
    standard = unwrapped([_standard(source, at) for at in range(len(source))])
    # Each line is a paragraph, or "Day 2" just under a list would be part of its last item.
    tokens = _BLOCKS.parse("\n\n".join(standard))
    lists, margins = 0, _Margins()
    for at, token in enumerate(tokens):
        if token.type in ("list_item_open", "list_item_close"):
            lists += token.nesting
        elif token.type == "inline" and token.map:
            block = tokens[at - 1]
            level = int(block.tag[1]) if block.type == "heading_open" else 0
            item = at > 1 and tokens[at - 2].type == "list_item_open"
            line = standard[token.map[0] // 2]
            depth = margins.depth(len(line) - len(line.lstrip()), lists, is_heading=level > 0)
            for each in _lines(token.content, token.map[0] // 2 + 1, level, item=item):
                yield replace(each, depth=depth + (lists > 0 and not each.item))


class _Margins:
    """Plain text shows what belongs to what by indenting it, which Markdown takes no notice of."""

    def __init__(self) -> None:
        self._open: list[int] = []

    def depth(self, indent: int, lists: int, *, is_heading: bool) -> int:
        # One space only lines " 9:00" up with "10:00".
        self._open = [each for each in self._open if each <= indent + 1 and not is_heading]
        if not (lists or is_heading) and (not self._open or indent > self._open[-1] + 1):
            self._open.append(indent)
        return max(len(self._open) - 1, 0) + lists


def _lines(markdown: str, number: int, level: int, *, item: bool) -> Iterator[Line]:
    # "### 1. Louvre" and "**1. Louvre**" are numbered too.
    stars = "**" * markdown.startswith("**")
    if (stars or level) and (bullet := _BULLETS.match(markdown, len(stars))):
        markdown = stars + markdown[bullet.end() :]
    for text, bold, all_bold in read_inline(markdown.removesuffix("\\")):
        yield Line(
            number=number,
            text=text,
            heading=level or BOLD_HEADING * all_bold,
            item=item,
            bold=bold,
        )
        item = False


def _spaced(line: str) -> str:
    """Word processors put a tab after a bullet, and pages indent with spaces that do not break."""
    line = re.sub("[\xa0\u2000-\u200a\u202f\u3000\u2028\u2029\x0b\x0c\x85]", " ", line)
    text = line.lstrip()
    indent = line[: len(line) - len(text)].expandtabs(4)
    return indent + re.sub(r"^(\W|\d\d?[.)])\t", r"\1 ", text)


def _standard(source: list[str], at: int) -> str:
    """The line with its bullet or heading as Markdown writes it."""
    text = source[at].lstrip()
    indent = " " * min(len(source[at]) - len(text), _DEEPEST_INDENT)
    text = _with_its_price(text)
    if banner := _BANNER.fullmatch(text.rstrip()):
        return f"## {banner[1]}"
    if bullet := _BULLETS.match(text):
        inner = "  " * (text[0] in _INNER_BULLETS and not indent)
        return f"{indent}{inner}- {_escaped(text[bullet.end() :])}"
    text = _underlined(source, at) + _TIGHT_HEADING.sub(r"\1 ", _escaped(text))
    return text if text.startswith("#") else indent + text


def _with_its_price(text: str) -> str:
    """A bare number is a price where it is set off as on a bill: after dots, or far from "Sum"."""
    if found := _LEADER.search(text) or (is_total(text) and _SET_OFF.search(text)):
        return f"{text[: found.start()].rstrip()} - {LOCAL_MONEY} {found[1]}"
    return text


def _escaped(text: str) -> str:
    """The figure of "12. April" is no list's."""
    return _FIGURE.sub(r"\1\\", text)


def _underlined(source: list[str], at: int) -> str:
    """The marks of a heading, for a line that stands alone above a rule that is not just "---"."""
    text, below = source[at].strip(), "".join(source[at + 1 : at + 2]).strip()
    alone = at == 0 or not any(map(str.isalnum, source[at - 1]))
    if not (text and alone and _UNDERLINE.fullmatch(below)) or text[0] == "#":
        return ""
    return "# " if below[0] == "=" else "## "
