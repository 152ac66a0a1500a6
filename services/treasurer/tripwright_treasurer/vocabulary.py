"""The treasurer's lists of words, and the plain words of an answer."""

import re
from functools import cache

from tripwright.data_files import load_toml
from tripwright.render.text import plain

WORDS = load_toml("tripwright_treasurer", "words")


@cache
def listed(name: str) -> frozenset[str]:
    return frozenset(WORDS[name].split())


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\W_]+(?:'[^\W_]+)?", text.casefold().replace("’", "'"))


def one_line(text: str) -> str:
    """Without control characters, and with single spaces."""
    return " ".join(plain(text).strip("\ufeff\u200b ").split())


def is_placeholder(text: str) -> bool:
    bare = text.casefold().replace("’", "'").strip(" .?!<>[](){}-–—_*#\"'")
    return not bare or bare in listed("placeholders") or bare in WORDS["placeholder_phrases"]


def yes_or_no(text: str) -> bool | None:
    """None where the answer says anything more."""
    said = set(words_of(text)) - listed("courtesy")
    if not said or said - listed("yes") - listed("no"):
        return None
    return not said & listed("no")
