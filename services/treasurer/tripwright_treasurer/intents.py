"""Which job a message in plain words asks for."""

import re
from collections.abc import Sequence

from tripwright.contracts.treasury import Action, ConvertJob, ExpensesJob
from tripwright.errors import TripwrightError
from tripwright.serving.agent import File
from tripwright.text.currencies import currency_pattern
from tripwright.text.numbers import NUMBER
from tripwright_treasurer.claims import MADE_ID
from tripwright_treasurer.sentence import GAP, Sentence
from tripwright_treasurer.vocabulary import listed, words_of

_CLAIMS = r"(?:expenses?|claims?|spending|reimbursements?)"
_ASKS = r"(?:(?:hi|hello|please|can you|could you|i want to|i'd like to),? )*"
_SHOWS = rf"^{_ASKS}(?:list|show|find|see|view|display|search|give|get|which|what|how|total|sum)\b"
_ADDS = rf"^{_ASKS}(?:add|log|record|file|submit|claim|expense|new|(?:i|we) (?:spent|paid))\b"
_SETS = rf"^{_ASKS}(?:set|change|make|raise|lower|increase|reduce|update|remove|lift|no)\b"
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


def job_for(text: str, files: Sequence[File]) -> ConvertJob | ExpensesJob | None:
    sentence = Sentence(text)

    def says(pattern: str) -> bool:
        return re.search(pattern, sentence.whole, re.IGNORECASE) is not None

    def job(action: Action) -> ExpensesJob:
        return ExpensesJob(action=action, text=text)

    priced = any(figure.marks for figure in sentence.figures())
    if not priced and (change := _fee_change(sentence.whole)):
        return change
    labelled = says(r"\b(?:amount|purpose) ?[:=]") and not says(_SHOWS)
    sets_policy = says(rf"{_SETS}.*\b(?:cap|limit|policy)\b|^{_ASKS}(?:cap|limit)\b")
    about_policy = says(rf"\b{_CLAIMS} (?:cap|limit|policy)\b|\bfuture[ -]date")
    if labelled or says(r"\breimburse\b") or (says(_ADDS) and priced and not about_policy):
        return job("add")
    if sets_policy or about_policy:
        return _policy(sentence)
    if says(rf"^{_ASKS}(?:import|upload|load)\b(?!.*receipt)") or any(map(_is_table, files)):
        return job("import")
    if says(rf"^{_ASKS}export\b|\b{_CLAIMS}\b.*\b(?:csv|spreadsheet)\b"):
        return job("export")
    if not priced and (files or says(rf"^{_ASKS}(?:attach|link)\b|{MADE_ID}.* (?:trip|plan)\b")):
        return job("attach")
    if not priced and says(r"\breceipt\b") and not says(r"\b(?:expenses|claims)\b"):
        return job("receipt")
    if says(rf"\b(?:{_CLAIMS}|spend|spent|claimed|reimbursed|{MADE_ID})\b") and (
        says(_SHOWS)
        or says(r"\b(?:expenses|claims|spending) (?:over|under|above|below|between|of|more|less)\b")
        or (not priced and says(r"\b(?:expenses|claims|spending|planned)\b"))
    ):
        return job("list")
    if says(rf"^{_ASKS}(?:convert|exchange|change)\b|\b(?:convert|exchange rate)\b") or (
        not says(r"\b(?:spent|paid)\b") and _names_two_currencies(sentence.whole)
    ):
        return _conversion(sentence)
    if priced or says(rf"\b{_CLAIMS}\b"):
        return job("add")
    if says(r"\b(?:fees?|payment methods?)\b"):
        return job("fees")
    return _policy(sentence) if says(r"\b(?:policy|cap)\b") else None


def starts_afresh(text: str) -> bool:
    """Whether this is a new request, and so no answer to an open question."""
    request = rf"^{_ASKS}(?:convert|list|show|export|import|set|reimburse|how much)\b"
    return re.search(request, text[:200].strip(), re.IGNORECASE) is not None


def _is_table(file: File) -> bool:
    return file.name.lower().endswith((".csv", ".tsv")) or file.media_type.startswith("text/csv")


def _names_two_currencies(text: str) -> bool:
    currency = currency_pattern()
    pair = rf"{currency}.*(?:\b(?:to|in|into|as|for) |-> ?|→ ?){currency}|how many {currency}"
    return re.search(pair, text, re.IGNORECASE) is not None


def _fee_change(text: str) -> ExpensesJob | None:
    text = re.sub(f"^{_ASKS}", "", text, flags=re.IGNORECASE)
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
