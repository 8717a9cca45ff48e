"""What every group of calls stands on: the open store and the clock."""

from __future__ import annotations

import os
from datetime import date, datetime

from .. import checks
from ..store.database import store_path
from ..store.profile import Store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing_extensions import Self

Time = datetime | date | str


def clock(at: Time | None) -> datetime:
    return datetime.now().astimezone() if at is None else checks.instant("at", at)


class Handle:
    def __init__(
        self,
        path: str | os.PathLike[str] | None = None,
        profile: str = "default",
        *,
        models: bool = True,
    ) -> None:
        """With `models=False` no model is called, whatever the environment says."""
        self.uses_models = checks.flag("models", models)
        self.profile = checks.label("profile", profile)
        self.path = store_path(None if path in (None, "") else checks.path("path", path))
        self.store = Store(self.path, self.profile)

    def close(self) -> None:
        self.store.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
