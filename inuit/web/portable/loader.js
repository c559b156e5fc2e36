// Puts one of the service's pages into the portable file, while the rest of that is still read.
// It is a plain script, as the modules have no addresses yet.

/**
 * @typedef {object} Site
 * @property {Record<string, Record<string, string>>} pages The HTML of each, in each language.
 * @property {Record<string, string>} modules Each comes after those that it imports.
 * @property {Record<string, string>} styles
 */

function loadPage() {
  const isAble = ["DecompressionStream", "Worker", "WebAssembly"].every((it) => it in window);
  if (!isAble || !("Tag" in WebAssembly)) return;
  /** @type {Site} */
  const site = JSON.parse(document.getElementById("site")?.textContent ?? "");
  const query = new URLSearchParams(location.search);
  const wishes = [query.get("lang") ?? "", ...navigator.languages].map((it) => it.slice(0, 2));
  const language = wishes.find((it) => it in site.pages) ?? "en";
  const pages = site.pages[language];
  const name = Object.keys(pages).find((it) => it === query.get("page")) ?? "study";
  const page = new DOMParser().parseFromString(pages[name], "text/html");
  document.documentElement.lang = language;
  document.title = page.title;
  for (const link of page.querySelectorAll("link[rel=stylesheet]")) {
    const style = document.createElement("style");
    style.textContent = site.styles[link.getAttribute("href")?.replace("web/", "") ?? ""];
    document.head.append(style);
  }
  const phrases = /** @type {Element} */ (page.getElementById("phrases"));
  page.querySelector("noscript")?.remove();
  document.getElementById("too-old")?.replaceWith(phrases, ...page.body.childNodes);
  const addresses = addressesOf(site.modules);
  import(addresses["shared/alarm.js"]).then(() => import(addresses[`${name}/main.js`]));
}

/** @param {Record<string, string>} modules */
function addressesOf(modules) {
  /** @type {Record<string, string>} */
  const addresses = {};
  for (const [name, source] of Object.entries(modules)) {
    const linked = source.replace(/"web:([^"]+)"/g, (_all, it) => `"${addresses[it]}"`);
    addresses[name] = URL.createObjectURL(new Blob([linked], { type: "text/javascript" }));
  }
  return addresses;
}

loadPage();
