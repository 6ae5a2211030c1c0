"""The site's speed and memory, measured in Chromium beside stock Pyodide."""
