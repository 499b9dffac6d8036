"""Special files in the offline cache: audio, and assets whose extension a new build changes."""

import io
import wave

from coursebook.output.head_tags import get_file_version
from tests.support.books import SQUARE, build_book
from tests.support.fault_injection import assert_square_works, go_offline
from tests.support.static_host import StaticHost

SEEK_AUDIO = """const [audio, done] = [new Audio("talk.wav"), arguments[0]];
audio.onloadedmetadata = () => (audio.currentTime = 7);
audio.onseeked = audio.onerror = () => done(audio.currentTime);"""


def create_silent_wav(seconds):
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 1, 8000, 0, "NONE", ""))
        writer.writeframes(bytes(8000 * seconds))
    return file.getvalue()


def test_audio_is_seekable_online_and_offline(page_driver, tmp_path):
    audio = create_silent_wav(10)

    def send_range(handler, _path):
        if range_header := handler.headers["Range"]:
            start = int(range_header.removeprefix("bytes=").partition("-")[0])
            content_range = f"bytes {start}-{len(audio) - 1}/{len(audio)}"
            handler.send_reply(audio[start:], "audio/wav", 206, Content_Range=content_range)
        return range_header

    with StaticHost(
        build_book(tmp_path, {"docs/index.md": "# Talk", "docs/talk.wav": audio})
    ) as host:
        host.intercept = send_range
        page_driver.open_page(host.url + "#save-offline")
        page_driver.wait_for_element('.cb-banner[data-state="ready"]')
        # Make the range request reach the host. Unlike a real host, StaticHost gzips audio.
        page_driver.driver.execute_cdp_cmd("Network.clearBrowserCache", {})
        assert page_driver.driver.execute_async_script(SEEK_AUDIO) == 7
        go_offline(page_driver, host)
        page_driver.open_page(host.url)
        assert page_driver.driver.execute_async_script(SEEK_AUDIO) == 7


def test_visited_page_works_offline_after_archive_extension_changes(page_driver, tmp_path):
    old_site, new_site = (build_book(tmp_path / name, {"docs/index.md": SQUARE}) for name in "ab")
    for file in old_site.rglob("*.bin.woff2"):
        file.rename(file.with_suffix(""))
    (script,) = old_site.glob("assets/coursebook/page.*")
    code = script.read_bytes()
    replacements = {".bin.woff2": ".bin", script.name: "page.0123456789.js"}
    replacements[get_file_version("", code)] = get_file_version(
        "", code.replace(b".bin.woff2", b".bin")
    )
    replacements[get_file_version("index.html", (old_site / "index.html").read_bytes())] = "0" * 16
    script = script.rename(script.with_name(replacements[script.name]))
    for file in (script, old_site / "index.html", old_site / "coursebook-worker.js"):
        for old, new in replacements.items():
            file.write_bytes(file.read_bytes().replace(old.encode(), new.encode()))

    def get_cache_keys():
        return page_driver.driver.execute_async_script(
            """const keys = await (await caches.open(`coursebook ${location}`)).keys();
            arguments[0](keys.map((key) => key.url).join())"""
        )

    expected_files = ("index.html", "engine.", "core.", "page.", "unpack-worker.")
    with StaticHost(old_site) as host:
        page_driver.open_page(host.url)
        page_driver.wait_until(lambda: all(name in get_cache_keys() for name in expected_files))
        page_driver.click("h1")
        host.directory = new_site
        page_driver.execute_script(
            "navigator.serviceWorker.ready.then((worker) => worker.update())"
        )
        page_driver.wait_until(lambda: ".bin&" not in get_cache_keys())
        assert get_cache_keys().count(".bin.woff2&") == 2
        go_offline(page_driver, host)
        page_driver.open_page(host.url)
        assert_square_works(page_driver)
