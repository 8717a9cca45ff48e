"""One small reader for each format that other programs write."""
