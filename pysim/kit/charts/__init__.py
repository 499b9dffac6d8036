"""Charts. Positions are percentages and text has a fixed size, so one render fits any width."""
