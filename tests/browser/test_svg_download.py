"""Downloaded SVG files: images, scrolled content, CSS transforms and invalid characters."""

import base64
import io
import math
from xml.etree import ElementTree

import pytest
from PIL import Image

from tests.support.books import build_book
from tests.support.static_host import StaticHost

PAGE = """
# Figures

```python mode="widget"
from pysim.kit import el, text, widget

@widget("Echo")
def echo(body=text("Body", start="a", lines=2), name=text("Name", start="b")):
    return el("svg", el("text", name, y=20), height=30, aria_label=name)
```

```python mode="widget"
from pysim.kit import el, widget

@widget("Scrollers")
def scrollers():
    rows = [el("div", f"row {index}") for index in range(20)]
    return (
        el("div", rows, style="max-height: 60px; overflow-y: auto", id="tall"),
        el("div", "wide " * 60 + "end", style="white-space: nowrap; overflow-x: auto"),
    )
```

```python mode="widget"
from pysim.kit import el, widget

@widget("Images")
def images():
    turned = "translate: 100px 0; transform: rotate(90deg); transform-origin: 10px 0"
    return (
        el("img", src="red.png", alt="Red", width=40),
        el("div", style="width: 40px; height: 20px; background: url(red.png) 0 0 / cover"),
        el(
            "svg",
            el("image", href="red.png", width=40, height=20),
            el("g", el("rect", width=20, height=5, style=turned), transform="scale(2)"),
        ),
    )
```
"""


def create_png():
    buffer = io.BytesIO()
    Image.new("RGB", (4, 2), "red").save(buffer, "PNG")
    return buffer.getvalue()


@pytest.fixture(scope="module")
def host(cached_directory):
    files = {"docs/index.md": PAGE, "docs/red.png": create_png()}
    with StaticHost(
        cached_directory("svg-download", lambda directory: build_book(directory, files)) / "site"
    ) as host:
        yield host


@pytest.fixture
def download_svg(page_driver, host, tmp_path):
    page_driver.set_download_directory(tmp_path)
    page_driver.open_page(host.url)

    def download(figure_id):
        path = tmp_path / f"{figure_id}.svg"
        path.unlink(missing_ok=True)
        page_driver.click(f"#{figure_id} [data-picture]")
        page_driver.wait_until(lambda: path.exists() and path.stat().st_size)
        return ElementTree.parse(path).getroot()

    return download


def get_lines(svg):
    """Return the text of each <text> element, after checking that no viewport or clip hides it."""
    left, top, width, height = map(float, svg.get("viewBox").split())
    regions = [(svg, {"x": left, "y": top, "width": width, "height": height})]
    for clip in svg.iterfind(".//{*}clipPath"):
        group = svg.find(f".//*[@clip-path='url(#{clip.get('id')})']")
        regions.append((group, {name: float(value) for name, value in clip[0].items()}))
    for parent, box in regions:
        for line in parent.iterfind(".//{*}text[@textLength]"):
            right = float(line.get("x")) + float(line.get("textLength"))
            assert right <= box["x"] + box["width"] + 1, line.text
            assert box["y"] < float(line.get("y")) < box["y"] + box["height"], line.text
    return [line.text for line in svg.iterfind(".//{*}text")]


def test_download_contains_all_text_of_text_boxes(page_driver, download_svg):
    short_lines = [f"line  {index}" for index in range(30)]
    long_line = " ".join(f"word{index}" for index in range(200))
    page_driver.fill_control("#echo [name=body]", "\n".join([*short_lines, long_line]))
    page_driver.fill_control("#echo [name=name]", long_line)
    lines = get_lines(download_svg("echo"))
    first_index = lines.index(short_lines[0])
    assert lines[first_index : first_index + 30] == short_lines
    assert " ".join(lines[first_index + 30 :]) == f"{long_line} Name {long_line} {long_line}"


def test_download_contains_scrolled_content_and_preserves_page(page_driver, download_svg):
    get_state = "return [scrollers.outerHTML, tall.scrollTop]"
    page_driver.execute_script("tall.scrollTop = 100")
    expected_state = page_driver.execute_script(get_state)
    lines = get_lines(download_svg("scrollers"))
    assert lines[-21:] == [*(f"row {index}" for index in range(20)), "wide " * 60 + "end"]
    assert page_driver.execute_script(get_state) == expected_state


def test_download_replaces_characters_that_xml_forbids(page_driver, download_svg):
    for name in ("body", "name"):
        page_driver.fill_control(f"#echo [name={name}]", "a\x01b\x1bc\uffff😀")
    assert get_lines(download_svg("echo")).count("a\ufffdb\ufffdc\ufffd😀") == 3


def test_download_contains_current_state_of_witness_figure(page_driver, download_svg, course_site):
    def get_car_angles():
        transforms = [group.get("transform", "") for group in download_svg("witness").iter()]
        matrices = [text[7:-1].split() for text in transforms if text.startswith("matrix")]
        return [round(math.degrees(math.asin(float(matrix[1])))) for matrix in matrices]

    with StaticHost(course_site) as course_host:
        page_driver.open_page(f"{course_host.url}en/09-reconstruction/")
        assert -20 not in get_car_angles()
        page_driver.click("#witness [name=play]")
        page_driver.wait_for_element("#witness .crash-odd")
        page_driver.execute_script(
            "for (const animation of document.getAnimations()) animation.finish()"
        )
        assert get_car_angles().count(-20) == 2


def test_download_embeds_images_and_applies_css_transforms(download_svg):
    svg = download_svg("images")
    expected_url = "data:image/png;base64," + base64.b64encode(create_png()).decode()
    assert [
        (image.get("{http://www.w3.org/1999/xlink}href"), image.get("width"), image.get("height"))
        for image in svg.iterfind(".//{*}image")
    ] == [(expected_url, "40", "20")] * 3
    assert svg.find(".//{*}rect[@height='5']").get("transform") == "matrix(0 1 -1 0 110 -10)"
