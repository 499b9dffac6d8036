// The mike version selector for a book with editions. It uses Material's markup and styles.
import { createElement } from "../shared/elements.js";

/**
 * An entry of mike's versions.json.
 * @typedef {{version: string, title: string, aliases: string[], properties?: {hidden?: boolean}}} Version
 */

/** @type {(tag: string, className: string, ...children: (Node | string)[]) => HTMLElement} */
const createStyledElement = (tag, className, ...children) =>
  createElement(tag, { class: className }, ...children);

/**
 * Navigate to the first of `urls` that exists, or else to the last.
 * @param {string[]} urls
 */
async function openFirstExistingUrl([url, ...fallbacks]) {
  const response = fallbacks.length ? await fetch(url).catch(() => undefined) : undefined;
  if (response && !response.ok) await openFirstExistingUrl(fallbacks);
  else location.assign(url);
}

/**
 * @param {string} editionUrl the URL of this edition's directory: ROOT/VERSION/EDITION/
 * @param {any} config Material's settings; see `replace_version_selector` in output/head_tags.py
 */
export async function mountVersionSelector(editionUrl, config) {
  const settings = config.editionVersion;
  if (!settings || location.protocol === "file:") return;
  const root = new URL("../../", editionUrl);
  const response = await fetch(new URL("versions.json", root)).catch(() => undefined);
  if (!response?.ok) return;
  /** @type {Version[]} */
  const versions = await response.json();
  const [name, edition] = editionUrl.slice(root.href.length).split("/");
  const listNames = (/** @type {Version} */ { version, aliases }) => [version, ...aliases];
  const current =
    versions.find((candidate) => listNames(candidate).includes(decodeURIComponent(name))) ??
    versions[0];
  const createLabel = (/** @type {Version} */ { title, aliases: [alias] }) =>
    settings.alias && alias
      ? [title, createStyledElement("span", "md-version__alias", alias)]
      : [title];

  const list = createStyledElement("ul", "md-version__list");
  for (const version of versions.filter((candidate) => !candidate.properties?.hidden)) {
    const versionUrl = new URL(`${version.version}/`, root).href;
    const link = createStyledElement("a", "md-version__link", ...createLabel(version));
    const home = `${versionUrl}${edition}/`;
    Object.assign(link, { href: home, target: "_self" });
    link.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      openFirstExistingUrl([home + location.href.slice(editionUrl.length), home, versionUrl]);
    });
    list.append(createStyledElement("li", "md-version__item", link));
  }
  const button = createStyledElement("button", "md-version__current", ...createLabel(current));
  button.setAttribute("aria-label", config.translations["select.version"]);
  const selector = createStyledElement("div", "md-version", button, list);
  document.querySelector(".md-header__topic")?.append(selector);

  const isDefault = [settings.default ?? "latest"]
    .flat()
    .some((pattern) =>
      listNames(current).some((candidate) => new RegExp(pattern, "i").test(candidate)),
    );
  window.document$?.subscribe(() => {
    document.querySelector("[data-md-component=outdated]")?.toggleAttribute("hidden", isDefault);
  });
}
