"""Downloads and builds wheels with pip, which has the author's index, proxy and certificates."""

import re
import subprocess
import sys
from pathlib import Path

# The Python version and platform tags of the pinned Pyodide. Wheels built before the tag was
# standardised use the second one.
BROWSER_PYTHON = "3.14"
_BROWSER_PLATFORM_OPTIONS = [
    *("--python-version", BROWSER_PYTHON, "--implementation", "cp"),
    *("--platform", "pyemscripten_2026_0_wasm32", "--platform", "pyodide_2026_0_wasm32"),
]


class PackageError(Exception):
    def __init__(self, message: str, hint: str) -> None:
        self.message, self.hint = message, hint


def run_command(command: list[str | Path], message: str, hint: str) -> None:
    """Run `command`. On failure, raise PackageError with `message` and the last error line."""
    result = subprocess.run(
        command,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if result.returncode:
        error_lines = (
            re.findall(r"(?im)^\s*(?:error:|×) (.*)", result.stderr) or result.stderr.splitlines()
        )
        raise PackageError(f"{message}: {''.join(error_lines[-1:]).strip()}", hint)


def _run_pip(command: str, arguments: list[str | Path], message: str, hint: str) -> None:
    options = ["--disable-pip-version-check", "--retries=2"]
    run_command([sys.executable, "-P", "-m", "pip", command, *options, *arguments], message, hint)


def build_wheel(project: Path, output_directory: Path) -> Path:
    message, hint = f"{project.name} could not be built", "run pip wheel on it, to see why"
    _run_pip("wheel", ["--no-deps", "--wheel-dir", output_directory, project], message, hint)
    return next(output_directory.glob("*.whl"))


def download_for_browser(requirements: list[str | Path], output_directory: Path) -> list[Path]:
    """Return the browser-compatible wheels of `requirements` and all their dependencies."""
    hint = (
        "check the name and the network; a package needs a pure-Python wheel, "
        f"or a wasm wheel for Python {BROWSER_PYTHON}"
    )
    options: list[str | Path] = [
        "--only-binary=:all:",
        *_BROWSER_PLATFORM_OPTIONS,
        "--dest",
        output_directory,
    ]
    _run_pip("download", [*options, "--", *requirements], "no wheel for the browser", hint)
    return sorted(output_directory.glob("*.whl"))


def download_for_build(
    name: str, version: str, output_directory: Path, local_wheel_directory: Path | None
) -> Path:
    """Return the native wheel of a compiled package, which the build needs to render figures."""
    # A private wheel's name may belong to another project on the index, so bypass the index.
    index_options: list[str | Path] = (
        ["--no-index", "--find-links", local_wheel_directory] if local_wheel_directory else []
    )
    python = "Python {}.{}".format(*sys.version_info)
    message = f"the build runs {name} too, and has no wheel of it for this computer's {python}"
    alternative = (
        "put such a wheel beside it" if local_wheel_directory else "choose a version that has one"
    )
    hint = f"pip install {name}=={version}, or {alternative}"
    options: list[str | Path] = [
        "--only-binary=:all:",
        "--no-deps",
        "--dest",
        output_directory,
        *index_options,
    ]
    _run_pip("download", [*options, f"{name}=={version}"], message, hint)
    return next(output_directory.glob("*.whl"))
