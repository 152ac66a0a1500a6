"""The vocabulary of layouts. Its data file says what each list is for."""

from tripwright_critic.checking.words import word_lists

_PACKAGE = "tripwright_critic.checking.forms"
_LISTS = {name: frozenset(listed) for name, listed in word_lists(_PACKAGE).items()}


def _roles(table: str) -> dict[str, str]:
    roles = word_lists(_PACKAGE, table).items()
    return {each.replace("_", " "): role for role, listed in roles for each in listed}


UNFINISHED = _LISTS["unfinished"]
BEFORE_TIMES = _LISTS["before_times"]
MEALS = _LISTS["meals"]
TELLING_KINDS = _LISTS["telling_kinds"]
TOTALS = _LISTS["totals"]
ROUGHLY = _LISTS["roughly"]
EACH = _LISTS["each"]
IN_ALL = _LISTS["in_all"]
SPEAKERS = _LISTS["speakers"]
OPENING = _LISTS["opening"]
ONWARD = _LISTS["onward"]
CANCELLED = _LISTS["cancelled"]
TICKS = _LISTS["ticks"]
ABSENCES = _LISTS["absences"]
COLUMNS = _roles("columns")
DOUBTFUL = _roles("doubtful")
