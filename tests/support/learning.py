"""A small book with every type of learning block, and a page driver for those blocks."""

from selenium.webdriver import ActionChains, Keys

from tests.support.page_driver import PageDriver

GROWTH = """\
RATE = 2


def grown(steps):
    return RATE**steps
"""
VIEWS = """
from pysim.kit import readout, slider, widget

from growth import grown


@widget("Growth")
def growth(length=slider("Steps", 0, 9, start=3)):
    return readout("Size", grown(length))
"""
CELLS = """
# Cells

```python mode="run" id="first"
x = 6
print("built", x)
```

```python mode="run" id="second"
print(x * 7)
```

```python mode="run"
greeting = "a cell with no id"
print(greeting.upper())
```

```python mode="exercise" id="double" title="Double it"
def double(n): ...
# --- hint
# Use `*`.
# --- solution
def double(n): return 2 * n
# --- check
from pysim.kit import readout
assert double(4) == 8, "Twice four is eight."
readout("Twice 21", double(21))
```

```python mode="run" id="long"
print(*range(40), sep=chr(10))
```

```widget
use: growth
```
"""
MODELS = """
# Models

```widget
use: growth
id: owner
```

```widget
use: growth
id: sharer
share: owner
```
"""
QUIZZES = """
# Quizzes

[To the figure](#hidden)

```quiz
id: single
question: Which?
options:
  - {text: "<class 'int'>", right: true, why: Reason A}
  - {text: Other, why: Reason B}
```

```quiz
id: multiple
question: Which ones?
options:
  - {text: One, right: true, why: Reason A}
  - {text: Two, why: Reason B}
  - {text: Three, right: true, why: Reason C}
```

```quiz
{id: half, question: "Half?", answer: 0.5, why: Because, unit: kg}
```

```quiz
{id: near, question: "Near?", answer: 1024.3, tolerance: 0.1, why: Because}
```

```quiz
id: guess
question: How big?
reveals: hidden
options:
  - {text: Six, why: It does not add.}
  - {text: Eight, right: true, why: It doubles.}
```

```widget
use: growth
id: hidden
caption: It comes to eight.
```

The end.
"""
BOOK = {
    "growth.py": GROWTH,
    "views.py": VIEWS,
    "docs/index.md": "# Home\n\nNothing to do here.",
    "docs/cells.md": CELLS,
    "docs/models.md": MODELS,
    "docs/quizzes.md": QUIZZES,
}


class LearningPageDriver(PageDriver):
    """Operates cells, exercises and quizzes. Each `block` argument is a CSS selector."""

    def open_page(self, url):
        super().open_page(url)
        if self.has_element("[data-cell], [data-quiz]"):
            self.wait_for_element(".cb-work")

    def send_keys(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    def send_control_key(self, key):
        actions = ActionChains(self.driver)
        actions.key_down(Keys.CONTROL).send_keys(key).key_up(Keys.CONTROL).perform()

    def press_button(self, block, name):
        self.click(f'{block} button[name="{name}"]')

    def focus_editor(self, block):
        """Focus the code of `block`, and wait for CodeMirror to load."""
        if not self.has_element(f"{block} .cm-content"):
            self.click(f"{block} textarea")
            self.wait_for_element(f"{block} .cm-content")
        self.click(f"{block} :not([hidden]) > [data-source] .cm-content")

    def set_code(self, block, code):
        """Replace the code of `block` by dispatching a paste event."""
        self.focus_editor(block)
        self.send_control_key("a")
        self.execute_script(
            """const clipboardData = new DataTransfer();
            clipboardData.setData("text/plain", arguments[0]);
            document.activeElement.dispatchEvent(new ClipboardEvent("paste", {clipboardData}));""",
            code,
        )

    def get_code(self, block):
        return self.get_text(f"{block} [data-source] pre").removesuffix("\n")

    def get_attribute(self, block, name):
        return self.find_element(block).get_attribute(name)

    def get_cell_output(self, block):
        return self.get_text(f"{block} .cb-said")

    def wait_for_run(self, block):
        self.wait_until(
            lambda: self.get_attribute(block, "data-status") != "running", "it is still running"
        )
        return self.get_cell_output(block)

    def run_code(self, block, code=None):
        if code is not None:
            self.set_code(block, code)
        self.press_button(block, "run")
        return self.wait_for_run(block)

    def answer_quiz(self, quiz, letters):
        for letter in letters:
            self.click(f'{quiz} input[value="{letter}"]')
        self.press_button(quiz, "check")
        return self.get_attribute(quiz, "data-result")

    def is_visible(self, selector):
        script = "return document.querySelector(arguments[0]).checkVisibility(arguments[1])"
        return self.execute_script(script, selector, {"visibilityProperty": True})

    def count_workers(self):
        targets = self.driver.execute_cdp_cmd("Target.getTargets", {})["targetInfos"]
        return sum(target["type"] == "worker" for target in targets)
