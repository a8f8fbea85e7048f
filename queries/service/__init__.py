"""`cli serve`: the HTTP API over `Database`, and the pages that use it."""
