"""`python -m rules_py`, the same as `rules-py`."""

from rules_py.cli import main

raise SystemExit(main())
