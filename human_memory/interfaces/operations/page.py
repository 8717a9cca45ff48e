"""The page as a file, the data that it asks for when live, and the demonstration."""

from __future__ import annotations

from ...calls.exchanging import file_path
from ...records import Value
from .. import showing
from . import parameters as p
from .table import LOCAL, WEB, Call, Operation, Parameter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ...memory import Memory
    from ..demo import Tour

_STARS = Parameter(name="stars", help="the most memories to draw; default: 10000", type="integer")
_OPEN = Parameter(name="open", help="show the map in a browser", type="flag")


class Map(Value):
    path: str
    drawn: int
    total: int


def write_map(memory: Memory, path: str, open: bool = False, **options: Any) -> Map:
    import webbrowser
    from pathlib import Path

    from ..web import document, snapshot

    target = file_path(path)
    taken = snapshot.take(memory, explained=True, **options)
    document.write(document.render(taken, live=False), target)
    if open:
        webbrowser.open(Path(target).as_uri())
    return Map(path=target, drawn=len(taken.sky.stars), total=taken.sky.total)


def _map(call: Call, path: str | None = None, **options: Any) -> Map:
    from ...store import maps

    memory = call.open()
    beside = maps.beside(memory.path, memory.profile)
    return write_map(memory, beside if path is None else path, **options)


def _show_map(written: Map, style: showing.Style) -> str:
    part = "" if written.drawn == written.total else f"{written.drawn:,} of "
    return f"Drew {part}{showing.counted(written.total)}. Open in a browser: {written.path}"


def _snapshot(call: Call, **options: Any) -> object:
    from ..web.snapshot import take

    return take(call.open(), **options)


def _stars(call: Call, **options: Any) -> object:
    from ..web.snapshot import stars_of

    return stars_of(call.open(), **options)


def _demo(call: Call, **options: Any) -> Tour:
    from ..demo import run

    return run(**options)


def _show_demo(tour: Tour, style: showing.Style) -> str:
    from ..demo import show

    return show(tour, style)


OPERATIONS = (
    Operation(
        name="map",
        summary="Write the star map, river and mood as one HTML file.",
        parameters=(
            Parameter(name="path", help="default: beside the store", positional=True),
            *(_STARS, _OPEN, p.AT),
        ),
        run=_map,
        show=_show_map,
        offered=LOCAL,
        examples=("map.html", "--stars 2000"),
    ),
    Operation(
        name="demo",
        summary="See an invented year remembered, and write its map. Your store is not touched.",
        parameters=(
            Parameter(name="path", help="for the map", positional=True, default="demo-map.html"),
            Parameter(name="language", help="default: the terminal's", choices=("en", "zh")),
            Parameter(name="keep", help="a new file to keep the invented store in"),
            *(_OPEN, p.AT),
        ),
        run=_demo,
        show=_show_demo,
        offered=LOCAL,
        examples=("--language zh", "--keep demo.db"),
    ),
    Operation(
        name="snapshot",
        summary="All that the page draws.",
        parameters=(_STARS, p.AT),
        run=_snapshot,
        show=lambda *_: "",
        offered=(WEB,),
    ),
    Operation(
        name="stars",
        summary="What the page draws of these memories.",
        parameters=(Parameter(name="ids", help="memory ids", type="integers", required=True), p.AT),
        run=_stars,
        show=lambda *_: "",
        offered=(WEB,),
    ),
)
