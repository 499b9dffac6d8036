"""Concatenates `static_server` into start-classroom.py for the offline zip."""

import inspect
import re

import qrcodegen

from coursebook.static_server import handler, interfaces, main, qr, server

_MODULES = (qr, interfaces, server, handler, main, qrcodegen)  # qrcodegen includes its licence
_INLINED_IMPORT = re.compile(
    r"^from (?:__future__|qrcodegen|coursebook\.static_server\.\w+) import .*\n+", re.M
)
_HEADER = '''#!/usr/bin/env python3
"""Serves the book in this folder to the phones of a class. Needs Python 3.8 or later.

Double-click this file, or run: python3 start-classroom.py
"""

from __future__ import annotations
'''
_FOOTER = 'if __name__ == "__main__":\n    main(Path(__file__).resolve().parent)\n'


def build_server_script() -> str:
    sources = map(inspect.getsource, _MODULES)
    return "\n\n".join([_HEADER, *(_INLINED_IMPORT.sub("", source) for source in sources), _FOOTER])
