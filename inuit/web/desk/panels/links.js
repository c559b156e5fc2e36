// Handing out links: as QR codes on the screen, on paper, and for the wall.

import { button } from "../../shared/controls.js";
import { make } from "../../shared/dom.js";
import { link } from "../../shared/fields.js";
import { addressOfPage, backend } from "../../shared/page.js";
import { tell } from "../../shared/panel.js";
import { inNewTab } from "../../shared/tabs.js";
import { _ } from "../../shared/words.js";
import { openPrintout } from "../files.js";
import { ask } from "./panel.js";

/** @import {Controls} from "../view.js" */

/**
 * Says that codes are of no use on a phone, if that is so.
 * @param {Controls} controls
 */
export function addressWarning({ desk: { address } }) {
  const text = _(
    'Phones cannot use these links: {address} reaches only this computer. Stop the service, and start it again with "inuit serve --network --open". Nothing is lost by that.',
    { address: address.url },
  );
  return address.is_local && make("p", { class: "warning" }, text);
}

/**
 * Makes links, and shows them with their QR codes.
 * @param {Controls} controls
 * @param {string} title
 * @param {[label: string, grants: object][]} wanted
 */
export async function handOut(controls, title, ...wanted) {
  const codes = [];
  for (const [label, grants] of wanted) {
    const { url, qr } = await backend.post("links", grants);
    const anchor = link(label, url, { target: "_blank", rel: "noreferrer" });
    codes.push(make("p", { class: "code" }, make("img", { src: qr, alt: url }), anchor));
  }
  tell(title, addressWarning(controls), ...codes);
}

/** @param {Controls} controls */
export function codesButton(controls) {
  const [title, { desk }] = [_("Codes for scribes"), controls];
  const print = () => openPrintout(title, `${desk.day?.path}/cards`, {});
  return button(title, () => {
    if (!desk.address.is_local) return controls.run(print);
    const content = [addressWarning(controls)];
    ask(controls, { title, content, confirm: _("Print them anyway"), send: print });
  });
}

/**
 * @param {Controls} controls
 * @param {() => boolean} [hidesNames]
 */
export function wallButton({ desk, run }, hidesNames = () => false) {
  const title = _("Open the wall");
  const fetchAddress = async () => {
    const grants = { role: "watcher", tournament: desk.day?.id, anonymous: hidesNames() };
    // On this computer, the desk's own address is the one that is known to work.
    const { key } = await backend.post("links", grants);
    return new URL(addressOfPage("wall", { key }), location.href).href;
  };
  return button(title, () => run(() => inNewTab(title, fetchAddress)));
}
