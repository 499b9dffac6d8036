"""Makes Python-Markdown render GitHub Flavored Markdown (GFM) as GitHub does.

- Blocks: `parser` finds them, `layout` rewrites them in Python-Markdown's syntax, and
  `block_markers` carries the structure that this syntax cannot express.
- Inline content: `links`, `autolinks`, `literals` and `raw_html`.
- Output: `cleanup`.

`extension` registers all of these. docs/manual/markdown.md lists the intended differences.
"""
