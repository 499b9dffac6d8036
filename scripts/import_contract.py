"""A contract for import-linter, whose own kinds can forbid a list of packages but not allow one."""

import sys
from typing import Any

from importlinter import Contract, ContractCheck, fields, output


class Only(Contract):  # type: ignore[misc]
    """Each source imports only from itself, the standard library and the allowed modules."""

    source_modules = fields.ListField(fields.StringField())
    allowed_modules = fields.ListField(fields.StringField(), default=[])

    def check(self, graph: Any, verbose: bool) -> ContractCheck:
        violations = []
        for source in self.source_modules:
            allowed = {source, *self.allowed_modules, *sys.stdlib_module_names}
            prefixes = tuple(f"{name}." for name in allowed)
            violations += [
                f"{module} imports {imported}"
                for module in {source, *graph.find_descendants(source)}
                for imported in graph.find_modules_directly_imported_by(module)
                if not f"{imported}.".startswith(prefixes)
                and not source.startswith(f"{imported}.")  # the package that it is in
            ]
        return ContractCheck(kept=not violations, metadata={"violations": sorted(violations)})

    def render_broken_contract(self, check: ContractCheck) -> None:
        for violation in check.metadata["violations"]:
            output.print_error(violation)
