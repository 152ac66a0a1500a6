# TEMPORARY
from tripwright.roster import TEAM as AGENTS
from tripwright.serving.agent import spoken as spoken


def default_port(name: str) -> int:
    return 8000 + AGENTS.index(name)


def url_variable(name: str) -> str:
    return f"TRIPWRIGHT_{name.upper()}_URL"
