"""Message catalogs, message extraction, and checks for missing or stale translations."""
