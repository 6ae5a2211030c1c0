"""One package for each game. A book imports only `rules_py.core`."""
