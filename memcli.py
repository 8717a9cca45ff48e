"""The `human-memory` command, from a checkout."""

import sys

if __name__ == "__main__":
    # Installing compiles the package. A checkout keeps its bytecode too, or each start takes four
    # times as long.
    sys.dont_write_bytecode = False
    from human_memory.interfaces.cli import main

    raise SystemExit(main())
