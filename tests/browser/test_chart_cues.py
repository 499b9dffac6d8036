"""The segments of a chart are distinguishable without colour."""

import io
from itertools import combinations

import pytest
from PIL import Image, ImageChops, ImageOps, ImageStat

from tests.support.books import build_book
from tests.support.static_host import StaticHost

PAGE = """
# Charts

```python mode="widget"
from pysim.kit import *

@widget("Parts")
def parts():
    return bar_chart([Bar("All", [Segment(1, name=name) for name in "abcdefghij"])])
```
"""
ONE_HUE = "*{--hue: var(--cb-ink) !important}"


@pytest.fixture(scope="session")
def site(cached_directory):
    return (
        cached_directory(
            "chart-cues", lambda directory: build_book(directory, {"docs/index.md": PAGE})
        )
        / "site"
    )


def capture_greyscale_patch(element):
    image = Image.open(io.BytesIO(element.screenshot_as_png)).convert("L")
    return ImageOps.crop(image, 2).crop((0, 0, 10, 5))


@pytest.mark.parametrize("forced_colours", ["none", "active"])
def test_ten_segments_and_swatches_differ_with_single_hue(page_driver, site, forced_colours):
    features = [{"name": "forced-colors", "value": forced_colours}]
    page_driver.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})
    with StaticHost(site) as host:
        page_driver.open_page(host.url)
        page_driver.execute_script(
            "document.head.insertAdjacentHTML('beforeend', arguments[0])",
            f"<style>{ONE_HUE}</style>",
        )
        for selector in (".cb-track > i", ".cb-swatch"):
            patches = [
                capture_greyscale_patch(element) for element in page_driver.find_elements(selector)
            ]
            assert len(patches) == 10
            for first, second in combinations(patches, 2):
                assert ImageStat.Stat(ImageChops.difference(first, second)).rms[0] > 20
