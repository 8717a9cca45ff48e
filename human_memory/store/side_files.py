"""What follows a store's path in the name of each file beside it. docs/storage.md explains them."""

LOG, LOG_INDEX, JOURNAL = OF_SQLITE = ("-wal", "-shm", "-journal")
LOCK = "-lock"
NEW = "-new"
BACKUPS = "-backups"
BACKUPS_LOCK = "-backups-lock"
ERASED = "-erased"
TRANSFERS = "-transfers"
CONVERSATIONS = "-conversations"
HOOK_FAILURE = "-hook-failure"  # `digest` mentions this one for as long as it exists
HOOK_FAILURE_TOLD = "-hook-failure-told"
MODEL_STATE = "-{command}-state"
TOKEN = "-token"
PROFILE_TOKEN = "-token-{digest}"
PAGE_LINK = "-page-{port}.html"

WHILE_OPEN = (LOG, LOG_INDEX, LOCK)
EXPORTS_FOLDER = "exports"  # a whole name: the stores in one folder share it
