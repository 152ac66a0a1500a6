"""Which model, where it is, and whether it may be used."""

import ipaddress
from urllib.parse import urlsplit

from pydantic import AliasChoices, Field, SecretStr, ValidationError
from pydantic_settings import SettingsConfigDict

from tripwright.llm.prompt import ModelFailed
from tripwright.settings import Settings

_ADDRESS = r"^https?://\S+$"
_LOCAL_SUFFIXES = (".localhost", ".local", ".internal")


class ModelSettings(Settings):
    model_config = SettingsConfigDict(str_strip_whitespace=True)

    model_url: str | None = Field(default=None, pattern=_ADDRESS)
    model_key: SecretStr | None = None
    model_seconds: float = Field(default=60, gt=0, allow_inf_nan=False)
    search: bool = False
    google_key: SecretStr | None = Field(
        default=None, validation_alias=AliasChoices("GOOGLE_API_KEY", "GEMINI_API_KEY")
    )
    vertex: bool = Field(
        default=False,
        validation_alias=AliasChoices("GOOGLE_GENAI_USE_VERTEXAI", "GOOGLE_GENAI_USE_ENTERPRISE"),
    )
    project: str | None = Field(default=None, validation_alias="GOOGLE_CLOUD_PROJECT")
    location: str = Field(default="global", validation_alias="GOOGLE_CLOUD_LOCATION")
    gemini_url: str | None = Field(default=None, validation_alias="GOOGLE_GEMINI_BASE_URL")
    vertex_url: str | None = Field(default=None, validation_alias="GOOGLE_VERTEX_BASE_URL")

    @property
    def is_google(self) -> bool:
        return self.model_url is None

    @property
    def searches(self) -> bool:
        return self.search and self.is_google

    @property
    def url(self) -> str | None:
        """None for Google's own service."""
        return self.model_url or (self.vertex_url if self.vertex else self.gemini_url)

    @property
    def key(self) -> str | None:
        """Google's key never goes to an OpenAI-compatible endpoint."""
        secret = self.model_key or (self.google_key if self.is_google else None)
        return secret.get_secret_value() if secret else None


def is_local(url: str | None) -> bool:
    """On this machine or its private network, as far as the address itself says."""
    try:
        host = urlsplit(url or "").hostname or ""
    except ValueError:
        return False
    try:
        return ipaddress.ip_address(host).is_private
    except ValueError:
        return host.endswith(_LOCAL_SUFFIXES) or (host[:1].isalpha() and "." not in host)


def usable_settings() -> ModelSettings:
    try:
        settings = ModelSettings()
    except ValidationError as error:
        name = str(error.errors()[0]["loc"][0])
        name = name if name.isupper() else f"TRIPWRIGHT_{name.upper()}"
        raise ModelFailed(f"is not set up ({name} is not valid)") from None
    if settings.is_google and not settings.vertex:
        if not (settings.model or "").removeprefix("models/").startswith(("gemini", "gemma-")):
            raise ModelFailed("is not set up (any but Gemini needs TRIPWRIGHT_MODEL_URL)")
        if not settings.key:
            raise ModelFailed("is not set up (Gemini needs GOOGLE_API_KEY)")
    if settings.is_google and not (settings.key or settings.project):
        raise ModelFailed("is not set up (Vertex needs GOOGLE_CLOUD_PROJECT or GOOGLE_API_KEY)")
    # Google's default credentials are themselves fetched from outside.
    needs_credentials = settings.is_google and not settings.key
    if settings.offline and (needs_credentials or not is_local(settings.url)):
        raise ModelFailed("is an outside service and TRIPWRIGHT_OFFLINE is set")
    return settings
