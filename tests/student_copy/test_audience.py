"""Teachers' pages, and the files and modules that belong to teachers' content."""

from coursebook.cli.build import build_site
from tests.support.books import CONFIG, write_book
from tests.support.build_helpers import make_config, read_article, read_site_payload, write_wheel
from tests.support.student_copies import (
    TEACHERS_FRONT_MATTER,
    build_student_copy,
    find_canaries,
    get_student_diagnostics,
    read_published_text,
)

EDITIONS = make_config(editions=[{"folder": "en"}, {"folder": "fr"}, {"folder": "de"}])


def test_teachers_page_is_removed_for_every_spelling(tmp_path):
    teachers = [
        *("audience: Teachers", "audience: teacher", "Audience: TEACHERS", "audiance: techers"),
        *("audience: [teachers]", "audience:\n  - teachers\n  - TAs", '"audience": "instructors"'),
        *("audiences: teachers only # for now", "audience: 教師", "target_audience: all teachers"),
        *("audience: teachers\naudience: students", "extra:\n  audience: staff"),
        "{title: Key, audience: teachers, icon: x}",
    ]
    students = ["audience: students", "audience: [teachers, students]", "author: Teacher"]
    students += ["for: teachers\naudience: everyone", "# audience: teachers\ntitle: A"]
    files = {
        f"docs/{canary.lower()}{index}.md": f"---\n{entry}\n---\n# Title\n\n{canary}{index}"
        for canary, entries in (("SECRET", teachers), ("PUBLIC", students))
        for index, entry in enumerate(entries)
    }
    expected = {f"PUBLIC{index}" for index in range(len(students))}
    assert find_canaries(build_student_copy(tmp_path, files)) == expected


def test_ambiguous_audience_fails_only_student_copy(tmp_path):
    entries = ["audience: parents", "audience:", "audience: not students", "for: teachers"]
    entries += ["teachers_only: true", "tags: [instructors]"]
    files = {f"docs/{n}.md": f"---\ntitle: A\n{entry}\n---\n" for n, entry in enumerate(entries)}
    files["docs/late.md"] = "# Title\n---\naudience: teachers\n---\n"
    files["docs/toml.md"] = '+++\ntitle = "A"\naudience = "teachers"\n+++\n'
    assert get_student_diagnostics(tmp_path, files).keys() == {f"{path}:3" for path in files}
    build_site(tmp_path / "mkdocs.yml")


def test_teachers_page_publishes_only_leading_heading(tmp_path):
    front_matter = "title: SECRET1\ndescription: SECRET2\ntags: [SECRET3]\naudience: teachers"
    files = {
        "mkdocs.yml": CONFIG + "repo_url: https://github.com/a/b\nedit_uri: edit/main/docs/\n",
        "docs/index.md": "[Key](key.md)",
        "docs/key.md": f"---\n# SECRET4\n{front_matter}\n---\n```python\n# SECRET5\n```\n# SECRET6",
        "docs/plan.md": TEACHERS_FRONT_MATTER + "<!-- SECRET7 -->\nPUBLIC1\n===\n\nSECRET8",
    }
    files["mkdocs.yml"] = files["mkdocs.yml"].replace("}", ", features: [content.action.edit]}")
    site = build_student_copy(tmp_path, files)
    assert find_canaries(site) == {"PUBLIC1"}
    assert ">Key</h1>" in read_article(site, "key/index.html")
    assert "edit/main" not in read_published_text(site)


def test_meta_file_and_hook_set_audience(tmp_path):
    hook = """
        from mkdocs.plugins import event_priority

        @event_priority(50)
        def on_page_markdown(markdown, page, **_):
            if page.file.name == "hooked":
                page.meta.update(audience="Teachers", description="SECRET5")
        """
    files = {
        "mkdocs.yml": CONFIG + "hooks: [hook.py]",
        "hook.py": hook,
        "docs/hooked.md": "SECRET1",
        "docs/staff/.meta.yml": "Audience: teacher",
        "docs/staff/week/key.md": "SECRET2",
        "docs/staff/key.csv": "SECRET3",
        "docs/staff/handout.md": "---\naudience: students\n---\nPUBLIC1",
    }
    assert find_canaries(build_student_copy(tmp_path, files)) == {"PUBLIC1"}


def test_blog_post_is_filtered_in_excerpts(tmp_path):
    files = {
        "mkdocs.yml": CONFIG.replace("search,", "search, blog,"),
        "docs/blog/index.md": "# Blog",
        "docs/blog/posts/a.md": "---\ndate: 2026-01-01\n---\nPUBLIC1\n\n??? hint 1\n  SECRET1",
        "docs/blog/posts/b.md": "---\ndate: 2026-01-02\naudience: teacher\ndescription: SECRET2\n"
        "---\n# B\n\nSECRET3",
    }
    assert find_canaries(build_student_copy(tmp_path, files)) == {"PUBLIC1"}


