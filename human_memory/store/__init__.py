"""The one SQLite file: all SQL is here."""
