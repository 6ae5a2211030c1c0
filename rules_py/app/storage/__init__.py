"""What a browser keeps: items, their history, the log and links."""
