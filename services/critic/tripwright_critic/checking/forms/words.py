"""The vocabulary of layouts. Its data file says what each list is for."""

from tripwright.data_files import load_toml

_TABLE = load_toml("tripwright_critic.checking.forms", "words")


def _listed(key: str) -> frozenset[str]:
    return frozenset(_TABLE[key].split())


def _phrases(key: str) -> dict[str, str]:
    roles = _TABLE[key].items()
    return {each.replace("+", " "): role for role, listed in roles for each in listed.split()}


UNFINISHED = _listed("unfinished")
BEFORE_TIMES = _listed("before_times")
MEALS = _listed("meals")
TELLING_KINDS = _listed("telling_kinds")
TOTALS = _listed("totals")
ROUGHLY = _listed("roughly")
EACH = _listed("each")
IN_ALL = _listed("in_all")
OPENING = _listed("opening")
ONWARD = _listed("onward")
COLUMNS = _phrases("columns")
DOUBTFUL = _phrases("doubtful")
