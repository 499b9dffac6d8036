"""Every use of a private API of MkDocs or Material, or of another plugin's internals.

Each patch has an "Upstream:" note on the behaviour that it relies on. After an upgrade,
tests/mkdocs_plugin/test_patches.py and test_other_plugins.py show which patches no longer apply.
"""
