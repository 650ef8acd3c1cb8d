"""Bringing a database's schema up to date."""

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import Connection

from humanpar.errors import Misconfigured
from humanpar.files.bundled import bundled


def migrate(connection: Connection) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(bundled("migrations")).replace("%", "%%"))
    try:
        command.upgrade(config, "head")
    except CommandError as error:
        raise Misconfigured(
            f"The store was made by a newer HumanPar ({error}).", "Upgrade HumanPar to open it."
        ) from error
