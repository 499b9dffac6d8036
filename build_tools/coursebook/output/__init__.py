"""Post-processes rendered pages and writes the site-wide files."""
