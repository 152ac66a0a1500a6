"""One line's or one cell's Markdown, as plain text with the places of its bold parts."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from markdown_it import MarkdownIt

from tripwright.text.currencies import SYMBOLS
from tripwright_critic.checking.forms.lines import Span

_INLINE = MarkdownIt("commonmark").enable("strikethrough")
# They mark the bold parts while the text around them changes length.
_OPEN, _CLOSE = "\x02", "\x03"
_TAGS = (
    dict.fromkeys(["strong", "b", "a"], "bold")
    | dict.fromkeys(["s", "del", "strike"], "struck")
    | dict.fromkeys(["br", "p", "div", "li", "tr", "h1", "h2", "h3", "h4", "summary"], "break")
    | dict.fromkeys(["em", "i", "u", "span", "small", "mark", "font", "sup", "sub", "code"], "")
    | dict.fromkeys(["ul", "ol", "td", "th", "table", "tbody", "thead", "details", "img"], " ")
    | dict.fromkeys(["html", "head", "body", "center", "hr", "!--"], " ")
)
_TAG = re.compile(r"<(/?)(!--|\w+)")
_MARKUP = re.compile(r"[*_`~<&\[\\]")
_PLAIN = str.maketrans(
    dict.fromkeys("–—‒−‑‐―〜", "-")
    | dict.fromkeys("→➡➔➜➝➞⇒⇨⟶↓⬇↳", " -> ")
    | dict.fromkeys("’‘´", "'")
    | {"【": " ", "】": ": "}
    | {"¼": " 1/4", "½": " 1/2", "¾": " 3/4"}
    | dict.fromkeys("\t│｜", " | ")
    | dict.fromkeys("¹²³⁴⁵⁶⁷⁸⁹⁰™\ufe0e\ufe0f\u20e3")
)
_FRACTIONS = {"¼": ".25", "½": ".5", "¾": ".75"}
_FRACTION = re.compile(r"(?:(\d) ?)?([¼½¾])(?= ?h)")
# Between words it joins nothing, as the hyphen of "Kinkaku-ji" does.
_PAUSE = re.compile(r"(?<!\d)—|—(?!\d)")
_ARROW = re.compile(r"(?<![-=])(?:-{2,}|=+)>")
# An address, a footnote's number, a task's box, and what is left of unmatched markup.
_NOISE = re.compile(
    r"\(?\b(?:https?://|www\.)[^\s\x02\x03)]*\)?|\[(?:\^?\d\d?|[ xX])\]|(?<!\d)\*+|\*+(?!\d)|`"
)
_WORTH_KEEPING = re.compile(rf"[^\W_]|[{SYMBOLS}]")
_EDGES = " |•·◦‣"


class Plain(NamedTuple):
    text: str
    bold: tuple[Span, ...]
    all_bold: bool


def read_inline(markdown: str) -> list[Plain]:
    """One for each part between breaks, if it holds anything."""
    markdown = markdown.replace(_OPEN, " ").replace(_CLOSE, " ")
    marked = "".join(_marked(markdown)) if _MARKUP.search(markdown) else markdown
    parts = (_unmarked(_tidy(part), linked="](" in markdown) for part in marked.split("\n"))
    return [part for part in parts if _WORTH_KEEPING.search(part.text)]


def plain_text(text: str) -> str:
    """For text that is not Markdown."""
    return _unmarked(_tidy(text), linked=False).text


def _marked(markdown: str) -> Iterator[str]:
    bold = struck = False
    for kind, opens, text in _pieces(markdown):
        if kind == "struck":
            struck = opens
        elif kind == "bold":
            bold = opens
            yield _OPEN if opens else _CLOSE
        elif kind == "break":
            yield "\n"
        elif not struck:
            # Stars that Markdown does not pair, as in "**Lunch:**Izuju", are still meant as bold.
            first, *rest = text.split("**")
            yield first
            for part in rest:
                bold = not bold
                yield (_OPEN if bold else _CLOSE) + part


def _pieces(markdown: str) -> Iterator[tuple[str, bool, str]]:
    """Each token's kind, whether it opens something, and its text."""
    for token in _INLINE.parseInline(markdown)[0].children or []:
        tag = _TAG.match(token.content) if token.type == "html_inline" else None
        if tag and (kind := _TAGS.get(tag[2].lower())) is not None:
            yield kind, not tag[1], kind
        elif token.nesting or token.tag == "br":
            yield _TAGS[token.tag], token.nesting > 0, ""
        elif token.type != "image":
            # What only looks like a tag, as "<Louvre>" does, is text.
            yield "", False, token.content.strip("<>") if tag else token.content


def _tidy(text: str) -> str:
    text = _FRACTION.sub(lambda found: (found[1] or "0") + _FRACTIONS[found[2]], text)
    text = unicodedata.normalize("NFKC", _PAUSE.sub(" - ", text).translate(_PLAIN))
    return _NOISE.sub(" ", _ARROW.sub(" -> ", "".join(map(_shown, text))))


def _shown(character: str) -> str:
    """Emoji are symbols, marks that vary them, and invisible joiners. Currency signs stay."""
    if character in (_OPEN, _CLOSE, "°"):
        return character
    category = unicodedata.category(character)
    if category == "Cf":
        return ""
    return character if character.isprintable() and category not in ("So", "Sk") else " "


def _unmarked(marked: str, *, linked: bool) -> Plain:
    text = ""
    spans: list[Span] = []
    start = depth = 0
    for piece in re.split(f"([{_OPEN}{_CLOSE}])", re.sub(" +", " ", marked)):
        if piece == _OPEN:
            start, depth = start if depth else len(text), depth + 1
        elif piece != _CLOSE:
            text += piece.lstrip(" " if text else _EDGES) if text[-1:] in " " else piece
        elif depth and not (depth := depth - 1):
            spans.append((start, len(text)))
    text = text.rstrip(_EDGES + ",")
    bold = tuple(filter(None, (_trimmed(text, *span) for span in spans)))
    whole = len(bold) == 1 and bold[0][0] == 0 and text[bold[0][1] :] in ("", ":")
    return Plain(text, bold, whole and not linked)


def _trimmed(text: str, start: int, end: int) -> Span | None:
    part = text[start:end]
    start += len(part) - len(part.lstrip())
    return (start, start + len(part.strip())) if part.strip() else None
