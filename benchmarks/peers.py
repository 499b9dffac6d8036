"""Other tools that run Python in a static page, configured as their documentation recommends.

Each builder returns a site whose page marks "python-ready" at its first Python result.
"""

import json
import shutil
import subprocess
from functools import cache
from pathlib import Path
from urllib.parse import urlencode

from benchmarks.browser_session import ROOT, WORK_DIRECTORY
from benchmarks.peer_packages import add_pyodide, create_virtual_environment, install_npm_package

PYSCRIPT, MARIMO, JUPYTERLITE = "0.7.31", "0.25.2", "0.9.0"
# The result appears nowhere in the page's source, so only Python can put it on the page.
_CODE, _RESULT = "'result ' + str(6 * 7)", r"/result\s42/"
JUPYTERLITE_PAGE = "repl/index.html?" + urlencode({"kernel": "python", "code": _CODE})

_PYODIDE_PAGE = """<!doctype html><link rel="icon" href="data:,"><script>
new Worker("worker.mjs", {type: "module"}).onmessage = () => performance.mark("python-ready");
</script>"""
_PYODIDE_WORKER = """import { loadPyodide } from "./pyodide/pyodide.mjs";
postMessage((await loadPyodide()).runPython("1 + 1"));"""
_PYSCRIPT_PAGE = f"""<!doctype html><head><link rel="icon" href="data:,">
<link rel="stylesheet" href="pyscript/core.css">
<script type="module" src="pyscript/core.js"></script></head>
<body><script type="py" config='{{"interpreter": "/pyodide/pyodide.mjs"}}'>
from pyscript import display
display({_CODE})
</script></body>"""
_NOTEBOOK = f"""import marimo
app = marimo.App()

@app.cell
def _():
    {_CODE}
    return
"""
_MARK_AT_RESULT = f"""<script>new MutationObserver((_, observer) => {{
  if (!{_RESULT}.test(document.body?.textContent)) return;
  performance.mark("python-ready");
  observer.disconnect();
}}).observe(document, {{childList: true, subtree: true, characterData: true}});</script></head>"""


def _replace_in_file(page: Path, old: str, new: str) -> None:
    html = page.read_text("utf-8")
    if old not in html:
        raise ValueError(f"{page} has no {old}")
    page.write_text(html.replace(old, new, 1), "utf-8")


def _create_empty_directory(name: str) -> Path:
    directory = WORK_DIRECTORY / name
    shutil.rmtree(directory, ignore_errors=True)
    directory.mkdir(parents=True)
    return directory


@cache
def build_plain_pyodide_site() -> Path:
    """Build a minimal page that runs the pinned Pyodide, unmodified, in a worker."""
    site = WORK_DIRECTORY / "stock"
    shutil.copytree(ROOT / "node_modules" / "pyodide", site / "pyodide", dirs_exist_ok=True)
    (site / "index.html").write_text(_PYODIDE_PAGE)
    (site / "worker.mjs").write_text(_PYODIDE_WORKER)
    return site


@cache
def build_pyscript_site() -> Path:
    """Follow PyScript's guide "Running offline", with the pinned Pyodide."""
    site = _create_empty_directory("pyscript")
    shutil.copytree(install_npm_package("@pyscript/core", PYSCRIPT) / "dist", site / "pyscript")
    shutil.copytree(ROOT / "node_modules" / "pyodide", site / "pyodide")
    (site / "index.html").write_text(_PYSCRIPT_PAGE.replace("</head>", _MARK_AT_RESULT))
    return site


@cache
def build_marimo_site() -> Path:
    """Run `marimo export html-wasm`, and reproduce the layout of `--offline`, which needs a CDN.

    marimo's lock file is in no registry. The substitute has only the packages that marimo requests
    by name or needs to start, which can only favour marimo.
    """
    project_directory = _create_empty_directory("marimo")
    site = project_directory / "site"
    (project_directory / "notebook.py").write_text(_NOTEBOOK)
    export = [
        "-m",
        "marimo",
        "-q",
        "export",
        "html-wasm",
        "notebook.py",
        "--no-sandbox",
        "-o",
        "site",
    ]
    subprocess.run(
        [create_virtual_environment(f"marimo=={MARIMO}"), *export],
        cwd=project_directory,
        check=True,
    )
    dependencies = ["pyyaml", "pygments", "docutils"]
    packages = [*dependencies, "micropip", "narwhals", "packaging", "jedi", "pyodide-http"]
    extra_versions = {
        "marimo-base": MARIMO,
        "markdown": "3.10",
        "msgspec": "0.23.0",
        "pymdown-extensions": "10.21.2",
    }
    add_pyodide(
        site / "pyodide", "314.0.0", packages, extra_versions, {"marimo-base": dependencies}
    )
    local_attributes = 'data-pyodide-index-url="./pyodide/"'
    local_attributes += ' data-pyodide-lockfile-url="./pyodide/pyodide-lock.json"'
    _replace_in_file(site / "index.html", "<marimo-wasm ", f"<marimo-wasm {local_attributes} ")
    _replace_in_file(site / "index.html", "</head>", _MARK_AT_RESULT)
    return site


@cache
def build_jupyterlite_site() -> Path:
    """Build JupyterLite's smallest app, the REPL, following its guide for offline archives."""
    project_directory = _create_empty_directory("jupyterlite")
    add_pyodide(
        project_directory / "static" / "pyodide",
        "314.0.8",
        ["micropip", "ipython", "jedi"],
        {"comm": "0.2.3"},
        {},
    )
    (project_directory / "jupyter_lite_config.json").write_text(
        json.dumps({"LiteBuildConfig": {"apps": ["repl"]}})
    )
    pins = [f"jupyterlite-{part}=={JUPYTERLITE}" for part in ("core", "pyodide-kernel")]
    build = ["-Wignore", "-m", "jupyterlite_core", "build", "--output-dir", "site"]
    subprocess.run(
        [create_virtual_environment(*pins), *build],
        cwd=project_directory,
        check=True,
        stdout=subprocess.DEVNULL,
    )
    _replace_in_file(project_directory / "site" / "repl" / "index.html", "</head>", _MARK_AT_RESULT)
    return project_directory / "site"
