"""The `coursebook` commands. main.py parses the arguments and imports a command lazily."""
