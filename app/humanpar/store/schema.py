"""Every feature's tables, found by their file's name so that none can be forgotten."""

from importlib import import_module
from pathlib import Path
from typing import Any

from sqlalchemy import Column, MetaData

from humanpar.store.columns import Encrypted
from humanpar.store.tables import Base


def all_tables() -> MetaData:
    package = Path(__file__).parents[1]
    for path in sorted(package.rglob("*tables.py")):
        import_module(".".join(path.relative_to(package.parent).with_suffix("").parts))
    return Base.metadata


def encrypted_columns() -> list[Column[Any]]:
    columns = (column for table in all_tables().sorted_tables for column in table.columns)
    return [column for column in columns if isinstance(column.type, Encrypted)]
