"""Generates the licence notices that every built site includes."""

import json

from coursebook.bundler.toolchain import Toolchain

# These run at build time; none of their code reaches a reader.
BUILD_TOOLS = {"binaryen", "esbuild", "terser"}


def build_notices(toolchain: Toolchain) -> str:
    """Return NOTICE.md, followed by the licence of each npm package whose code is bundled."""
    packages = json.loads(toolchain.lock_file.read_text("utf-8"))["packages"]
    sections = [(toolchain.root / "NOTICE.md").read_text("utf-8")]
    pending, seen = sorted(set(packages[""]["dependencies"]) - BUILD_TOOLS), set()
    while pending:
        name = pending.pop(0)
        if name in seen:
            continue
        seen.add(name)
        package = packages[f"node_modules/{name}"]
        if name not in ("pyodide", "katex"):  # only their CLIs use their dependencies
            pending += package.get("dependencies", {})
        sections.append(f"## {name} {package['version']} ({package['license']})\n")
        licences = sorted((toolchain.node_modules / name).glob("[Ll][Ii][Cc][Ee][Nn]*"))
        sections += [licence.read_text("utf-8") for licence in licences]
    return "\n".join(sections)
