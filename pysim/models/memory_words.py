"""The keywords and patterns used to parse a MEMORY.md.

To recognise a new word, add it to a list. Text must be in Unicode's
NFKC form, where a full-width colon is a plain one.
"""

import re

# The lists are in Traditional Chinese, and match Simplified too.
_PAIRS = """
    決决 確确 認认 釐厘 問问 題题 統统 計计 學学 個个 資资 訊讯 興兴
    愛爱 際际 關关 係系 專专 項项 劃划 規规 則则 實实 戶户 與与 帶带
    標标 註注 測测 論论 斷断 經经 證证 據据 來来 處处 話话 時时 間间
    對对 狀状 態态 匯汇 導导 暫暂 無无 沒没 紀纪 記记 錄录 詳详
"""
SIMPLIFIED = {pair[0]: pair[1] for pair in _PAIRS.split()}


def build_alternation(*word_lists: str) -> str:
    """Return a regex that matches any listed word, longest first.

    >>> build_alternation("plan, plans", "計畫")
    '(?:plans|plan|[計计]畫)'
    """
    words = ", ".join(word_lists).split(", ")
    alternatives = "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
    both_scripts = (
        f"[{char}{SIMPLIFIED[char]}]" if char in SIMPLIFIED else char for char in alternatives
    )
    return f"(?:{''.join(both_scripts)})"


def _compile_pattern(text: str) -> re.Pattern[str]:
    """Compile `text`, ignoring case, whitespace and comments."""
    return re.compile(text, re.IGNORECASE | re.VERBOSE)


def _compile_words(*word_lists: str) -> re.Pattern[str]:
    return _compile_pattern(build_alternation(*word_lists))


# A heading belongs to the first of these that it mentions.
SECTIONS = {
    "questions": _compile_words(
        "question, questions, unresolved",
        "open items, open issues, open tasks",
        "未決, 待解決, 待確認, 待釐清, 待澄清, 問題",
    ),
    "demographics": _compile_words(
        "demographic, demographics",
        "personal information, personal details",
        "basic information, basic details",
        "人口, 人口統計, 人口統計學",
        "基本資料, 基本資訊, 基本信息, 個人資料, 個人資訊, 個人信息",
    ),
    "interests": _compile_words("interest, interests, hobbies, 興趣, 愛好"),
    "relationships": _compile_words("relationship, relationships, 關係, 人際關係"),
    "events": _compile_words(
        "event, events, project, projects, plan, plans",
        "事件, 專案, 項目, 計畫, 計劃",
    ),
    "instructions": _compile_words("instruction, instructions, rules, 指示, 指令, 規則"),
    "preferences": _compile_words("preference, preferences, 偏好, 喜好"),
    "facts": _compile_words("fact, facts, 事實"),
}
# Other words that a heading may contain.
_FILLER = build_alternation(
    "information, info, dated, section, standing, open, key, user, and, the",
    "資料, 資訊, 信息, 使用者, 用戶, 日期, 重要, 近期, 事項",
    "與, 和, 及, 的, 有, 附, 帶, 標, 註, 明, 第, 部, 分, 一, 二, 三, 四, 五",
)
HEADING_FILLER = _compile_pattern(rf"{_FILLER} | [\W\d_]  # or anything but a letter")

GUESSED = _compile_words(
    "guess, guessed, guesses, inferred, inference, inferences",
    "assumed, assumption, assumptions, speculative, speculation",
    "unconfirmed, unverified, not confirmed",
    "推測, 猜測, 推論, 推斷, 未確認, 未經確認, 未證實, 未經證實",
)
CONFIRMED = _compile_words("confirmed, verified, 確認, 已確認, 已證實")

# A label ends in a colon, as in "Evidence:" and "Date:".
_EVIDENCE = "evidence, source, sources, quote, 證據, 依據, 根據, 佐證, 來源, 出處, 原話"
_DATE = "date, dates, timestamp, 日期, 時間, 時間戳"
_DETAIL = build_alternation(_EVIDENCE, _DATE, "status, confidence, 狀態")
_CONVERSATION = build_alternation("conversation , 對話")
EVIDENCE_LABEL = _compile_pattern(f"{build_alternation(_EVIDENCE)} [ ]? :")
DATE_LABEL = _compile_pattern(f"{build_alternation(_DATE)} [ ]? :")
DETAIL_LABEL = _compile_pattern(rf"\(? {_CONVERSATION}? {_DETAIL} [ ]? :")

