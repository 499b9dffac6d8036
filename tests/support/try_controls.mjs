// Runs in a page: see controls.py.

const CONTROLS = ".cb-body :is(input[name], select[name], textarea[name], button[name])";

/** @param {Element} figure */
const getOutput = (figure) => figure.querySelector("[data-output]")?.innerHTML;

/** Return the figure ids, grouped by shared state. */
async function readFigureGroups() {
  const encoded =
    document.querySelector("[data-coursebook]")?.getAttribute("data-coursebook") ?? "";
  const bytes = new Response(
    Uint8Array.from(atob(encoded), (character) => character.charCodeAt(0)),
  );
  const json = bytes.body?.pipeThrough(new DecompressionStream("deflate"));
  /** @type {{groups: {figures: {figure: {id: string}}[]}[]}} */
  const { groups } = await new Response(json).json();
  return groups.map((group) => group.figures.map(({ figure }) => figure.id));
}

/**
 * @param {any} control
 * @param {unknown} value
 */
function setValue(control, value) {
  control.value = value;
  for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
}

/** @param {any} control */
function operateControl(control) {
  const isNumeric = control.type === "range" || control.type === "number";
  if (control.matches("button, [type=checkbox], [type=radio]")) {
    const draft = control.closest(".cb-entry")?.querySelector("[data-draft]");
    if (draft) draft.value = "a note to remember";
    control.click();
  } else if (control.matches("select")) {
    setValue(control, control.options[(control.selectedIndex + 1) % control.length].value);
  } else if (isNumeric && control.max) {
    setValue(control, control.value === control.max ? control.min : control.max);
  } else if (isNumeric) {
    setValue(control, control.valueAsNumber + 1);
  } else {
    setValue(control, `${control.value.slice(0, control.value.length / 2)} memory`);
  }
}

/** @returns {Promise<Record<string, string>>} the outcome for each figure id */
export async function exerciseAllFigures() {
  const groups = await readFigureGroups();
  const figures = [...document.querySelectorAll("[data-widget]")];
  const initialOutputs = figures.map(getOutput);
  /** @type {Record<string, string>} */
  const outcomes = {};
  for (const [index, figure] of figures.entries()) {
    const groupIds = groups.find((ids) => ids.includes(figure.id)) ?? [];
    // The figure's controls come first. Query each time, because a render can replace them.
    const findControls = () =>
      [...new Set([figure.id, ...groupIds])].flatMap((id) => [
        ...(document.getElementById(id)?.querySelectorAll(CONTROLS) ?? []),
      ]);
    const isLive = () => figure.getAttribute("data-status") === "live";
    const hasChanged = () => getOutput(figure) !== initialOutputs[index];
    // Several rounds, for a figure that changes only once a board is full.
    for (
      let attempt = 0;
      attempt < findControls().length * 4 && isLive() && !hasChanged();
      attempt++
    ) {
      operateControl(findControls()[attempt % findControls().length]);
      do await new Promise((resolve) => setTimeout(resolve, 5));
      while (document.querySelector('[data-widget][aria-busy="true"]'));
    }
    if (!isLive()) outcomes[figure.id] = `${figure.querySelector(".cb-notice")?.textContent}`;
    else if (hasChanged()) outcomes[figure.id] = "changed";
    else outcomes[figure.id] = findControls().length ? "no control changes it" : "has no controls";
  }
  return outcomes;
}
