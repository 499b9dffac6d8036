"""Input controls. A widget declares each control as the default value of a parameter."""
