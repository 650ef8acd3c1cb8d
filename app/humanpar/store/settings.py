from pathlib import Path

from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from humanpar.errors import Misconfigured


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="HUMANPAR_", env_ignore_empty=True)

    home: Path = Path("~/.humanpar")
    database_url: SecretStr | None = None
    public_url: str | None = Field(None, pattern=r"^https?://[^/\s]+/?$")
    request_timeout: float = Field(600, gt=0)
    retry_wait: float = Field(1, ge=0)
    place_minutes: float = Field(30, gt=0)

    @field_validator("home")
    @classmethod
    def _in_full(cls, home: Path) -> Path:
        return home.expanduser().absolute()


def from_environment() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        first = error.errors()[0]
        name = f"HUMANPAR_{str(first['loc'][0]).upper()}"
        raise Misconfigured(f"{name}: {first['msg']}.", "Correct it, or unset it.") from error
