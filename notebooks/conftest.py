from rules_py.site.build.nbval_text import pytest_collectstart  # noqa: F401
