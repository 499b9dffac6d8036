"""The adapter to MkDocs and Material. No other package imports either."""
