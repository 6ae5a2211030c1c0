"""The notebooks store only text, so nbval compares that and passes over the HTML that a cell also gives."""


def pytest_collectstart(collector):
    if collector.path.suffix == ".ipynb":
        collector.skip_compare += ("text/html",)
