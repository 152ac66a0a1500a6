"""A message in plain words, as the job that it asks for."""

import re
from collections.abc import Sequence

from tripwright.contracts.treasury import ConvertJob, ExpensesJob
from tripwright.errors import TripwrightError
from tripwright.intents import expanded, intent_of
from tripwright.serving.agent import File
from tripwright.text.currencies import currency_pattern
from tripwright.text.numbers import NUMBER
from tripwright_treasurer.sentence import GAP, Sentence
from tripwright_treasurer.vocabulary import listed, words_of

_INTENTS = {"convert", "add", "claims", "import", "export", "attach", "receipt", "policy", "fees"}
_BEYOND_A_METHOD = re.compile(r" (?:and|so|how|what|because|for)\b", re.IGNORECASE)
_PERCENT = r"(?P<percent>-?[\d.,]*\d) ?(?:%|percent)"
_FEE_CHANGES = [
    rf"\bfee (?:for|of|on) (?P<method>[^%]+?)(?: to| is| at| as|:| =)? {_PERCENT}",
    rf"^(?:set|change|make|update|add) (?P<method>[^%]+?)(?:'s)? "
    rf"(?:with a )?fee (?:to |of )?{_PERCENT}",
    rf"^(?:set|add) (?:a )?{_PERCENT} fee (?:for|on) (?P<method>.+)",
    rf"^(?:set|change|add) (?P<method>[^%]+?) (?:to|at|with|with a) {_PERCENT}",
    rf"^(?P<method>[^%]+?) (?:fee is|charges) (?:now )?{_PERCENT}",
    r"^(?:remove|delete) (?:the )?(?:fee for|payment method) (?P<method>.+)",
    r"^(?:remove|delete) (?P<method>.+?) (?:fee\W*$|from .*\bfee)",
]


def starts_afresh(text: str) -> bool:
    return bool(intent_of(text, {"money_command"}).name)


def job_for(text: str, files: Sequence[File]) -> ConvertJob | ExpensesJob | None:
    sentence = Sentence(text)
    priced = any(figure.marks for figure in sentence.figures())
    if not priced and (change := _fee_change(sentence.whole)):
        return change
    facts = {"amount": priced, "file": files, "table": any(map(_is_table, files))}
    match intent_of(sentence.whole, _INTENTS, [fact for fact in facts if facts[fact]]).name:
        case "":
            return None
        case "convert":
            return _conversion(sentence)
        case "policy":
            return _policy(sentence)
        case "claims":
            return ExpensesJob(action="list", text=text)
        case action:
            return ExpensesJob.model_validate({"action": action, "text": text})


def _is_table(file: File) -> bool:
    return file.name.lower().endswith((".csv", ".tsv")) or file.media_type.startswith("text/csv")


def _fee_change(text: str) -> ExpensesJob | None:
    text = re.sub(expanded("<asks>"), "", text, flags=re.IGNORECASE)
    for pattern in _FEE_CHANGES:
        if found := re.search(pattern, text, re.IGNORECASE):
            method = re.sub(
                r"^(?:(?:my|the|an?|new|payment|method) )+", "", found["method"].lower()
            )
            percent = found.groupdict().get("percent", "none")
            return ExpensesJob(action="fees", method=method, percent=percent)
    return None


def _policy(sentence: Sentence) -> ExpensesJob:
    if sentence.take(r"^(?:what|show|is|are|do|does|why)\b(?! not)"):
        return ExpensesJob(action="policy")
    changes = {}
    if sentence.take(
        r"\b(?:no|hold|not|don't|never|disallow|reject|forbid|block)\b[\w ]{0,20}future"
    ):
        changes["future_dates"] = "hold"
    elif sentence.take(r"\b(?:allow|accept|permit|approve)\b[\w ]{0,20}future"):
        changes["future_dates"] = "allow"
    if figures := sentence.figures():
        changes["cap"] = str(figures[-1])
    elif sentence.take(r"\b(?:no|remove|drop|delete|lift)\b[\w ]{0,20}(?:cap|limit)\b"):
        changes["cap"] = "none"
    return ExpensesJob.model_validate({"action": "policy", **changes})


def _conversion(sentence: Sentence) -> ConvertJob:
    """What is not said is left empty, and asked for."""
    dates = sentence.take_dates()
    rate = sentence.take(
        rf"(?:\b(?:at|with|using) (?:an? |the )?)?(?:(?:exchange )?rate(?: of| is|:| ?=)?|\bat|@) ?"
        rf"(-?{NUMBER})(?![\d.,]*%)"
    )
    target = _target(sentence)
    amounts = sentence.amounts()
    if len(amounts) > 1:
        raise TripwrightError("That names more than one amount. Convert one at a time.")
    for amount in amounts:
        sentence.remove(amount.start, amount.end)
    # A name that is not a currency's is passed on, for the error that lists the known ones.
    target = target or sentence.take(r"\b(?:to|into|in) (?!convert|exchange|change|know)(\w+)")
    source = None
    if not (amounts and amounts[0].marks):
        source = sentence.take(rf"({currency_pattern()})") or sentence.take(
            rf"(?<={GAP}) (?!by|with|using|via|please)(\w+) {GAP}"
        )
    return ConvertJob(
        amount=str(amounts[0]) if amounts else "1" if sentence.take(r"\brate\b") else "",
        source=source[1] if source else "",
        target=target[1] if target else "",
        method=_method(sentence),
        rate=rate[1] if rate else None,
        date=dates[0].typed.removesuffix("'s") if dates else None,
    )


def _target(sentence: Sentence) -> re.Match[str] | None:
    currency = currency_pattern()
    # The last is as in "100 usd eur" and "USD/EUR". In "$20 CAD" both name the source.
    code = rf"(?={currency})[a-z]{{3}}\b"
    pair = re.search(rf"({code})[ /]({code})", sentence.rest, re.IGNORECASE)
    return (
        sentence.take(rf"(?:\b(?:to|into|how many) |-> ?|→ ?)({currency})")
        or sentence.take(rf"\b(?:in|as|for) ({currency})(?! ?\d)(?!.*\bin {currency})")
        or (pair and sentence.take(rf"(?<={pair[1]}[ /])({pair[2]})"))
    )


def _method(sentence: Sentence) -> str | None:
    if sentence.take(r"\b(?:no|without(?: a| any)?) (?:fees?|method)\b"):
        return None
    marked = sentence.take(rf"\b(?:by|with|using|via|through|on my|method:?) ([^{GAP},;?!.]+)")
    phrases = [_BEYOND_A_METHOD.split(marked[1])[0]] if marked else []
    clauses = re.split(rf"[{GAP},;?!.]", sentence.rest)
    phrases += [clause for clause in clauses if listed("ways_to_pay") & set(words_of(clause))]
    for phrase in phrases:
        if words := [word for word in words_of(phrase) if word not in listed("around_a_method")]:
            return " ".join(words)[:100]
    return None
