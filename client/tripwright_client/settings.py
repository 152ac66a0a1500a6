"""Which agent a command calls, and with what token."""

from pydantic import SecretStr

from tripwright.settings import Settings


class ClientSettings(Settings):
    agent: str | None = None
    token: SecretStr = SecretStr("")

    @property
    def bearer(self) -> str:
        return self.token.get_secret_value().strip()
