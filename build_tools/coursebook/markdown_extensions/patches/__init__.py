"""Every use of a private or undocumented API of Python-Markdown, PyMdown and markdown-it-py.

Each patch names the upstream behaviour that it depends on. After an upgrade,
tests/markdown_extensions/test_patches.py shows which patches no longer apply.
"""
