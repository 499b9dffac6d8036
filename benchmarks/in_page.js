// Measurements that run inside the page, for benchmarks/interaction.py.

const waitForPaint = () =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = resolve;
    requestAnimationFrame(() => port2.postMessage(0));
  });

/** @param {() => unknown} condition checked whenever a figure's status changes */
const waitUntil = (condition) =>
  new Promise((resolve) => {
    const checkCondition = () => condition() && resolve(observer.disconnect());
    const observer = new MutationObserver(checkCondition);
    observer.observe(document.body, { subtree: true, childList: true, attributes: true });
    checkCondition();
  });

const waitForFigures = () =>
  waitUntil(() => !document.querySelector("[aria-busy], [data-status=static]"));

/**
 * Milliseconds from an input, at any point in a frame, to the end of the frame that shows it.
 * @param {Element} figure
 * @param {() => void} performInput
 */
async function measureInputToPaint(figure, performInput) {
  await new Promise((resolve) => setTimeout(resolve, 40 + Math.random() * 17));
  const start = performance.now();
  performInput();
  await waitUntil(() => !figure.hasAttribute("aria-busy"));
  await waitForPaint();
  return performance.now() - start;
}

/** @type {(figure: Element, selector: string) => HTMLInputElement[]} */
const findControls = (figure, selector) =>
  /** @type {HTMLInputElement[]} */ ([
    ...figure.querySelectorAll(`.cb-body :is(${selector})`),
  ]).filter((control) => !control.disabled && control.checkVisibility());
const PRESSABLE =
  "button:not([data-submit], [aria-pressed=true]), [type=radio]:not(:checked), [type=checkbox]";

/** @type {(control: HTMLInputElement, value: string) => void} */
function setValue(control, value) {
  control.value = value;
  control.dispatchEvent(new Event("input", { bubbles: true }));
}

/**
 * Return a function that steps a slider, or clicks a button or option if there is no slider.
 * @param {Element} figure
 * @param {number} index
 */
function getNextInput(figure, index) {
  const sliders = findControls(figure, "[type=range]");
  const slider = sliders[index % sliders.length];
  if (slider) {
    const next = slider.valueAsNumber + Number(slider.step || 1);
    return () => setValue(slider, next > Number(slider.max) + 1e-9 ? slider.min : `${next}`);
  }
  const pressable = findControls(figure, PRESSABLE);
  return pressable.length ? () => pressable[index % pressable.length].click() : undefined;
}

/** @param {(figure: Element) => Promise<number[]>} measure */
async function measureEachFigure(measure) {
  for (const skip of document.querySelectorAll("button")) if (skip.name === "skip") skip.click();
  /** @type {Record<string, number[]>} */
  const times = {};
  for (const figure of document.querySelectorAll("[data-widget]")) {
    figure.scrollIntoView();
    await waitForPaint();
    times[`${figure.getAttribute("data-widget")}#${figure.id}`] = await measure(figure);
    /** @type {HTMLElement | null} */ (figure.querySelector("[name=reset]"))?.click();
  }
  return times;
}

const timings = {
  /** Click figures that are not live yet. Any wait for Python is included in the time. */
  async measureFirstClicks() {
    await waitUntil(() => document.querySelector(".cb-tip"));
    return measureEachFigure(async (figure) => {
      const [control] = findControls(figure, PRESSABLE);
      if (figure.getAttribute("data-status") !== "static") return []; // the last one waited
      return control ? [await measureInputToPaint(figure, () => control.click())] : [];
    });
  },

  /** @type {(count: number) => Promise<Record<string, number[]>>} */
  measureInputs: (count) =>
    measureEachFigure(async (figure) => {
      const times = [];
      for (let index = 0; index < count; index++) {
        await waitForFigures();
        const performInput = getNextInput(figure, index);
        if (performInput) times.push(await measureInputToPaint(figure, performInput));
      }
      return times;
    }),

  /** @type {(selector: string, count: number) => Promise<number[]>} */
  async measureClicks(selector, count) {
    const times = [];
    while (times.length < count) {
      await waitForFigures();
      const button = /** @type {HTMLElement} */ (document.querySelector(selector));
      button.scrollIntoView({ block: "center" });
      times.push(
        await measureInputToPaint(button.closest("figure") ?? button, () => button.click()),
      );
    }
    return times;
  },

  /** @type {(id: string, library: string, query: string) => Promise<number[]>} */
  async measureTyping(id, library, query) {
    const figure = /** @type {HTMLElement} */ (document.getElementById(id));
    const findTextBox = (/** @type {string} */ name) =>
      /** @type {HTMLInputElement} */ (figure.querySelector(`:not(button)[name=${name}]`));
    figure.scrollIntoView();
    await measureInputToPaint(figure, () => setValue(findTextBox("library"), library));
    const times = [];
    for (let length = 1; length <= query.length; length++) {
      times.push(
        await measureInputToPaint(figure, () =>
          setValue(findTextBox("query"), query.slice(0, length)),
        ),
      );
    }
    return times;
  },

  /** Return the time from the next chapter's first paint until all of its figures are live. */
  async measureNextChapter() {
    const previousPayload = document.querySelector("[data-coursebook]");
    /** @type {HTMLElement} */ (document.querySelector(".md-footer__link--next")).click();
    await waitUntil(() => document.querySelector("[data-coursebook]") !== previousPayload);
    await waitForPaint();
    const start = performance.now();
    await waitForFigures();
    return performance.now() - start;
  },
};

Object.assign(window, { timings });
