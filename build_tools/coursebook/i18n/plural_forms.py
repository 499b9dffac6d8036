"""Plural rules. Each .po file has its own, and a compiled catalog can hold only one."""

import gettext
import itertools
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from babel.messages.catalog import Catalog

MAX_FORM_COUNT = 6  # CLDR's number of plural categories
_SAMPLE_COUNTS = range(1001)


class PluralRule(NamedTuple):
    form_count: int
    expression: str

    @property
    def header(self) -> tuple[str, str]:
        return "Plural-Forms", f"nplurals={self.form_count}; plural={self.expression};"


def get_plural_rule(catalog: Catalog) -> PluralRule:
    return PluralRule(catalog.num_plurals, catalog.plural_expr)


@cache
def list_used_indexes(rule: PluralRule) -> list[int]:
    """Return the form indexes that counts 0-1000 select. Raise ValueError if `rule` is invalid."""
    try:
        indexes = sorted(set(map(gettext.c2py(rule.expression), _SAMPLE_COUNTS)))
    except ZeroDivisionError as error:
        raise ValueError(str(error)) from None
    if not 0 <= indexes[0] <= indexes[-1] < rule.form_count:
        raise ValueError(f"it selects the forms {indexes}, and nplurals is {rule.form_count}")
    return indexes


def fit_forms_to_rule(forms: Sequence[str], rule: PluralRule) -> list[str]:
    """Fit the forms of a file without Plural-Forms to its language's rule.

    Such a file may omit a form that only millions select, as Spanish and French have.

    >>> fit_forms_to_rule(["día", "días", ""], PluralRule(3, "n == 1 ? 0 : n == 1000000 ? 1 : 2"))
    ['día', 'días', 'días']
    """
    indexes = list_used_indexes(rule)
    if not any(forms[len(indexes) :]) and len(indexes) < rule.form_count:
        by_index = dict(zip(indexes, forms, strict=False))
        return [by_index.get(index, forms[len(indexes) - 1]) for index in range(rule.form_count)]
    return list(forms[: rule.form_count])


def merge_plural_rules(
    messages: Mapping[str, tuple[PluralRule, Sequence[str]]],
) -> tuple[PluralRule, dict[str, list[str]]]:
    """Return one rule, and forms for each message that select the same text as its original rule.

    The merged rule has a form for each combination of the forms of the distinct rules.
    """
    rules = sorted({rule for rule, _forms in messages.values()})
    combinations = list(itertools.product(*(range(rule.form_count) for rule in rules)))
    expression = f"({rules[0].expression})" if rules else "0"
    for rule in rules[1:]:
        expression = f"({expression} * {rule.form_count} + ({rule.expression}))"
    merged = {
        key: [forms[indexes[rules.index(rule)]] for indexes in combinations]
        for key, (rule, forms) in messages.items()
    }
    return PluralRule(len(combinations), expression), merged
