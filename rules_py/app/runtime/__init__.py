"""The worker that runs Python, its messages, and keeping the site offline."""
