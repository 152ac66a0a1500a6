"""Settings that every part shares. Each is an environment variable that starts TRIPWRIGHT_."""

from pathlib import Path
from typing import Self

from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from tripwright.errors import TripwrightError

PREFIX = "TRIPWRIGHT_"


class InvalidSetting(TripwrightError):
    def __init__(self, variable: str, why: str) -> None:
        super().__init__(f"{variable} is not valid: {why}.")
        self.variable = variable


class EnvironmentSettings(BaseSettings):
    # Compose passes an unset variable on as an empty one.
    model_config = SettingsConfigDict(
        env_prefix=PREFIX, env_ignore_empty=True, hide_input_in_errors=True
    )

    @classmethod
    def read(cls, prefix: str = PREFIX) -> Self:
        try:
            return cls(_env_prefix=prefix)
        except ValidationError as error:
            first = error.errors()[0]
            name = str(first["loc"][0])
            # Another product's variable is given by its alias, in full.
            variable = name if name.isupper() else prefix + name.upper()
            raise InvalidSetting(variable, first["msg"]) from None


class Settings(EnvironmentSettings):
    home: Path = Field(default_factory=lambda: user_data_path("tripwright", appauthor=False))
    offline: bool = False
    database_url: SecretStr | None = None
    model: str | None = None
