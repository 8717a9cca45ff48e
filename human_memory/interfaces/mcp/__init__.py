"""The Model Context Protocol: one dispatcher, which stdio and HTTP both feed."""
