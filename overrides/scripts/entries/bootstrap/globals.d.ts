// What the inline script passes to the page's script.

/** The request that preload-engine.js has sent. shared/fetch.js adopts it. */
declare var coursebookEnginePreload:
  | { url: string; controller: AbortController; response: Promise<Response> }
  | undefined;

/** The worker that prestart-worker.js has started. runtime/worker-launcher.js adopts it. */
declare var coursebookPrestartedWorker: { bootConfig: string; worker: Worker } | undefined;
