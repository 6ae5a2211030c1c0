"""What runs on the author's machine to build and serve a site."""
