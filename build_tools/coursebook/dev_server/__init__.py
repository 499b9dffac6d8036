"""The parts of `coursebook serve`: a file watcher, a rebuild scheduler and an HTTP server."""
