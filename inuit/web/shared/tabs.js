// Opening a printout or a link beside the page.

import { link } from "./fields.js";
import { tell } from "./panel.js";
import { _ } from "./words.js";

/**
 * Shows something in a new tab. WebKit opens one only during the click, so that comes first.
 * @param {string} title
 * @param {() => Promise<string>} fetchAddress
 */
export async function inNewTab(title, fetchAddress) {
  const tab = window.open("", "_blank");
  try {
    const address = await fetchAddress();
    if (tab) tab.location.replace(address);
    else tell(title, link(_("Open it in a new tab"), address, { target: "_blank" }));
  } catch (error) {
    tab?.close();
    throw error;
  }
}

/**
 * The same for a page whose text Python gives.
 * @param {string} title
 * @param {() => Promise<string>} fetchPage
 */
export function pageInNewTab(title, fetchPage) {
  return inNewTab(title, async () =>
    URL.createObjectURL(new Blob([await fetchPage()], { type: "text/html" })),
  );
}
