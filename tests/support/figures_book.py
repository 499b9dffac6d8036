"""A small book of test widgets, and helpers for operating its figures."""

import base64
import json
import zlib

WIDGETS = """
import time
from pysim.kit import *

@widget("Basket")
def basket(
    unit=choice("Unit", ["kg", "lb"]),
    log=actions(
        add=buttons("Add", ["apple", "pear"]),
        write=entry("Other", "Write", limit=10),
        size=slider("Size", 1, 9),
    ),
):
    blocks = [Block(1, tip=f"Item {action.value}") for action in log[1:]]
    return verdict(" ".join(str(a.value) for a in log), " ", unit), strip(blocks, 9, description="")

@widget("Till")
def till(price=number("Price", 0, 9.5, start=1), log=actions(
    add=buttons("Add", ["apple", "pear"]), write=entry("Other", "Write"), size=slider("Size", 1, 9),
)):
    return readout("Total", price * (len(log) - 1))

@widget("Echo")
def echo(words=text("Words", start="hi", presets={"long": "A long one"}), n=slider("N", 0, 99)):
    if words == "boom":
        raise ValueError("<b>no</b>")
    if words == "die":
        __import__("os")._exit(1)
    if words == "lazy":
        words = "中".encode("big5").hex()
    if words == "deferred":
        words = str(__import__("cmath").sqrt(-4))
    if words == "slow":
        time.sleep(0.05)
    return verdict(words, " ", n), fold("More", "Inside")
"""
PAGE = """
# One

[Next](two.md)

```widget
use: basket
```

```widget
use: till
share: basket
```

```widget
use: echo
```
"""
CONTAINERS = """
# Two

=== "First"

    Nothing.

=== "Second"

    ```widget
    use: basket
    ```

??? note "Closed"

    ```widget
    use: basket
    id: folded
    ```
"""


def make_state_link(state):
    encoded = base64.urlsafe_b64encode(zlib.compress(json.dumps(state).encode()))
    return "#state=" + encoded.decode().rstrip("=")


def click_and_wait(page_driver, selector):
    page_driver.click(selector)
    page_driver.wait_for_figures()


def follow_link(page_driver, url):
    link = "Object.assign(document.createElement('a'), {href: arguments[0]})"
    page_driver.execute_script(
        f"document.querySelector('article').appendChild({link}).click()", url
    )
