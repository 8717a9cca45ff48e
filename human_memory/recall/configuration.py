"""Show and set a profile's settings, the ranking weights among them."""

from __future__ import annotations

from contextlib import suppress
from itertools import pairwise

from .. import checks
from ..errors import InvalidInput
from ..mind.fading import DEPTHS
from ..records import Value
from ..settings import DEFAULTS, LANGUAGE, LANGUAGES, LIMITS
from ..store import configuring
from . import weights

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..store.profile import Store


class Setting(Value):
    name: str
    value: float | str
    default: float | str


def _defaults(name: str | None) -> dict[str, float | str]:
    """Of the setting with this name, of its group, or with None of all."""
    fitted = {weights.SETTING + feature: weight for feature, weight in weights.fitted().items()}
    known: dict[str, float | str] = {LANGUAGE: LANGUAGES[0], **DEFAULTS, **fitted}
    named = {n: value for n, value in known.items() if name in (None, n, n.partition(".")[0])}
    if named:
        return named
    group = str(name).partition(".")[0]
    allowed = [n for n in known if n.startswith(group + ".")] or [LANGUAGE, *LIMITS]
    raise InvalidInput(f"setting {name!r} is not one of: {', '.join(allowed)}")


def shown(store: Store, name: str | None) -> list[Setting]:
    return [
        Setting(name=each, value=store.settings.get(each, default), default=default)
        for each, default in _defaults(name).items()
    ]


def _checked(name: str, value: object) -> float | str:
    if name == LANGUAGE:
        return checks.choice(name, value, LANGUAGES)
    with suppress(ValueError):  # the check below names what is wrong with it
        value = float(value) if isinstance(value, str) else value
    return checks.number(name, value, *LIMITS[name.partition(".")[0]])


def change(store: Store, name: str | None, value: object) -> None:
    """Inside a write, which a refusal undoes. With no value, puts those named back."""
    named = _defaults(name)
    if value is not None and name not in named:
        raise InvalidInput(f"a value needs the name of one setting, such as {next(iter(named))}")
    values = dict.fromkeys(named) if value is None else {str(name): _checked(str(name), value)}
    after = {**store.settings, **{n: named[n] if v is None else v for n, v in values.items()}}
    for upper, lower in pairwise("depth." + depth for depth in DEPTHS[:-1]):
        if float(after[upper]) <= float(after[lower]):
            raise InvalidInput(f"{upper} ({after[upper]}) must stay above {lower} ({after[lower]})")
    configuring.save(store, values)
