// The service worker's data and messages, and the part of its global scope that it uses.
// TypeScript's "webworker" library cannot be combined with "dom" in one project.

/** The files of one build, by their paths in the site. */
export type FileManifest = Record<string, [version: string, size: number]>;

/** The translated text of the fallback page, escaped as HTML. */
export interface FallbackMessages {
  language: string;
  title: string;
  text: string;
  retry: string;
}

/** What coursebook/output/service_worker.py prepends to the worker's script. */
export interface SiteData {
  files: FileManifest;
  /** By edition directory. The last key is "", which matches every other page. */
  editions: Record<string, FallbackMessages>;
}

/**
 * The page's only message. The worker posts its FileManifest to the transferred port. The page
 * and the worker can be of different builds, so neither message may change.
 */
export type ManifestRequest = "files";

export interface ExtendableEvent {
  waitUntil(promise: Promise<unknown>): void;
}

export interface FetchEvent {
  request: Request;
  clientId: string;
  resultingClientId: string;
  respondWith(response: Promise<Response>): void;
}

export interface ServiceWorkerScope {
  SITE: SiteData;
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  oninstall: (event: ExtendableEvent) => void;
  onactivate: (event: ExtendableEvent) => void;
  onmessage: (event: MessageEvent<ManifestRequest>) => void;
  onfetch: (event: FetchEvent) => void;
}
