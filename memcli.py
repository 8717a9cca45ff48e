"""The `human-memory` command, from a checkout."""

from human_memory.interfaces.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
