"""Converts a chapter's Markdown. No other package knows Python-Markdown, PyMdown or markdown-it.

- `config` enables and configures all extensions for a site.
- `fences` and `fence_validation` extract coursebook's blocks.
- `gfm` adds GitHub Flavored Markdown.
- `math`, `cjk`, `slugs`, `task_lists`, `url_validation` and `student_copy` add one feature each.
- `expansion`, `source_map` and `source_index` give diagnostics their source lines.
- `patches` holds every use of a private upstream API, including all processor priorities.
"""
