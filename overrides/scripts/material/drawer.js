// Makes the navigation drawer of a narrow or zoomed window accessible by keyboard. Material opens
// it with a checkbox and labels, which work only with a pointer.

const DRAWER = ".md-sidebar--primary";

export function connectDrawer() {
  const toggle = document.getElementById("__drawer");
  const menuButton = document.querySelector('.md-header [for="__drawer"]');
  if (!(toggle instanceof HTMLInputElement && menuButton instanceof HTMLElement)) return;
  const label = document.querySelector(".md-nav--primary")?.getAttribute("aria-label");
  menuButton.tabIndex = 0;
  menuButton.setAttribute("role", "button");
  menuButton.setAttribute("aria-label", `${label}`);
  menuButton.setAttribute("aria-expanded", "false");

  toggle.addEventListener("change", () => {
    menuButton.setAttribute("aria-expanded", `${toggle.checked}`);
    if (!toggle.checked) return;
    document.querySelector(`${DRAWER} .md-nav__link[for="__toc"]`)?.setAttribute("tabindex", "0");
    const focusTargets = [`${DRAWER} .md-nav__link--active`, `${DRAWER} a`]
      .flatMap((selector) => [...document.querySelectorAll(selector)])
      .filter((element) => element.getClientRects().length);
    /** @type {HTMLElement | undefined} */ (focusTargets[0])?.focus();
  });
  // Material already activates a label on Enter.
  menuButton.addEventListener("keydown", (event) => {
    if (event.key !== " ") return;
    event.preventDefault();
    menuButton.click();
  });
  document.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || !toggle.checked) return;
    toggle.click();
    menuButton.focus();
  });
  document.addEventListener("keyup", ({ key }) => {
    const hasFocusLeft = key === "Tab" && !document.activeElement?.closest(DRAWER);
    if (toggle.checked && hasFocusLeft) toggle.click();
  });
}
