"""Wishes about meals: their hours, those to leave out, a cap on their price, and a special one."""

from decimal import Decimal

from tripwright.contracts import wishes as w
from tripwright.contracts.money import Money
from tripwright.contracts.places import Meal
from tripwright.domain.clock import to_minutes
from tripwright.guide.store.gazetteer import currency_of
from tripwright.reading.amounts import Amount
from tripwright.reading.asks import Asks
from tripwright.reading.context import (
    Stretch,
    clause_of,
    is_past,
    sentence_of,
    stretch_at,
)
from tripwright.reading.days import day_for, day_for_a_place, meal_clock
from tripwright.reading.draft import RequestDraft
from tripwright.reading.passage import Passage, Token, use
from tripwright.reading.timings import Timing
from tripwright.text.clocks import PARTS_OF_DAY

_USUAL_MINUTES = 90
_LATEST_HOUR = 12
_MEALS: tuple[Meal, ...] = ("lunch", "dinner")


def _meal_named(words: Stretch) -> Meal | None:
    found = words.says("(?P<lunch>lunch\\w*)|(?P<dinner>dinners?|suppers?|evening meals?)")
    return None if found is None else "lunch" if found["lunch"] else "dinner"


def _is_long(timing: Timing) -> bool:
    """A meal's wish holds no length, and to keep only its start would lose that in silence."""
    if timing.link != "span":
        return False
    start, end = map(to_minutes, timing.span(morning_from=11))
    return end - start > _USUAL_MINUTES


def read_meal_time(timing: Timing, draft: RequestDraft) -> bool:
    """Where no meal is named, as in "we eat at 6", the hour shows which it is."""
    if timing.subject is None or timing.role != "meal":
        return False
    words, token = timing.subject.words, timing.token
    if (
        timing.link == "until"
        or _is_long(timing)
        or words.follows("no|skip|not|after|before|hotel")
        or (timing.link == "at" and not timing.negated and words.follows("<not_wanting>"))
        or words.precedes("is served")
    ):
        return False
    afternoon = to_minutes(token.value.clock(morning_from=11)) < PARTS_OF_DAY["evening"].earliest
    meal = _meal_named(words) or ("lunch" if afternoon else "dinner")
    if words.says("tea") and afternoon:
        return False
    day = day_for(token, draft) if token.in_statement("day", "date") or draft.amending else None
    draft.add(w.MealAt(meal=meal, time=meal_clock(meal, token.value), quote=timing.quote), day)
    words.mark_read()
    use(*token.in_statement("booking"))
    return True


def _leave_out(named: list[Token], words: Stretch, draft: RequestDraft) -> None:
    meals = {meal for token in named for meal in _MEALS if token.value in (meal, "both")}
    if not named or (len(meals) > 1 and words.says("evenings?|night")):
        meals = {"lunch"} if words.says("midday|noon|lunch\\w*") else {"dinner"}
    for meal in sorted(meals):
        day = day_for((named or words.tokens)[0], draft)
        draft.add(w.SkipMeal(meal=meal, quote=words.quote), day)


def _read_special(words: Stretch, draft: RequestDraft) -> None:
    meal = (words.of("meal") or words.tokens)[0]
    dated = meal.in_statement("day", "date") or meal.says("<that_day>")
    wish = w.SpecialMeal(meal=_meal_named(words) or "dinner", quote=words.quote)
    draft.add(wish, (day_for if dated else day_for_a_place)(meal, draft))
    # What is spent on it says nothing of the other meals.
    Stretch(meal.in_statement("spending")).mark_read()


def read_meal_wishes(passage: Passage, asks: Asks, draft: RequestDraft) -> None:
    """Meals to leave out, and a special one."""
    meals = [token for token in passage.of("meal") if not token.used]
    plain = [t for t in meals if t.follows("<no_meal>") and t.precedes("<and_no_more>")]
    plain = [token for token in plain if token.stance == "against" and not is_past(token)]
    for token in plain:
        _leave_out([token], clause_of(token), draft)
    for ask in asks.about("meal", certain=plain):
        if ask.what == "special":
            _read_special(ask.words, draft)
        elif named := [each for each in ask.words.tokens if each in meals]:
            _leave_out(named, ask.words, draft)
        elif sentence_of(ask.words.tokens[0]).of("time"):
            continue  # It was read with its hour.
        else:
            _leave_out([], ask.words, draft)
        ask.mark_read()
    use(*meals)


def _amount_of(token: Token) -> Amount | None:
    """A bare figure is a sum of money only right beside its bound and its meal."""
    if (
        token.kind == "unknown"
        and token.plain.isdecimal()
        and len(token.plain) < 7
        and token.follows("<at_most>")
    ):
        priced = token.precedes("<for_a_meal>") or token.follows("<a_priced_meal> (?:under|max)")
        priced &= not token.precedes("<counted_thing>") and int(token.plain) > _LATEST_HOUR
        return Amount(Decimal(token.plain), ()) if priced else None
    return token.value if isinstance(token.value, Amount) and token.kind != "read" else None


def _meal_priced(amount: Token, money: Amount) -> Stretch | None:
    """The words for the meal that an amount is the most for."""
    passage, sentence = amount.passage, sentence_of(amount)
    found = passage.after(amount.end, "<for_a_meal>") or passage.before(
        amount.start, "<a_meal_for>"
    )
    if not found or money.per_day or clause_of(amount).says("<another_time>|<special>"):
        return None
    words = stretch_at(passage, *found.span())
    every = (
        words.says("(?:per|a|each|every|any) (?:single |one )?(?:meal|lunch|dinner)")
        or money.per_person
    )
    if clause_of(amount).says("(?:tickets|sights|entry|activities) (?:and|&|plus) (?:meals|food)"):
        return None  # It is the whole budget.
    return words if sentence.says("<at_most>") or every else None


def read_meal_prices(passage: Passage, draft: RequestDraft) -> None:
    """Before the budget, which a meal's cap is not."""
    local = currency_of(draft.cities[0].matches[0].destination.country) if draft.cities else None
    local = local or draft.local_currency
    for token in passage.tokens:
        amount = _amount_of(token)
        if amount is None or not amount.value:
            continue
        words, currency = _meal_priced(token, amount), amount.currency(local)
        if words is None or currency is None:
            continue
        sharing = 2 if sentence_of(token).says("<for_two>") and not amount.per_person else 1
        most = Money(amount=amount.value / sharing, currency=currency)
        both = words.says("lunch\\w* (?:and|or) dinners?") or token.precedes(
            "[a-z ]{0,20}otherwise"
        )
        quote = passage.quote(*words.tokens, *token.statement)
        draft.add(w.MealCap(most=most, meal=None if both else _meal_named(words), quote=quote))
        Stretch([token, *words.of("meal")]).mark_read()