_MARKS = r"\W*+"  # any spaces and punctuation
_IMPORTED = build_alternation("imported from, 匯入自, 匯入來源, 導入自, 導入來源")
SOURCE_LINE = _compile_pattern(f"{_MARKS} {_IMPORTED} [ :]* (.*)")

# Phrases that mark a section or a field as empty.
_NONE = build_alternation("none, n/a, unknown, nothing, not available, not provided")
_SO_FAR = build_alternation("yet, known, found, available, so far")
_THERE_IS = build_alternation("there is , there are , there were ")
_THINGS = build_alternation(
    "information, entries, evidence, data, rules, instructions, interests",
    "preferences, relationships, events, plans, questions",
)
_ZH_SO_FAR = build_alternation("目前, 對話中")
_ZH_NONE = build_alternation(
    "無, 暫無, 尚無, 沒有",
    "未提供, 未提及, 未提到, 尚未提供, 尚未提及, 尚未提到",
)
_ZH_THINGS = build_alternation(
    "資料, 資訊, 信息, 紀錄, 記錄, 指示, 指令, 規則",
    "關係, 計畫, 計劃, 事件, 問題",
)
_ZH_UNKNOWN = build_alternation("未知, 不詳, 不明")
NOTHING = _compile_pattern(rf"""
    {_MARKS}
    (?:
        # "None stated so far"
        {_NONE} (?: [ ] (?: \w+ed | {_SO_FAR} ) )*
        # "There are no lasting rules in this chat"
      | {_THERE_IS}? no [ ] (?: [\w,/-]+ [ ] ){{0,5}} {_THINGS} \b [^.:]*+
        # "目前沒有相關資料"
      | {_ZH_SO_FAR}? {_ZH_NONE} (?: \w{{0,12}} {_ZH_THINGS} )?
      | {_ZH_UNKNOWN}
    )?
    (?: [ ]? \( [^():]* \) )?  # a remark in brackets
    {_MARKS}
""")

_YEAR = r"(?: 19\d\d | 20\d\d )"
_MONTH = r"(?: 1[0-2] | 0?[1-9] )"
_DAY = r"(?: 3[01] | [12]\d | 0?[1-9] )"
_DASH = "[-‐–/.]"
_MONTH_NAME = build_alternation("jan, feb, mar, apr, may, jun, jul, aug, sep, oct, nov, dec")
DATE = _compile_pattern(rf"""
    (?<!\d)
    (?:
        # 2026-03 or 2026-03-02, but not part of a longer number
        {_YEAR} {_DASH} {_MONTH} (?: {_DASH} {_DAY} )? (?! {_DASH}? \d )
        # 2026 年 3 月, or 民國 115 年 3 月
      | (?: {_YEAR} | 民國 [ ]? \d{{2,3}} ) [ ]? 年 [ ]? {_MONTH} [ ]? 月
        # 2/3/2026
      | {_DAY} [-/.] {_DAY} [-/.] {_YEAR}
        # Mar. 2026, or March 2nd, 2026
      | {_MONTH_NAME} [a-z]{{0,6}} \.? [ -]
        (?: {_DAY} (?: st|nd|rd|th )? ,? [ ] )? {_YEAR}
    )
""")

QUOTATION = re.compile(
    r"""
      「[^「」]*」 | 『[^『』]*』 | 《[^《》]*》 | 〈[^〈〉]*〉
    | «[^«»]*» | `[^`]*` | “[^“”]*” | ["“„] [^"“”„]* ["”“]
      # In single quotes, an apostrophe between letters ends nothing.
    | (?<![A-Za-z]) ['‘]
      (?: [^'‘’] | (?<=[A-Za-z]) ['’] (?=[A-Za-z]) )*
      ['’] (?![A-Za-z])
    """,
    re.VERBOSE,
)

_PERSON = build_alternation(
    "my, myself, me, we, us, our, ours, you, your, yours, yourself",
    "My, Myself, Me, We, Our, Ours, You, Your, Yours, Yourself",
)
_NOT_A_VERB = build_alternation("and, at, for, in, is, on, this, with")
PRONOUN = re.compile(
    rf"""
    (?<![A-Za-z-])
    (?:
        {_PERSON}
        # "a friend of mine", but not "a gold mine"
      | (?<= of[ ] | is[ ] ) mine
        # "I'm" and "I keep", but not "Calculus I and II"
      | I (?= ['’] | [ ] (?! {_NOT_A_VERB} \b ) [a-z] )
    )
    (?![A-Za-z-])
    | (?<![自忘]) 我 (?![國国])  # not 自我, 忘我 or 我國
    | (?<!迷) 你  # not 迷你
    | 妳 | 您 | 咱
    """,
    re.VERBOSE,
)
