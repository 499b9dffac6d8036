"""The HTTP server for `serve --lan` and the offline zip, which serves a built site on a LAN.

output/server_script.py concatenates these modules into one script for the zip. It runs on any
Python from 3.8, so they import only the standard library and qrcodegen, which is concatenated too.
Their top-level names must be unique across the modules.
"""
