"""Describes YAML syntax errors in mkdocs.yml, front matter and blocks."""

import re
import unicodedata

# They look like a colon or a space, and come from a Chinese keyboard or a copied web page.
_LOOKALIKE = re.compile(r"[ -]*(?:[A-Za-z_]+(?:(：)|:([\xa0\u3000]))|([\xa0\u3000\t]))")
_DEFAULT_HINT = (
    'indent with spaces, close each bracket, and put "quotes" round text with a colon in it'
)


def describe_yaml_error(text: str, error: BaseException | None) -> tuple[int, str, str]:
    """Return the line in `text`, a message and a hint. `error` is None for a valid non-mapping.

    >>> describe_yaml_error("use：bm25", None)
    (1, 'this is not valid YAML: it has a fullwidth colon', 'type ":" and a space')
    """
    for line_number, line in enumerate(text.split("\n"), 1):
        if match := _LOOKALIKE.match(line):
            name = unicodedata.name(match[0][-1], "tab").lower()
            hint = "indent with spaces" if match[3] else 'type ":" and a space'
            return (
                line_number,
                f"this is not valid YAML: it has {'an' if name[0] == 'i' else 'a'} {name}",
                hint,
            )
    if error is None:
        return 1, "expected lines of the form key: value", "add a colon and a space"
    # For an unclosed bracket or quote, report the position where it opens.
    is_unclosed = re.search("flow|quoted|simple", getattr(error, "context", None) or "")
    mark = getattr(error, "context_mark" if is_unclosed else "problem_mark", None)
    message = f"this is not valid YAML: {getattr(error, 'problem', None) or error}"
    return mark.line + 1 if mark else 1, message, _DEFAULT_HINT
