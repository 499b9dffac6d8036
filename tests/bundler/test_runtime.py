"""The stripped engine and the deferred parts must produce the same results as CPython."""

from coursebook.assets import load_asset_manifest
from pysim.kit import Figure
from tests.support.course import CATALOGS
from tests.support.in_pyodide import run_requests_in_pyodide

CODEC_WIDGET = """
from binascii import crc32
from pysim.kit import widget

CODECS = "big5 cp950 big5hkscs gb2312 gbk gb18030 euc_kr cp949 cp932 euc_jp euc_jis_2004"

@widget("Codecs")
def checksums():
    text = "".join(map(chr, [*range(0xD800), *range(0xE000, 0x30000)]))
    for codec in CODECS.split():
        encoded = text.encode(codec, "ignore")
        decoded = encoded.decode(codec, "replace")
        yield f"{codec} {crc32(encoded)} {crc32(decoded.encode())} "
"""


def render_in_pyodide(source, attribute, temporary_directory, with_full_stdlib):
    install = {"op": "install", "files": {"probe.py": source}, "binaries": {}}
    install |= {"language": "en", "catalog": CATALOGS.get_catalog("en").compiled}
    figure = {"module": "probe", "attribute": attribute, "id": "f", "start": {}, "shown": None}
    render = {"op": "render", "figure": figure, "state": {}}
    requests = [request | {"language": "en"} for request in (install, render)]
    return run_requests_in_pyodide(
        requests, temporary_directory, with_full_stdlib=with_full_stdlib
    )[1]


def test_deferred_codec_tables_map_every_character_like_cpython(tmp_path):
    module = {}
    exec(CODEC_WIDGET, module)
    expected = Figure(module["checksums"], "f").render({}).markup
    assert render_in_pyodide(CODEC_WIDGET, "checksums", tmp_path, True) == {
        "status": "ok",
        "html": expected,
    }


def test_cjk_codecs_require_full_stdlib(tmp_path):
    assert render_in_pyodide(CODEC_WIDGET, "checksums", tmp_path, False)["needs_stdlib"]


def test_core_modules_import_without_full_stdlib(tmp_path):
    source = f"""
from pysim.kit import widget
imported = [__import__(name) for name in {sorted(load_asset_manifest().core_modules)}]
@widget("Count")
def count():
    return len(imported)
"""
    html = f"<div data-output>{len(load_asset_manifest().core_modules)}</div>"
    assert render_in_pyodide(source, "count", tmp_path, False) == {"status": "ok", "html": html}


def test_core_modules_work_without_deferred_code(tmp_path):
    source = """
import ast, base64, binascii, copy, csv, dataclasses, gc, inspect, json, math, random, re, struct
import time, unicodedata
from pysim.kit import widget

@dataclasses.dataclass(frozen=True, order=True)
class Point:
    x: int

@widget("Exercise")
def exercise():
    gc.collect()
    return repr([
        random.Random("text").getrandbits(99), binascii.crc32(b"a"), base64.b85encode(b"a"),
        list(csv.reader(['1,"a b"'])), json.loads('[1e3, "é"]'), struct.pack("<fq", 1.5, 2**40),
        math.comb(99, 40), round(math.gamma(4.5), 9), unicodedata.name("貓"), "ß".casefold(),
        re.sub(r"(?i)(é+)", "-", "cafÉ"), copy.deepcopy(Point(1)) < Point(2), 7**999 % 1000,
        ast.literal_eval("{1: 2j}"), str(inspect.signature(Point)), time.gmtime(0)[:3],
    ])
"""
    module = {"__name__": __name__}
    exec(source, module)
    expected = Figure(module["exercise"], "f").render({}).markup
    assert render_in_pyodide(source, "exercise", tmp_path, False) == {
        "status": "ok",
        "html": expected,
    }
