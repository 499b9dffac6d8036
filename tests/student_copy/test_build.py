"""The `--student-copy` option of the `build` and `offline` commands."""

import base64
import re
import zipfile
import zlib

from tests.support.books import run_coursebook, write_book

FILES = {
    "docs/index.md": """
        # Lesson

        Shared words. [Guide](guide.md)

        ??? hint "Teacher's hint"

            ### SECRET1

        - In a list

            ??? solution

                SECRET2

        ```python mode="exercise" id="double"
        def double(n): ...
        # --- hint
        # SECRET3
        # --- solution
        def double(n):
            return 2 * n  # SECRET4
        # --- check
        assert double(2) == 4
        ```
        """,
    "docs/guide.md": """\
        ---
        audience: teachers
        ---
        # Guide

        SECRET5

        ```python mode="run"
        print("SECRET6")
        ```
        """,
}
ALL_SECRETS = {f"SECRET{number}".encode() for number in range(1, 7)}


def find_secrets(contents):
    content = b"".join(contents)
    for payload in re.findall(rb'data-coursebook="([^"]+)"', content):
        content += zlib.decompress(base64.b64decode(payload))
    assert b"Shared words" in content
    return set(re.findall(rb"SECRET\d", content))


def test_build_writes_both_sites_and_omits_solutions_from_student_copy(tmp_path):
    process = run_coursebook(
        write_book(tmp_path, FILES), "build", "--strict", "--student-copy", "class"
    )
    assert process.returncode == 0, process.stdout
    for directory, expected in (("site", ALL_SECRETS), ("class", set())):
        files = (path for path in (tmp_path / directory).rglob("*") if path.is_file())
        assert find_secrets(path.read_bytes() for path in files) == expected
    assert "data-exercise" in (tmp_path / "class/index.html").read_text("utf-8")


def test_offline_writes_both_zips_and_omits_solutions_from_student_copy(tmp_path):
    process = run_coursebook(write_book(tmp_path, FILES), "offline", "--student-copy", "class.zip")
    assert process.returncode == 0, process.stdout
    for name, expected in (("book.zip", ALL_SECRETS), ("class.zip", set())):
        with zipfile.ZipFile(tmp_path / name) as archive:
            assert find_secrets(map(archive.read, archive.namelist())) == expected


def test_build_rejects_student_copy_in_teachers_output_directory(tmp_path):
    process = run_coursebook(write_book(tmp_path, FILES), "build", "--student-copy", "site")
    assert process.returncode != 0
    assert "SECRET1" in (tmp_path / "site/index.html").read_text("utf-8")
