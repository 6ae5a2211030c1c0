"""Reading what players paste: a CCFOLIA piece, a chat palette, or a sheet site's export."""
