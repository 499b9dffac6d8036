"""Renders the fenced blocks of a chapter. page.py is the entry point.

To add a block type, write a module with a function that returns a `RenderedBlock`, as listing.py
does, and add it to `RENDERERS` in registry.py.
"""
