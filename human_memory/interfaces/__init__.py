"""The ways in: one table of operations, and the command line, MCP, hooks and page built on it."""
