"""What runs apart from the site, in a frame that has no origin, storage or network."""
