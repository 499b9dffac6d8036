"""Quotes prose values, such as captions and questions, that YAML would reject or alter."""

import re
from collections.abc import Collection, Iterator
from itertools import takewhile
from typing import Any

import yaml

LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)  # PyYAML may lack its C extension
_ENTRY = re.compile(r"(?P<indent> *(?:- +)?)(?:(?P<key>\w+): +)?(?P<value>.*)")
_QUOTED_VALUE = re.compile(r'(?:^|(?<=: ))"(?:[^"\\]|\\.)*"')
_MISPLACED_KEY = re.compile(r"[ -]*[a-z]+:(?:\s|$)")  # an over-indented key, not prose
_FORMULA = re.compile(r"\$(?!\s)[^$]+(?<!\s)\$(?!\d)")


def _escape_tex(value: str) -> str:
    r"""Double the backslashes in double-quoted formulas, where YAML reads \times as a tab."""

    def double_backslashes(formula: re.Match[str]) -> str:
        return re.sub(r'\\\\|\\(?!"|u[0-9A-Fa-f]{4})', r"\\\\", formula[0])

    return _QUOTED_VALUE.sub(lambda quoted: _FORMULA.sub(double_backslashes, quoted[0]), value)


def _is_complete_scalar(value: str) -> bool:
    """Return whether YAML reads all of `value` as one string, with no tag, anchor or comment."""
    if value[0] in "|>" and re.fullmatch(r".[-+\d]*\s*(#.*)?", value.partition("\n")[0]):
        return True
    try:
        mapping: Any = yaml.compose(f"key: {value}", LOADER)
    except yaml.YAMLError:
        return False
    node = mapping.value[0][1]
    if not isinstance(node, yaml.ScalarNode):
        return False
    return bool(node.style) or not re.search(r"^[!&]|(^|\S )#\S", value)


def _is_alias(value: str, source: str) -> bool:
    """Return whether `value` is a YAML `&name` or `*name`, both of which occur in `source`."""
    match = re.match(r"[&*]([\w-]+)(?:\s|$)", value)
    return match is not None and all(sigil + match[1] in source for sigil in "&*")


def find_truncated_texts(
    node: yaml.MappingNode, source: str, keys: Collection[str]
) -> Iterator[yaml.Node]:
    """Yield each unquoted value of one of `keys` that YAML ended at " # ", as in `Test # 2`."""
    quiz_options = [
        item
        for _key, value in node.value
        if isinstance(value, yaml.SequenceNode)
        for item in value.value
        if isinstance(item, yaml.MappingNode)
    ]
    for mapping in (node, *quiz_options):
        for key, value in mapping.value:
            is_plain = isinstance(value, yaml.ScalarNode) and value.value and not value.style
            if is_plain and key.value in keys and source.startswith(" #", value.end_mark.index):
                yield value


def quote_text_values(source: str, keys: Collection[str]) -> str:
    """Return `source` with the values of `keys` quoted where needed. Line numbers are unchanged.

    >>> print(quote_text_values("id: a\\nwhy: Rule #1: don't", ["why"]))
    id: a
    why: 'Rule #1: don''t'
    """
    lines, result, is_in_start = source.split("\n"), [], False
    while lines:
        entry = _ENTRY.fullmatch(line := lines.pop(0))
        assert entry
        is_text, value = entry["key"] in keys, entry["value"]
        if re.match(r"[^\s#]", line):
            is_in_start = line.startswith("start:")  # control values, whose names may be in `keys`
        has_text = value.strip() and (is_text or value[0] in "{[")
        if not has_text or is_in_start or _is_alias(value, source):
            result.append(line)
            continue
        indent = len(entry["indent"]) if entry["key"] else len(line) - len(line.lstrip())
        continuation = re.compile(rf" {{{indent + 1}}}|\s*$")
        extra_lines = list(takewhile(continuation.match, lines))
        del lines[: len(extra_lines)]
        raw_value = "\n".join([value, *extra_lines])
        value = raw_value.rstrip()
        trailing_whitespace = raw_value[len(value) :]
        if not is_text or (value[0] == '"' and _is_complete_scalar(_escape_tex(value))):
            value = _escape_tex(value)
        elif not _is_complete_scalar(value) and not any(map(_MISPLACED_KEY.match, extra_lines)):
            value = "'" + value.replace("'", "''") + "'"
        result.append(line[: entry.start("value")] + value + trailing_whitespace)
    return "\n".join(result)
