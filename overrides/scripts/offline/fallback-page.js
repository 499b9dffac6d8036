const BODY_STYLE =
  "max-width:34rem;margin:12vh auto;padding:0 1.2rem;font:1rem/1.7 system-ui,sans-serif";

/**
 * Return the 503 page that replaces an uncached page while the network is down. It links to the
 * cached pages of the same edition.
 * @param {import("./offline-cache.js").OfflineCache} offlineCache
 * @param {import("./service-worker-types.js").SiteData["editions"]} editions
 * @param {string} requestedPath
 */
export async function createFallbackPage(offlineCache, editions, requestedPath) {
  const directory = Object.keys(editions).find((prefix) => requestedPath.startsWith(prefix)) ?? "";
  const { language, title, text, retry } = editions[directory];
  let links = "";
  for (const path of [...new Set(await offlineCache.listCachedPaths())].sort()) {
    const isEditionPage = path.startsWith(directory) && path.endsWith(".html");
    if (!isEditionPage || !offlineCache.manifest[path]) continue;
    const pageTitle = (await (await offlineCache.read(path))?.text())?.match(/<title>([^<]*)/)?.[1];
    if (pageTitle) links += `<li><a href="${offlineCache.getUrl(path)}">${pageTitle}</a>`;
  }
  const html = `<!doctype html><html lang="${language}"><meta charset="utf-8">
<meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">
<link rel="icon" href="data:,"><title>${title}</title><body style="${BODY_STYLE}">
<h1 style="font-size:1.4rem">${title}</h1><p>${text}<ul>${links}</ul><p><a href="">${retry}</a>`;
  return new Response(html, { status: 503, headers: { "Content-Type": "text/html" } });
}
