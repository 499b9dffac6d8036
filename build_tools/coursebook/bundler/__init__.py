"""Builds the browser's assets: the Pyodide runtime, the kit, and the JS and CSS bundles.

It runs when the wheel is built, and in a checkout whose sources have changed. It uses only Node.js
and the standard library, because a wheel's build environment has nothing else.
"""

# The file extension of a published archive. Download managers and filters intercept .bin, .xz and
# .zip, and IIS rejects unknown extensions. Every host serves a font, and none recompresses it.
ARCHIVE_SUFFIX = ".bin.woff2"
