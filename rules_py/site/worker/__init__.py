"""What runs in Pyodide: it starts Python and answers the page."""
