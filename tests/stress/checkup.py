"""What must hold of any store, whatever was done to it."""

from human_memory import Memory
from human_memory.store import checking


def faults_in(path):
    """What SQLite's own check and a comparison of index and rows find. It must not be open here."""
    condition = checking.examine(str(path))
    if condition.state != checking.SOUND:
        return [f"the file is {condition.state}: {condition.detail}"]
    with Memory(path, models=False) as memory:
        profiles = checking.profiles(memory.store)
    return [f"the index of {name} is wrong" for name in profiles if not _agrees(path, name)]


def _agrees(path, profile):
    with Memory(path, profile, models=False) as memory:
        return checking.index_agrees(memory.store)


def files_holding(folder, word):
    """Every file under the folder that has the word in its name or its bytes."""
    files = (path for path in folder.rglob("*") if path.is_file())
    return [path.name for path in files if word in path.name or word.encode() in path.read_bytes()]
