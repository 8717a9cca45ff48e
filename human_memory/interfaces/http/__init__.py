"""The HTTP server: MCP at /mcp, /health, and the page at every other path."""
