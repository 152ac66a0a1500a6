"""What an operator can set on a server."""

import re
from functools import cached_property

from pydantic import AliasChoices, Field, SecretStr

from tripwright.errors import TripwrightError
from tripwright.settings import EnvironmentSettings

MIN_TOKEN_LENGTH = 16


def _items(listed: str) -> list[str]:
    return [item.strip() for item in listed.split(",") if item.strip()]


class PeerSettings(EnvironmentSettings):
    """Where another agent is. Read with its name in the prefix, as in TRIPWRIGHT_NAME_URL."""

    url: str = ""
    token: SecretStr = SecretStr("")


class ServingSettings(EnvironmentSettings):
    tokens: SecretStr = SecretStr("")
    hosts: str = ""
    private_network: bool = False
    strict_card: bool = False
    push_hosts: str = ""
    max_tasks: int = Field(default=64, ge=1)
    retry_seconds: float = Field(default=25, gt=0)
    lease_seconds: float = Field(default=8, ge=2)
    log_level: str = Field(default="INFO", pattern="(?i)^(debug|info|warning|error)$")
    traces_url: str = Field(
        default="",
        validation_alias=AliasChoices(
            "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT", "OTEL_EXPORTER_OTLP_ENDPOINT"
        ),
    )

    @cached_property
    def owners(self) -> dict[str, str]:
        """The owner that each token names."""
        owners = {}
        for pair in _items(self.tokens.get_secret_value()):
            found = re.fullmatch(rf"([\w.@-]+)\s*[:=]\s*([!-~]{{{MIN_TOKEN_LENGTH},}})", pair, re.A)
            if not found or found[2] in owners:
                raise TripwrightError(
                    "TRIPWRIGHT_TOKENS must be name:token pairs with commas between them, "
                    f"each token different and at least {MIN_TOKEN_LENGTH} characters long."
                )
            owners[found[2]] = found[1]
        return owners

    @cached_property
    def allowed_hosts(self) -> frozenset[str]:
        return frozenset({"localhost", "127.0.0.1", "::1", *_items(self.hosts.lower())})

    @cached_property
    def allowed_push_hosts(self) -> frozenset[str]:
        return frozenset(_items(self.push_hosts.lower()))
