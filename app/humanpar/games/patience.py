"""Who has been silent for too long."""

from datetime import datetime, timedelta

from sqlalchemy.orm import Session

from humanpar.games import talk
from humanpar.games.tables import Exchange, Game
from humanpar.schemas.games import Ending, GameState, Side
from humanpar.store.tables import now

_PATIENCES_TO_DECIDE = 5
# A witness who has owed a reply for this much of the patience, or a minute, has had a fair time.
_FAIR_SHARE, _FAIR_SECONDS = 1 / 3, 60


def time_to_decide(game: Game) -> timedelta:
    return timedelta(seconds=_PATIENCES_TO_DECIDE * game.series.terms.patience_seconds)


def _is_overdue(game: Game, last: datetime, moment: datetime) -> bool:
    return moment > max(last, game.since) + timedelta(seconds=game.series.terms.patience_seconds)


def who_has_gone(db: Session, game: Game, moment: datetime) -> Ending | None:
    """A machine that fails is met with just the patience that a silent person is."""
    if game.interrogator and _is_overdue(game, game.interrogator.seen_at, moment):
        return Ending.INTERROGATOR_LEFT
    if game.state is GameState.DECIDING:
        return Ending.INTERROGATOR_LEFT if moment > game.since + time_to_decide(game) else None
    late = [each.side for each in _owed(db, game) if _is_overdue(game, each.asked_at, moment)]
    return left_by(game, late) if late else None


def is_judge_idle(db: Session, game: Game, moment: datetime) -> bool:
    is_talking = game.state is not GameState.DECIDING
    is_overdue = _is_overdue(game, game.clock_at or game.since, moment)
    return is_talking and is_overdue and not _owed(db, game)


def _owed(db: Session, game: Game) -> list[Exchange]:
    said = talk.talk_of(db, game)
    return [each for side in game.sides if (each := talk.unanswered(said, side))]


def silent_sides(db: Session, game: Game) -> list[Side]:
    fair = min(_FAIR_SECONDS, _FAIR_SHARE * game.series.terms.patience_seconds)
    since = min(now(), game.ends_at or now()) - timedelta(seconds=fair)
    return [each.side for each in _owed(db, game) if max(each.asked_at, game.since) < since]


def left_by(game: Game, sides: list[Side]) -> Ending:
    return Ending.IMITATOR_LEFT if game.imitator_side in sides else Ending.PERSON_LEFT
