// Lets the page open again without the network, as far as a browser allows.
//
// The page may be cached for a day, and its files for good, as their addresses change with them.
// That serves a link or a code on plain HTTP. Only a secure page gets a service worker, which also
// serves a reload.

const CACHE = "inuit-scribe";

export async function keepPage() {
  const address = location.pathname + location.search;
  const links = /** @type {NodeListOf<HTMLLinkElement>} */ (
    document.querySelectorAll("link[rel=modulepreload], link[rel=stylesheet]")
  );
  try {
    const page = await fetch(address, { cache: "reload" });
    const version = import.meta.url.match(/\bweb\/\w+/g)?.pop() ?? "";
    if (!page.ok || page.redirected) return;
    if (!(await page.clone().text()).includes(version)) return reloadOnce(version);
    if (!navigator.serviceWorker) return;
    const [cache, files] = [await caches.open(CACHE), [...links].map((link) => link.href)];
    await cache.addAll(files);
    await cache.put(address, page);
    for (const kept of await cache.keys()) {
      if (kept.url.includes("/web/") && !files.includes(kept.url)) await cache.delete(kept);
    }
    await navigator.serviceWorker.register("scribe-worker.js", { scope: "scribe" });
  } catch (error) {
    // There is no network, or the browser keeps nothing. The page works all the same.
    console.info(error);
  }
}

/**
 * The service has newer files than this page, which came from the cache.
 * @param {string} version
 */
function reloadOnce(version) {
  if (sessionStorage.getItem(CACHE) === version) return;
  sessionStorage.setItem(CACHE, version);
  location.reload();
}
