"""A claim in plain words, such as "2027-04-06, amount: 3000 yen, lunch with a client"."""

import re

from tripwright.text.currencies import currency_pattern
from tripwright_treasurer.sentence import GAP, Sentence
from tripwright_treasurer.vocabulary import listed

_LABEL = r"\b(?:date|amount|currency|purpose|claim[ _]id) ?[:=]"
_PUNCTUATION = " ,;:.?!"


def read_claim(text: str) -> tuple[dict[str, str], str]:
    """The form's fields as typed, and the words left over, which may be the purpose."""
    sentence = Sentence(text)
    values = {}
    if found := sentence.take(rf"\bpurpose(?: ?[:=]| is| was) ?(.+?)(?=[,;]? {_LABEL}|$)"):
        values["purpose"] = found[1]
    if found := sentence.take(r"\bclaim[ _]id ?[:=]? ?([\w.-]*\w)"):
        values["claim_id"] = found[1]
    if found := sentence.take(r"\bcurrency ?[:=] ?([^\s,;]+)"):
        values["currency"] = found[1]

    dates = sentence.take_dates()
    if dates:
        # "Sunday brunch on 6 April" keeps its Sunday.
        date = max(dates, key=lambda each: (each.has_year, any(map(str.isdigit, each.typed))))
        values["date"] = date.typed.removesuffix("'s")
        for start, end in ((other.start, other.end) for other in dates if other is not date):
            sentence.rest = sentence.rest[:start] + sentence.whole[start:end] + sentence.rest[end:]
    elif found := sentence.take(r"\bdate ?[:=] ?([^,;]+)"):
        values["date"] = found[1]

    _take_money(sentence, values)
    return values, " ".join(filter(None, map(_trimmed, sentence.rest.split(GAP))))


def _take_money(sentence: Sentence, values: dict[str, str]) -> None:
    if len(amounts := sentence.amounts()) == 1:
        [amount] = amounts
        values["amount"] = str(amount)
        sentence.remove(amount.start, amount.end)
        if amount.marks:
            # So that "it was 25 euros" replaces an earlier currency as well.
            values.setdefault("currency", amount.marks[-1])
    if "currency" not in values and (
        found := sentence.take(rf"(?:^|\bin |, )({currency_pattern()})(?=$|[,;.])")
    ):
        values["currency"] = found[1]


def _trimmed(phrase: str) -> str:
    def idle(word: str) -> bool:
        bare = re.sub(r"^[,;:.?!(–—-]+|[,;:.?!)–—-]+$", "", word).lower()
        return not bare or bare in listed("around_a_purpose")

    words = phrase.split()
    telling = [at for at, word in enumerate(words) if not idle(word)]
    return " ".join(words[telling[0] : telling[-1] + 1]).strip(_PUNCTUATION) if telling else ""
