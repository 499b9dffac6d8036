"""Runs user code (cells, exercises and edited models), at build time and in the browser.

The startup core does not import this package, so it may use the whole standard library.
"""
