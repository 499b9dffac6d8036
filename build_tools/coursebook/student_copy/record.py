"""The record of what a student build removed and retained, which the leak check reads."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from coursebook.core.teachers_excerpt import Excerpt


@dataclass
class ContentRecord:
    """The content of a student copy, by audience. The builds of all editions share one record."""

    removed: list[Excerpt] = field(default_factory=list)
    # The students' part of each page as saved, by path.
    page_sources: dict[str, str] = field(default_factory=dict)
    # The same after snippets and macros. An include can copy a teachers' page into this text,
    # so it is no evidence that a page's text is public.
    expanded_sources: list[tuple[str, str]] = field(default_factory=list)
    # Code, data and output of the blocks that students get.
    block_texts: list[str] = field(default_factory=list)
    # Paths of the files that each kind of content includes.
    included_by_teachers: set[str] = field(default_factory=set)
    included_by_students: set[str] = field(default_factory=set)
    # Paths of the pages in which removed text appears, by the path of the file that has the text.
    including_pages: dict[str, set[str]] = field(default_factory=dict)
    # Paths of the pages that `nav` lists, or whose `audience` names students.
    declared_public: set[str] = field(default_factory=set)

    def select_public_texts(self, sources: Iterable[tuple[str, str]]) -> list[str]:
        """Return the texts of `sources`, (path, text) pairs, that are meant for students.

        A file in docs/ that only teachers' content includes is built as a page unintentionally.
        """
        unintended = self.included_by_teachers - self.included_by_students - self.declared_public
        return [text for path, text in sources if path not in unintended]
