// The inline script of a page with figures. It runs before the page's script and the theme's.
// It must also run in a browser that is too old for those, so its modules use only ES2015 syntax.
import "./bootstrap/load-watchdog.js";
import "./bootstrap/defer-styles.js";
import "./bootstrap/preload-engine.js";
import "./bootstrap/prestart-worker.js";
