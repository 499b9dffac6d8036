"""The browser's entry point into the kit."""
