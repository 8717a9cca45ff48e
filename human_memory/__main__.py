"""`python -m human_memory` is the `human-memory` command."""

from .interfaces.cli import main

raise SystemExit(main())
