"""Long-term memory for AI assistants that works like a person's."""

from .errors import HumanMemoryError
from .memory import Memory, appraise
from .records import Appraisal, Hit, Receipt, Record

__version__ = "1.0.0"
__all__ = ["Appraisal", "Hit", "HumanMemoryError", "Memory", "Receipt", "Record", "appraise"]
