"""Parameters that several operations share. Their help is short: a model reads it on every turn."""

from __future__ import annotations

from ...records import KINDS, LEVELS
from .table import LOCAL, NOT_MCP, Parameter

ID = Parameter(name="id", help="memory id", type="integer", required=True, positional=True)
AT = Parameter(name="at", help="act as if it were this ISO time", offered=NOT_MCP)
KIND = Parameter(name="kind", help="kind of memory", choices=KINDS)
TAGS = Parameter(name="tags", help="labels", type="texts")
PROJECT = Parameter(name="project", help="project it belongs to")
SPEAKER = Parameter(name="speaker", help="user, assistant or a name")
SESSION = Parameter(name="session", help="conversation it was said in", offered=NOT_MCP)
VALENCE = Parameter(name="valence", help="feeling, -1 to 1", type="number")
AROUSAL = Parameter(name="arousal", help="intensity, 0 to 1", type="number")
IMPORTANCE = Parameter(name="importance", help="0 to 1", type="number")
DUE = Parameter(name="due", help="ISO date it is due")
LEVEL = Parameter(
    name="level",
    help="for a boundary: never raise it, touch it lightly, or wait to be asked",
    choices=LEVELS,
)
CUE_WORDS = Parameter(name="trigger_terms", help="cue words, English and Chinese", type="texts")
ENTITY = Parameter(name="entity", help="who it is about")
KEEP_SECRETS = Parameter(
    name="keep_secrets", help="do not mask keys and passwords", type="flag", offered=LOCAL
)
TOPIC = Parameter(name="topic", help="a concept, such as health")
SINCE = Parameter(name="since", help="said on or after this ISO date")
UNTIL = Parameter(name="until", help="said on or before this ISO date")
FILTERS = (KIND, TAGS, TOPIC, SINCE, UNTIL, PROJECT, SPEAKER)


def unlisted(*parameters: Parameter) -> tuple[Parameter, ...]:
    """The same parameters, left out of the MCP tool list to keep it short."""
    return tuple(parameter.but(listed=False) for parameter in parameters)


def only(offered: tuple[str, ...], *parameters: Parameter) -> tuple[Parameter, ...]:
    """The same parameters, for fewer interfaces."""
    return tuple(parameter.but(offered=offered) for parameter in parameters)
