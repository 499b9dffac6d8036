"""Downloads a book's `packages:` with pip, and converts them to archives for the browser."""
