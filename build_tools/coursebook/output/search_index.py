"""Builds the search index from the text that Material's search plugin collects.

Material's search tokenizes by words, which fails for Chinese, needs a server, and downloads its
index on every first visit. The built-in search matches substrings and loads its index on demand.
"""

import html
import json
import re
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from coursebook.assets import load_asset_manifest

_FRAME = re.compile(r"<cb-frame.*?</cb-frame>", re.DOTALL)
_BLOCK_TAG = re.compile(r"</?(?:p|li|ol|ul|pre)\b[^>]*>")


def _extract_text(markup: str) -> str:
    text = html.unescape(re.sub(r"<[^>]*>", "", _BLOCK_TAG.sub(" ", markup)))
    return " ".join(text.replace("\u200b", "").split())  # jieba's word breaks, if it is installed


def _extract_bold_terms(output_directory: Path, url: str) -> str:
    """Return the bold text of the page at `url`. It marks definitions, which rank higher."""
    page = output_directory / unquote(url)
    page = page / "index.html" if page.is_dir() else page
    prose = _FRAME.sub("", page.read_text("utf-8")) if page.is_file() else ""
    return " | ".join(map(_extract_text, re.findall(r"<strong\b[^>]*>(.{1,80}?)</strong>", prose)))


def _build_chinese_tables(text: str) -> dict[str, Any]:
    """Return the tables that map queries in another Chinese script or region onto `text`."""
    if not re.search("[\u4e00-\u9fff]", text):
        return {"characters": {}, "terms": {}}
    tables = json.loads((load_asset_manifest().directory / "han.json").read_bytes())
    simplify = str.maketrans(tables["characters"])
    simplified = text.translate(simplify)
    used_characters = set(simplified)
    terms: dict[str, str] = {}
    for pair in tables["terms"]:
        first, second = (word.translate(simplify) for word in pair)
        for query_term, book_term in ((first, second), (second, first)):
            # The set test rejects most terms without a scan of the whole text.
            is_used = used_characters.issuperset(book_term) and book_term in simplified
            if is_used and query_term != book_term:
                terms.setdefault(query_term, book_term)
    used_characters.update(*terms)
    characters = {
        key: replacement
        for key, replacement in tables["characters"].items()
        if replacement in used_characters
    }
    return {"characters": characters, "terms": terms}


def write_search_index(output_directory: Path) -> None:
    """Replace search/search_index.json with search/index.js, which file:// can load too."""
    material_index = output_directory / "search" / "search_index.json"
    if not material_index.is_file():
        return
    pages: dict[str, dict[str, Any]] = {}
    for entry in json.loads(material_index.read_bytes())["docs"]:
        url, _, anchor = entry["location"].partition("#")
        page = pages.setdefault(url, {"url": url, "boost": entry.get("boost", 1), "sections": []})
        text = " ".join([_extract_text(entry["text"]), *entry.get("tags", [])])
        title, sections = _extract_text(entry["title"]), page["sections"]
        if sections == [["", title, ""]]:  # markup before the first heading makes it count twice
            sections[0][2] = text
        else:
            sections.append([anchor, title, text])
    for url, page in pages.items():
        page["bold"] = _extract_bold_terms(output_directory, url)
    index: dict[str, Any] = {"pages": list(pages.values())}
    index |= _build_chinese_tables(json.dumps(index, ensure_ascii=False))
    literal = json.dumps(index, ensure_ascii=False, separators=(",", ":"))
    # The byte order mark makes a browser decode UTF-8, whatever the Content-Type header says.
    script = f"\ufeffdocument.currentScript.index={literal}"
    material_index.with_name("index.js").write_bytes(script.encode())
    material_index.unlink()
