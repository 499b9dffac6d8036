"""Configuration, diagnostics and the value types that the other packages share."""
