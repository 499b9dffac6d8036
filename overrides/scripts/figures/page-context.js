/**
 * The services of the current page. entries/page.js creates one for each navigation. Bundles share
 * no module state, so a lazy bundle reaches the page's Python and figures only through this object.
 * @typedef {object} PageContext
 * @property {import("../shared/protocol.js").Payload} payload
 * @property {HTMLElement} payloadElement the element at the end of the article that holds `payload`
 * @property {import("../runtime/python-client.js").PythonClient} python runs the book's own code
 * @property {import("../runtime/worker-lifecycle.js").RuntimeServices} runtime
 * @property {import("./registry.js").FigureRegistry} figures
 * @property {AbortSignal} pageSignal aborts when the reader navigates to another page
 * @property {string} initialFragment the URL fragment with which the page was opened
 * @property {(name: string) => Promise<any>} loadBundle resolves to a lazy bundle's exports
 * @property {() => import("../runtime/python-client.js").PythonClient} createPythonClient creates a
 *   separate interpreter, for user code
 */
export {};
