"""Errors and cache invalidation for `packages:`. See also tests/browser/test_packages.py."""

import pytest

from tests.support.build_helpers import (
    build_strictly,
    collect_diagnostics,
    make_widget_block,
    make_widget_module,
    read_article,
    read_site_payload,
    write_wheel,
)

CONFIG_PREFIX = "site_name: a\ntheme: material\nplugins:\n  - coursebook:\n      packages:\n"


@pytest.fixture(autouse=True)
def disabled_index(monkeypatch):
    monkeypatch.setenv("PIP_NO_INDEX", "1")


def make_packages_config(*entries):
    return CONFIG_PREFIX + "".join(f"        - {entry}\n" for entry in entries)


@pytest.mark.parametrize(
    ("tag", "expected_message"),
    [
        ("cp311-cp311-win_amd64", "not a supported wheel"),
        ("cp314-cp314-pyemscripten_2026_0_wasm32", "has no wheel of it for this computer"),
    ],
)
def test_unusable_wheel_is_reported_at_config_line(tmp_path, tag, expected_message):
    wheels = write_wheel(tmp_path, "good", {}), write_wheel(tmp_path, "own_sums", {}, tag=tag)
    files = {
        "mkdocs.yml": make_packages_config(*(wheel.name for wheel in wheels)),
        "docs/index.md": "",
    }
    assert expected_message in collect_diagnostics(tmp_path, files)["mkdocs.yml:7"]


def test_changed_wheel_replaces_cached_archive(tmp_path):
    for value in ("first", "second"):
        wheel = write_wheel(tmp_path, "words", {"words.py": f"WORD = '{value}'"})
        files = {
            "mkdocs.yml": make_packages_config(wheel.name),
            "mine.py": make_widget_module("mine", "words.WORD", "import words"),
            "docs/index.md": make_widget_block("mine"),
        }
        assert f">{value}<" in read_article(build_strictly(tmp_path, files))
    assert len(list(tmp_path.glob(".cache/coursebook/packages/words-*"))) == 1


def test_zoneinfo_import_requires_and_includes_tzdata(tmp_path):
    files = {
        "mine.py": make_widget_module("mine", "n", "import zoneinfo"),
        "docs/index.md": make_widget_block("mine"),
    }
    assert "zoneinfo needs it" in collect_diagnostics(tmp_path, files)["mine.py:2"]
    wheel = write_wheel(tmp_path, "tzdata", {"tzdata/__init__.py": ""})
    site = build_strictly(tmp_path, files | {"mkdocs.yml": make_packages_config(wheel.name)})
    assert list(read_site_payload(site)["dependencies"]["packages"]) == ["package tzdata"]
