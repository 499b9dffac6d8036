"""Removes teachers' content from a build, and verifies that none of it is published."""
