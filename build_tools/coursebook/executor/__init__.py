"""Runs author code in a subprocess, where it cannot hang or crash the build."""
