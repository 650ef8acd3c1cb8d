from sqlalchemy.orm import Mapped, mapped_column

from humanpar.store.tables import Base


class LedgerEntry(Base):
    __tablename__ = "ledger"

    position: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    event: Mapped[str] = mapped_column(index=True)
    body: Mapped[str]
    leaf_hash: Mapped[bytes]
