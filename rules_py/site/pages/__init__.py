"""What the MkDocs plugin does to a book's pages, one job to a module."""
