"""Every refusal the product makes."""


class HumanMemoryError(Exception):
    """A refusal, with a message that names the cause and what is allowed."""


class InvalidInput(HumanMemoryError):
    """The caller passed something that cannot be used. Nothing was changed."""


class NotFound(HumanMemoryError):
    """No such memory in this profile."""


class StoreError(HumanMemoryError):
    """The file cannot be opened, read or written."""
