"""When a message was sent is no part of the trip: the stamps of chats, and the heads of emails."""

import re
from collections import Counter

from tripwright.guide.store.gazetteer import cities_named
from tripwright_critic.checking.forms import words
from tripwright_critic.checking.forms.cells import is_day, is_period
from tripwright_critic.checking.naming.words import in_dictionary

_DATE = r"\d{1,4}[./-]\d\d?[./-]\d{1,4}"
_CLOCK = r"\d\d?[:.](?P<minute>\d\d)(?::\d\d)?(?:\s?[ap]\.?m\.?)?"
_STAMP = rf"(?:(?:{_DATE}|today|yesterday),? (?:at )?)?{_CLOCK}(?:, {_DATE})?"
_WHO = r"(?P<who>~?\s?[^\s:\[\]()]{1,20}(?: [^\s:\[\]()]{1,20}){0,3}?)"
# Each with whether a timetable may well have the same form.
_CHATS = {
    re.compile(rf"\u200e?{form}", re.IGNORECASE): is_usual
    for form, is_usual in {
        rf"\[{_STAMP}\] {_WHO}:(?: |$)": False,
        rf"(?={_DATE}){_STAMP} [-–] {_WHO}:(?: |$)": False,
        rf"{_WHO},? \[{_STAMP}\]:?(?: |$)": False,
        rf"{_STAMP} (?:[-–] )?{_WHO}: ": True,
        rf"{_WHO} \({_STAMP}\):(?: |$)": True,
        rf"{_WHO},? +(?:[-–—] )?{_STAMP}\s*$": True,
    }.items()
}
_SENDER = re.compile(r"\W{0,2}From:.*@|\W{0,2}Subject:", re.IGNORECASE)
_MAIL_FIELD = re.compile(r"\W{0,2}(?:(?:From|To|Cc):.*@|Sent:|Date:.*\d:\d\d)", re.IGNORECASE)
_REPLY = re.compile(r"On .{3,180} wrote:\s*$")
_EARLIER_MESSAGE = "# Appendix: an earlier message"
_SPEAKER = re.compile(r"([A-Za-zÀ-ÿ]{1,20}): ")
_HEAD_LINES = 4


def without_stamps(lines: list[str]) -> list[str]:
    lines = _without_speakers(lines)
    for form, is_usual in _CHATS.items():
        stamps = [form.match(line) for line in lines]
        if _is_chat([each for each in stamps if each], is_usual=is_usual):
            pairs = zip(lines, stamps, strict=True)
            # Two spaces are Markdown's break: no message runs on into the next.
            lines = [f"{line[stamp.end() :]}  " if stamp else line for line, stamp in pairs]
    kept = ["" if _is_mail_head(lines, at) else line for at, line in enumerate(lines)]
    # The itinerary is the longer of a reply and the message that it quotes.
    quote = next((at for at, line in enumerate(lines) if _REPLY.match(line)), 0)
    if sum(map(len, kept[:quote])) > sum(map(len, kept[quote:])):
        kept[quote] = _EARLIER_MESSAGE
    return kept


def _without_speakers(lines: list[str]) -> list[str]:
    """In a chat with no stamps, a few people's names open nearly every line."""
    said = [_SPEAKER.match(line) for line in lines]
    turns = Counter(each[1] for each in said if each)
    written = sum(bool(line.strip()) for line in lines)
    is_a_chat = turns.total() >= max(2 * len(turns), 0.8 * written)
    if not (is_a_chat and all(map(_is_a_person, turns))):
        return lines
    return [f"{line[e.end() :]}  " if e else line for line, e in zip(lines, said, strict=True)]


def _is_a_person(name: str) -> bool:
    key = name.lower()
    is_a_city = any(match.visited for match in cities_named(key))
    return key in words.SPEAKERS or not (
        in_dictionary(key) or is_day(key) or is_period(key) or is_a_city
    )


def _is_chat(stamps: list[re.Match[str]], *, is_usual: bool) -> bool:
    """ "[09:00] Louvre: the Mona Lisa" is a stop. People speak again, and at any minute."""
    again = len(stamps) - len({each["who"] for each in stamps})
    odd = sum(int(each["minute"]) % 5 > 0 for each in stamps)
    signs = (again * 3 >= len(stamps), odd * 2 >= len(stamps))
    return all(signs) if is_usual else any(signs)


def _is_mail_head(lines: list[str], at: int) -> bool:
    if not _MAIL_FIELD.match(lines[at]):
        return bool(_REPLY.match(lines[at]))
    return any(map(_SENDER.match, lines[max(0, at - _HEAD_LINES) : at + _HEAD_LINES]))
