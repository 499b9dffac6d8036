// Connects the features that last for the whole document to Material's header and navigation.
import { readMaterialConfig } from "../material/config.js";
import { followSystemColorScheme } from "../material/dark-mode.js";
import { connectDrawer } from "../material/drawer.js";
import { manageFocus } from "../material/focus.js";
import { enableInstantNavigation } from "../material/navigation.js";
import { releasePreviousPages } from "../material/page-cleanup.js";
import { preserveDetailsStateInPrint } from "../material/printing.js";
import { makeScrollersFocusable } from "../material/scroll-focus.js";
import { disableSingleKeyShortcuts } from "../material/shortcuts.js";
import { mountVersionSelector } from "../material/versions.js";
import { connectSearchBox } from "../search/search-box.js";
import { connectEditionSwitcher } from "./edition-switcher.js";
import { connectProgress } from "./lazy-loader.js";

/**
 * Call it once, when the first page has been parsed.
 * @param {() => import("../figures/registry.js").FigureRegistry} getFigures of the current page
 */
export function connectTheme(getFigures) {
  const config = readMaterialConfig();
  const editionUrl = new URL(`${config.base}/`, location.href).href;
  if (config.features?.includes("navigation.instant") && location.protocol !== "file:") {
    enableInstantNavigation(editionUrl);
    releasePreviousPages();
  }
  followSystemColorScheme();
  disableSingleKeyShortcuts();
  connectSearchBox(editionUrl);
  mountVersionSelector(editionUrl, config);
  connectEditionSwitcher(editionUrl, getFigures);
  connectProgress(editionUrl);
  connectDrawer();
  makeScrollersFocusable();
  manageFocus();
  preserveDetailsStateInPrint();
}
