"""Requirements of GitHub Actions, hosts and proxies on the published files."""

import re
import subprocess
import sys

import pytest
import yaml

from coursebook.assets import load_asset_manifest
from tests.support.course import ROOT

STARTER = ROOT / "build_tools/coursebook/cli/starter/dot-github/workflows/pages.yml.in"
# GitHub's runners no longer have Node 20, which the earlier versions were written for.
FIRST_FOR_NODE_24 = {
    "checkout": 5,
    "setup-python": 6,
    "configure-pages": 6,
    "upload-pages-artifact": 5,
    "deploy-pages": 5,
}


def test_workflows_use_supported_action_versions():
    for workflow in (STARTER, *ROOT.glob(".github/workflows/*")):
        actions = re.findall(r"uses: actions/(\S+)@v(\d+)", workflow.read_text("utf-8"))
        assert actions
        assert [name for name, version in actions if int(version) < FIRST_FOR_NODE_24[name]] == []


@pytest.mark.parametrize(("test", "passes"), [("", True), ("def test_it(): assert 0", False)])
def test_starter_workflow_fails_only_on_failing_test(tmp_path, test, passes):
    (tmp_path / "test_book.py").write_text(test)
    steps = yaml.safe_load(STARTER.read_text("utf-8"))["jobs"]["check"]["steps"]
    (command,) = (step["run"] for step in steps if "pytest" in step.get("run", ""))
    define = f'pytest() {{ "{sys.executable}" -m pytest; }}; '
    result = subprocess.run(["bash", "-ec", define + command], cwd=tmp_path, capture_output=True)
    assert (result.returncode == 0) == passes


def test_assets_use_only_common_web_suffixes():
    suffixes = {file.suffix for file in load_asset_manifest().assets.iterdir()}
    assert suffixes == {".css", ".js", ".txt", ".woff2"}
