"""The Python API. Each group of calls is a file in `calls/`."""

from __future__ import annotations

from . import checks
from .calls.correcting import Correcting
from .calls.exchanging import Exchanging
from .calls.handle import clock
from .calls.importing import Importing
from .calls.living import Living
from .calls.reading import Reading
from .calls.storing import Storing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .calls.handle import Time
    from .records import Appraisal


class Memory(Living, Importing, Exchanging, Correcting, Storing, Reading):
    """One profile's memories in one file: `path`, else $MEMORY_DB, else ~/.human-memory/memory.db.

    Threads may share it, and any number of processes may open the same file. Every call that
    depends on the clock takes `at`, a datetime or ISO text that stands in for now.
    """


def appraise(content: str, at: Time | None = None) -> Appraisal:
    """What would be derived from these words. Stores nothing."""
    from .language.appraisal import appraise_text
    from .language.words import Text

    return appraise_text(Text(checks.text("content", content)), clock(at))
