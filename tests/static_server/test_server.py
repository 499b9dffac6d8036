"""The classroom server: as `coursebook serve --lan`, and as the script in the zip."""

import gzip
import http.client
import re
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import psutil
import pytest
import zxingcpp
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from coursebook.cli.main import run_serve_command
from coursebook.static_server.handler import BookServer
from coursebook.static_server.main import ServerStartError, create_server, format_announcement
from tests.support import two_edition_book
from tests.support.books import write_book

HASHED_SCRIPT_PATH = "site/assets/coursebook/page.0123456789.js"


def send_get_request(port, path, **headers):
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        connection.request(
            "GET", path, headers={name.replace("_", "-"): value for name, value in headers.items()}
        )
        response = connection.getresponse()
        return response.status, response.headers, response.read()


@pytest.fixture(scope="module")
def port(tmp_path_factory):
    files = {
        "site/index.html": "home",
        "site/第 1 章/index.html": "one",
        "site/images/film.mp4": "0123456789",
        "site/.git/config": "private",
        "site/start-classroom.py": "private",
        HASHED_SCRIPT_PATH: "let a;" * 1000,
        "marks.csv": "private",
    }
    book = write_book(tmp_path_factory.mktemp("class"), files)
    (book / "site" / "link.csv").symlink_to(book / "marks.csv")
    with BookServer(book / "site", "127.0.0.1", 0) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server.server_address[1]
        server.shutdown()


@pytest.mark.parametrize(
    "path",
    [
        *("/../marks.csv", "/%2e%2e/marks.csv", "/..%5cmarks.csv", "/link.csv", "/.git/config"),
        *("/images/", "/start-classroom.py", "/%00", "/" + "a" * 5000),
    ],
    ids=lambda path: path[:20],
)
def test_server_returns_404_for_private_or_invalid_path(port, path):
    status, _, body = send_get_request(port, path)
    assert status == 404 and b"private" not in body and b"film" not in body


def test_hashed_script_is_gzipped_and_immutable_with_javascript_type(port):
    status, headers, body = send_get_request(
        port, HASHED_SCRIPT_PATH.removeprefix("site"), Accept_Encoding="gzip"
    )
    assert (status, gzip.decompress(body)) == (200, b"let a;" * 1000)
    assert headers["Content-Type"] == "text/javascript; charset=utf-8"
    assert "immutable" in headers["Cache-Control"]
    assert send_get_request(port, "/")[1]["Cache-Control"] == "no-cache"


def test_directory_url_redirects_to_trailing_slash(port):
    directory_url = "/%E7%AC%AC%201%20%E7%AB%A0"
    assert send_get_request(port, directory_url)[1]["Location"] == directory_url + "/"
    assert send_get_request(port, directory_url + "/?q=1")[2] == b"one"


def test_server_supports_range_and_conditional_requests(port):
    status, headers, body = send_get_request(port, "/images/film.mp4", Range="bytes=2-4")
    assert (status, headers["Content-Range"], body) == (206, "bytes 2-4/10", b"234")
    assert send_get_request(port, "/images/film.mp4", Range="bytes=7-")[2] == b"789"
    assert send_get_request(port, "/images/film.mp4", If_None_Match=headers["ETag"])[0] == 304


def test_server_handles_concurrent_requests_while_one_client_stalls(port):
    with socket.create_connection(("127.0.0.1", port)), ThreadPoolExecutor(40) as executor:
        assert set(executor.map(lambda _: send_get_request(port, "/")[2], range(240))) == {b"home"}


def test_create_server_error_names_port_in_use(port, tmp_path):
    with pytest.raises(ServerStartError, match=f"127.0.0.1:{port}"):
        create_server(tmp_path, "127.0.0.1", port)


@given(st.ip_addresses(v=4), st.integers(1, 65535))
def test_announcement_qr_code_encodes_first_url(address, port):
    urls = [f"http://{address}:{port}/", "http://172.17.0.1:8000/"]
    text = format_announcement(urls, port)
    lines = re.findall("40m([█▄▀ ]+)", text)
    rows = [[block in dark for block in line] for line in lines for dark in ("▄ ", "▀ ")]
    greys = bytes(0 if is_dark else 255 for row in rows for is_dark in row)
    image = Image.frombytes("L", (len(rows[0]), len(rows)), greys)
    enlarged = image.resize((image.width * 4, image.height * 4), Image.Resampling.NEAREST)
    assert zxingcpp.read_barcode(enlarged).text == urls[0]
    assert len(text.split("\n")) < 24
    assert all(url in text for url in urls)
    assert "on no network" in format_announcement([], 8000)


@contextmanager
def run_server_process(working_directory, *arguments):
    """Run Python with `arguments`, and yield the address that the process listens on."""
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    process = subprocess.Popen(
        [sys.executable, *arguments], cwd=working_directory, encoding="utf-8", **pipes
    )
    try:
        line = next(line for line in process.stdout if "http://" in line)
        (listen_address,) = [
            connection.laddr
            for connection in psutil.Process(process.pid).net_connections()
            if connection.status == psutil.CONN_LISTEN
        ]
        assert f":{listen_address.port}/" in line
        yield listen_address
    finally:
        process.terminate()
        assert "Traceback" not in process.communicate()[0]


def test_script_serves_its_directory_without_site_packages(cached_directory, tmp_path):
    script = two_edition_book.build_extracted_zip(cached_directory) / "start-classroom.py"
    with run_server_process(tmp_path, "-I", "-S", script, "0") as listen_address:
        assert listen_address.ip == "0.0.0.0"
        assert b"first printing" in send_get_request(listen_address.port, "/en/part/square.html")[2]


def test_script_reports_unextracted_zip_when_site_is_missing(cached_directory, tmp_path):
    script = two_edition_book.build_extracted_zip(cached_directory) / "start-classroom.py"
    (tmp_path / script.name).write_bytes(script.read_bytes())
    command = [sys.executable, tmp_path / script.name]
    result = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    assert result.returncode == 1 and "Unzip the whole file" in result.stderr


def test_serve_listens_on_all_interfaces_only_with_lan(tmp_path):
    write_book(tmp_path, {"docs/index.md": "# Home"})
    with run_server_process(tmp_path, "-m", "coursebook", "serve", "--lan") as listen_address:
        assert listen_address.ip == "0.0.0.0"
        assert b"Home" in send_get_request(listen_address.port, "/")[2]
        assert send_get_request(listen_address.port, "/mkdocs.yml")[0] == 404
    (default_host,) = [
        parameter.default.split(":")[0]
        for parameter in run_serve_command.params
        if parameter.name == "address"
    ]
    with run_server_process(
        tmp_path, "-m", "coursebook", "serve", "-a", default_host + ":0"
    ) as listen_address:
        assert listen_address.ip == "127.0.0.1"
        page = send_get_request(listen_address.port, "/")[2]
        assert b"Home" in page and b"coursebook-version" not in page.split(b"<body")[0]