def test_translated_and_fallback_pages_inherit_audience(tmp_path):
    files = {
        "mkdocs.yml": EDITIONS,
        "docs/en/index.md": "PUBLIC1\n\n??? solution 1.2\n  SECRET1 ![a](key.svg)",
        "docs/en/key.svg": "<svg>SECRET2</svg>",
        "docs/en/key.md": TEACHERS_FRONT_MATTER + "SECRET3",
        "docs/en/key.md~": "SECRET4",
        "docs/en/staff/.meta.yml": "audience: teachers",
        "docs/en/staff/plan.md": "SECRET5",
        "docs/fr/key.md": "SECRET6",
        "docs/fr/staff/plan.md": "SECRET7",
        "docs/de/index.md": "PUBLIC2",
    }
    assert find_canaries(build_student_copy(tmp_path, files)) == {"PUBLIC1", "PUBLIC2"}


def test_translation_fails_when_it_contradicts_original(tmp_path):
    files = {
        "mkdocs.yml": EDITIONS,
        "docs/en/index.md": "!!! note\n    a\n\n??? solution\n    b",
        "docs/de/index.md": "!!! note\n    a\n\n??? musterantwort\n    b",
        "docs/en/key.md": TEACHERS_FRONT_MATTER,
        "docs/fr/key.md": "---\naudience: students\n---\n",
    }
    assert get_student_diagnostics(tmp_path, files).keys() == {
        "docs/de/index.md:4",
        "docs/fr/key.md:2",
    }


def test_payload_omits_files_that_only_solution_uses(tmp_path):
    write_wheel(tmp_path / "wheels", "library", {"library.py": "ONE = 1"})
    files = {
        "mkdocs.yml": make_config(packages=["wheels/library-1.0-py3-none-any.whl"]),
        "answers.py": "from pysim.kit import DataFile\nSECRET1 = DataFile(__file__, 'key.txt')",
        "key.txt": "SECRET2",
        "given.py": "TWO = 2  # PUBLIC1",
        "checks.py": "FOUR = 4  # PUBLIC2",
        "docs/index.md": """
            ```python mode="exercise"
            from given import TWO
            def double(n) ...
            # --- solution
            from given import TWO
            import answers, library
            def double(n): return TWO * n
            # --- check
            from checks import FOUR
            assert double(2) == FOUR
            ```
            """,
    }
    site = build_student_copy(tmp_path, files)
    assert find_canaries(site) == {"PUBLIC1", "PUBLIC2"}
    assert list(read_site_payload(site)["dependencies"]["packages"]) == ["package library"]
    assert (
        "key.txt"
        in read_site_payload(build_site(tmp_path / "mkdocs.yml"))["dependencies"]["install"][
            "files"
        ]
    )


def test_attachment_is_removed_unless_student_page_uses_it(tmp_path):
    files = {
        "docs/index.md": """
            ![a](shared.svg) ![b](task/plot.svg)

            ??? solution
                ![a](shared.svg) ![b](key/plot.svg) [c](<the key.txt>) [d][key]

            [key]: key%202.txt
            """,
        "docs/guide.md": TEACHERS_FRONT_MATTER + '<img src="../marked.svg">',
        "docs/shared.svg": "PUBLIC1",
        "docs/task/plot.svg": "PUBLIC2",
        "docs/unlinked.txt": "PUBLIC3",
        "docs/key/plot.svg": "SECRET1",
        "docs/the key.txt": "SECRET2",
        "docs/key 2.txt": "SECRET3",
        "docs/marked.svg": "SECRET4",
    }
    assert find_canaries(build_student_copy(tmp_path, files)) == {"PUBLIC1", "PUBLIC2", "PUBLIC3"}


def test_build_omits_editor_backups(tmp_path):
    backups = ["key.md~", "#key.md#", "key.md.bak", "key.bak", "key.md.orig", "key.md.rej"]
    backups += [".key.md.swp", "key.md.swp", "key.md.~1~", "key.md.save.1", "key.md.tmp"]
    backups += ["key.md___jb_old___", "key.md.2026-01-05_120000.bak", "KEY.MD.OLD", "~$key.docx"]
    files = {f"docs/{name}": f"SECRET{index}" for index, name in enumerate(backups)}
    files |= {"docs/key.md": "PUBLIC1", "docs/database.bak": "PUBLIC2", "docs/a.md.png": "PUBLIC3"}
    site = build_site(write_book(tmp_path, files) / "mkdocs.yml")
    assert find_canaries(site) == {"PUBLIC1", "PUBLIC2", "PUBLIC3"}


def test_macros_and_snippets_are_filtered(tmp_path):
    files = {
        "mkdocs.yml": CONFIG.replace("search,", "search, macros,")
        + 'markdown_extensions: [pymdownx.snippets]\nextra: {lines: "a\\n\\nSECRET1",'
        + ' block: "??? Hint 1.2\\n  SECRET2"}',
        "docs/index.md": '??? solution\n    {{ lines }}\n\n{{ block }}\n\n--8<-- "part.md"',
        "part.md": 'PUBLIC1\n\n??? solution 2.1\n  --8<-- "key.md"',
        "key.md": "SECRET3",
    }
    assert find_canaries(build_student_copy(tmp_path, files)) == {"PUBLIC1"}
