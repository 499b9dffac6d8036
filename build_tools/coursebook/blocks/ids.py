"""Chooses block ids that are unique on their page."""

import hashlib
import re

from coursebook.blocks.context import BlockContext
from coursebook.markdown_extensions.fences import FencedBlock

_ID_OPTION = re.compile(r"""(?m)^ *id: +["']?([\w-]+)""")
_USE_OPTION = re.compile(r"(?m)^ *use:")


def get_explicit_id(block: FencedBlock) -> str:
    """Return the id that the author wrote on `block`, or "". Its body may be invalid YAML."""
    if block.kind.startswith("python:"):
        return block.attributes.get("id", "")
    option = _ID_OPTION.search(block.text)
    return option[1] if option else ""


def get_id_line(block: FencedBlock) -> int:
    """Return the line that determines the id of `block`: its `id:`, its `use:`, or its fence."""
    if block.kind.startswith("python:"):
        return block.line
    option = _ID_OPTION.search(block.text) or _USE_OPTION.search(block.text)
    return block.line + 1 + block.text.count("\n", 0, option.start()) if option else block.line


def choose_id(context: BlockContext, line: int, explicit_id: str, default_id: str) -> str:
    """Return `explicit_id`, or if it is empty, `default_id` with a suffix that makes it unique.

    A default id also avoids the explicit ids of later blocks.

    Raises:
        BuildError: `explicit_id` is invalid or already in use. The diagnostic is at `line`.
    """
    used_ids = context.heading_ids.union(block.id for block in context.rendered_blocks)
    if not explicit_id:
        block_id, count = default_id, 1
        while block_id in used_ids or block_id in context.explicit_ids:
            count += 1
            block_id = f"{default_id}-{count}"
        return block_id
    if explicit_id in used_ids:
        message = f'the id "{explicit_id}" is already taken on this page, by a block or a heading'
        raise context.chapter.make_error(line, message, "choose another")
    if not re.fullmatch(r"[\w-]+", explicit_id) or "--" in explicit_id:
        message = f'"{explicit_id}" cannot be an id'
        raise context.chapter.make_error(line, message, "use letters, digits and single hyphens")
    return explicit_id


def compute_digest(text: str) -> str:
    """Return six hex digits for `text`. Saved work contains them, so they must never change.

    A default id derives from the block's text, so that inserting a block renames no other.
    """
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()[:6]
