"""The activity that a name, a meal, or a time with neither stands for."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import dropwhile

from tripwright_critic.checking.activity import Activity
from tripwright_critic.checking.forms.lines import Line, Row
from tripwright_critic.checking.prices import only_prices_a_kind
from tripwright_critic.checking.reader.heads import Head
from tripwright_critic.checking.reader.scopes import label_of
from tripwright_critic.checking.reader.steps import Step
from tripwright_critic.checking.reader.tokens import Token, has, sentences
from tripwright_critic.checking.reader.ways import MODES

_LONGEST_TITLE = 6


def named_activity(head: Head, line: Line, before: Activity | None = None) -> Activity:
    activity = Activity(name="", line=line.number, depth=line.depth, meal=head.meal, way=head.way)
    activity.price, activity.length = head.price, head.length
    if name := head.token.name:
        activity.name = name.found.name if name.found else name.words
        activity.written, activity.outside = name.words, head.outside
        activity.light = head.light
        activity.place, activity.point = head.token.place, name.found
        activity.unknown, activity.elsewhere = name.found is None, name.elsewhere
    elif head.near and head.near.name and (near := head.near.name.found):
        activity.name, activity.point = f"{(head.meal or '').capitalize()} near {near.name}", near
    else:
        activity.name = (head.meal or "").capitalize()
        activity.point = before.point if head.near and before else None
    return activity


def unnamed_activity(step: Step, line: Line, *, is_entry: bool) -> Activity:
    """A rest, a snack, or something that the guide cannot know, such as a cooking class."""
    words = [each for each in step.tokens if each.scope == "main" and _is_a_word(each)]
    words = list(dropwhile(_only_says_when, words))
    label = line.text[words[0].start : words[-1].end] if words else ""
    price = next(iter(step.prices), None)
    paid = bool(price and price.value) and not has(step.tokens, "lodging")
    is_an_event = has(words, "event")
    snack = has(words, "snack") and not is_an_event
    plain = snack or not words or has(step.tokens, "rest", "travels", "bed", "leaves", *MODES)
    # Such as a hotel's name alone, or "TGV from Lyon".
    plain |= all(each.role == "near" for each in words) or (
        has(words, "city") and has(words, "from", "to")
    )
    is_titled = sum(line.text[each.start].isupper() for each in words[1:]) > 1 and not plain
    unknown = (paid and not snack) or is_titled or (is_entry and (is_an_event or not plain))
    return Activity(
        # Other words beside a time in prose are not worth showing.
        name=(label or "Free time") if is_entry or unknown or (words and plain) else "",
        written=label,
        line=line.number,
        depth=line.depth,
        unknown=unknown,
        snack=paid and snack,
        price=price if paid or unknown else None,
        length=next((each.minutes for each in step.tokens if each.minutes), None),
    )


def is_something(step: Step, line: Line) -> bool:
    """Whether an entry with no name or time is a thing to do, and not a heading or a remark."""
    words = [each for each in step.tokens if each.scope == "main" and _is_a_word(each)]
    words = [each for each in words if not each.is_("period", "slight", "early", "late")]
    if line.heading:
        return False
    if any(each.value for each in step.prices):
        return not only_prices_a_kind(
            f"{line.text} {line.price}" if isinstance(line, Row) else line.text
        )
    if has(words, "event") and has(step.tokens[:2], "period"):
        return True
    if not words or len(words) > _LONGEST_TITLE or has(words, "rest", "city"):
        return False
    if label_of(step.tokens) and not has(step.tokens[:2], "period"):
        return False
    is_titled = len(words) > 1 and all(line.text[each.start].isupper() for each in words)
    is_labelled = isinstance(line, Row) or has(step.tokens[:2], "period")
    return is_titled or (is_labelled and not has(words, "go", "snack", "travels", *MODES))


def is_paid_for_next(step: Step) -> bool:
    """As in "Then a massage (€80)", whose price is not that of the stop before."""
    is_next = step.tokens[0].is_("then") and not has(step.tokens, "name", "travels", *MODES)
    return is_next and any(each.value for each in step.prices)


def is_a_timed_event(sentence: Sequence[Token]) -> bool:
    said = [each for each in sentence if each.scope == "main"]
    return has(said, "event") and has(said, "time") and not has(said, "fact")


def timed_names(tokens: Sequence[Token], line: Line) -> Iterator[Activity]:
    """The places that have a time beside them, which is not of their opening or closing."""
    for sentence in sentences(tokens):
        times = (at for at, each in enumerate(sentence) if each.is_("time"))
        leads = (sentence[max(0, at - 4) : at] for at in times)
        if not all(has(each, "fact", "ends", "before", "after") for each in leads):
            for token in (each for each in sentence if each.place and not each.is_an_area):
                yield replace(named_activity(Head(token), line), unsure=True)


def is_a_rest(step: Step) -> bool:
    """What is named under "Free time" is only a suggestion."""
    words = [each for each in step.tokens if each.scope == "main"]
    return has(words, "rest", "lodging") and not has(words, "go", "lunch", "dinner", "event")


def _only_says_when(token: Token) -> bool:
    return token.is_("period", "early", "late", "then") and not token.is_("snack")


def _is_a_word(token: Token) -> bool:
    return bool(token.end and (token.name or token.word[:1].isalnum()))
