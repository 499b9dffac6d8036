"""Recognises the words that mark content as teachers', in any case and with small typos."""

import difflib
import re
import unicodedata
from collections.abc import Set
from enum import Enum, auto
from functools import lru_cache


class Audience(Enum):
    """Who may read some content, from the least to the most restrictive."""

    STUDENTS = auto()
    TEACHERS = auto()
    AMBIGUOUS = auto()


def _parse_word_list(words: str) -> frozenset[str]:
    return frozenset(words.split())


TEACHER_WORDS = _parse_word_list(
    "teacher instructor tutor lecturer educator professor staff faculty ta grader "
    "教师 教師 老师 老師 教员 教員 教师用 教師用 教师专用 教師專用 仅限教师 僅限教師 "
    "lehrer lehrkraft enseignant professeur profesor profesores docente"
)
STUDENT_WORDS = _parse_word_list(
    "student learner pupil reader all everyone everybody public both 学生 學生 所有人"
)
SOLUTION_WORDS = _parse_word_list(
    "solution hint soln 解答 题解 題解 教师提示 教師提示 solución solução soluzione lösung corrigé"
)
# Authors also use these for self-checks that students are meant to open.
ANSWER_WORDS = _parse_word_list(
    "answer sol spoiler rubric teaching 答案 参考答案 參考答案 提示 解析"
)
_MARKER_WORDS = TEACHER_WORDS | SOLUTION_WORDS | ANSWER_WORDS
# Matched against words joined by spaces. Chinese has no word separators, so any substring counts.
_MARKER_PHRASE = re.compile(
    "|".join(sorted(word for word in _MARKER_WORDS if unicodedata.east_asian_width(word[0]) == "W"))
    + r"|[评評]分(?:标准|標準|细则|細則)|lösung"
    r"|\b(?:mark|marking|grading|scoring) ?(?:scheme|guide|guideline|criteria|key|note)s?\b"
)
_STUDENT_EXCLUSION = re.compile(
    r"\b(?:not?|non|never|don t|hide|hidden|withhold|withheld|keep|kept)"
    r"(?: (?:for|to|from|with|by|be|the|this|it|your|meant|intended|visible|shown?|shared?|given?"
    r"|seen|hand|out|distribute))* (?:student|learner|pupil)s?\b"
    r"|[不勿非]\w{0,4}[学學]生|[学學]生(?:[请請]?勿|不可[见見])"
)
_LABEL_PREFIXES = _parse_word_list(
    "a an the for to show see view reveal click here model sample worked full possible suggested "
    "note notes only begin start end exercise problem question 練習 练习 習題 习题"
)
_LABEL_SUFFIXES = _parse_word_list("s to for key note notes only guide start end exercise py")
_CLASS_MODIFIERS = _parse_word_list("inline end admonition details")
# Real words that are one or two edits away from a marker word.
_NOT_TYPOS = _parse_word_list("resolution dissolution absolution constructor instruction lecture")


def split_words(text: str) -> list[str]:
    """Return the case-folded words and numbers of `text`, splitting camelCase too.

    >>> split_words("Teachers_Only, ＨＩＮＴ2 teacherNote")
    ['teachers', 'only', 'hint', '2', 'teacher', 'note']
    """
    text = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", unicodedata.normalize("NFKC", text))
    return re.findall(r"[^\W\d_]+|\d+", text.casefold())


@lru_cache(maxsize=4096)
def is_in_vocabulary(word: str, vocabulary: Set[str]) -> bool:
    """Return whether `word` is in `vocabulary`, allowing a plural, and a typo in a long word.

    >>> words = "hints", "soluton", "evolution", "tint"
    >>> [is_in_vocabulary(word, SOLUTION_WORDS) for word in words]
    [True, True, False, False]
    """
    singular = word.removesuffix("s")
    if word in vocabulary or singular in vocabulary:
        return True
    candidates = [entry for entry in vocabulary if len(entry) > 5 and entry[0] == word[:1]]
    is_close = difflib.get_close_matches(singular, candidates, n=1, cutoff=0.83)
    return bool(is_close) and singular.removesuffix("s") not in _NOT_TYPOS


def has_marker_word(text: str) -> bool:
    """Return whether a word or phrase anywhere in `text` may mark teachers' content.

    >>> [has_marker_word(text) for text in ("Need a hint?", "参考答案与解析", "Evolution")]
    [True, True, False]
    """
    words = split_words(text)
    return (
        any(is_in_vocabulary(word, _MARKER_WORDS) for word in words)
        or bool(_MARKER_PHRASE.search(" ".join(words)))
        or _excludes_students(text)
    )


def _excludes_students(text: str) -> bool:
    return bool(_STUDENT_EXCLUSION.search(" ".join(split_words(text))))


def is_students_title(title: str) -> bool:
    """Return whether `title` keeps a tab or a code block, which cannot have the class "students".

    >>> [is_students_title(title) for title in ("Hint for students", "Not for students")]
    [True, False]
    """
    return "for students" in " ".join(split_words(title)) and not _excludes_students(title)


def is_teachers_label(title: str) -> bool:
    """Return whether `title` labels a hint or solution, rather than just containing such a word.

    >>> [is_teachers_label(title) for title in ("Show the answer", "Hint 2", "Solutions corrode")]
    [True, True, False]
    """
    for phrase in re.split(r"[:：(（—–]| - ", title):
        words = [word for word in split_words(phrase) if not word.isdigit()]
        while words and words[0] in _LABEL_PREFIXES:
            del words[0]
        if words and is_in_vocabulary(words[0], _MARKER_WORDS):
            following = words[1] if words[1:] else "s"
            if following in _LABEL_SUFFIXES or len(following) == 1 or has_marker_word(following):
                return True
    return False


def classify_block(classes: str, title: str = "") -> Audience:
    """Return the audience of an admonition or element with these `classes` and this `title`.

    >>> [classify_block(*block).name for block in
    ...  [("Solution", "x"), ("note", "Solution"), ("answer students", ""), ("note", "x")]]
    ['TEACHERS', 'AMBIGUOUS', 'STUDENTS', 'STUDENTS']
    """
    words = [word for word in split_words(classes) if word not in _CLASS_MODIFIERS]
    # Later words are usually a title without its quotation marks.
    if any(is_in_vocabulary(word, SOLUTION_WORDS | TEACHER_WORDS) for word in words[:2]):
        return Audience.TEACHERS
    if "students" in words and not _excludes_students(classes):
        return Audience.STUDENTS
    is_ambiguous = has_marker_word(classes) or has_marker_word(title)
    return Audience.AMBIGUOUS if is_ambiguous else Audience.STUDENTS


def is_teachers_class(name: str) -> bool:
    return name.isalpha() and is_in_vocabulary(name.casefold(), SOLUTION_WORDS | TEACHER_WORDS)


def classify_element(class_names: list[str], title: str) -> Audience:
    """Return the audience of an HTML element.

    A compound class name is AMBIGUOUS, because it may belong to an unrelated stylesheet.

    >>> [classify_element(names, "").name for names in (["wide", "Hint"], ["hint--top"], ["wide"])]
    ['TEACHERS', 'AMBIGUOUS', 'STUDENTS']
    """
    if any(map(is_teachers_class, class_names)):
        return Audience.TEACHERS
    is_ambiguous = any(map(has_marker_word, class_names)) or has_marker_word(title)
    return (
        Audience.AMBIGUOUS if is_ambiguous and "students" not in class_names else Audience.STUDENTS
    )
