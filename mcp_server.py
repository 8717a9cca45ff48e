"""The `human-memory mcp` command, from a checkout: MCP on standard input and output."""

import sys

from human_memory.interfaces.cli import main

if __name__ == "__main__":
    raise SystemExit(main(["mcp", *sys.argv[1:]]))
