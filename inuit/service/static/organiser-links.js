"use strict";
// What the organiser hands out: links, printouts and files.

function showDialog(title, ...content) {
  byId("shown-title").textContent = title;
  byId("shown-body").replaceChildren(...content);
  byId("shown").showModal();
}

const paragraphs = (lines) => lines.map((line) => make("p", {}, line));
const button = (label, action) => make("button", { type: "button", onclick: () => attempt(action) }, label);

/** Makes links, each given as a label and what it allows, and shows them with their QR codes. */
async function handOut(...wanted) {
  const cards = [];
  for (const [label, body] of wanted) {
    const link = await api("links", { ...body, anonymous: body.role === "watcher" && byId("anonymous").checked });
    const anchor = make("a", { href: link.url, target: "_blank", rel: "noreferrer" }, label);
    cards.push(make("p", { class: "code" }, make("img", { src: link.qr, alt: link.url }), anchor));
  }
  showDialog(WORDS[wanted[0][1].role], ...cards);
}

async function showLinks() {
  const rows = [];
  for (let offset = 0; offset !== null; ) {
    const page = await api(`links?limit=500&offset=${offset}`);
    rows.push(...page.items);
    offset = page.next;
  }
  byId("links").replaceChildren(...rows.map((link) => {
    const place = link.role === "scribe" && link.place ? fill(WORDS.table, { table: link.place }) : "";
    const revoke = button(WORDS.revoke, async () => {
      await request(`links/${link.number}`, { method: "DELETE" });
      await showLinks();
    });
    return make("li", {}, make("span", { class: "grow" }, `${link.number}. ${WORDS[link.role]} ${place} (${link.made} UTC)`), revoke);
  }));
}

/** Opens a page, or saves a file, that only a request with the key can get. */
async function fetchFile(path, { body, saveAs } = {}) {
  const href = URL.createObjectURL(await (await request(path, { body })).blob());
  make("a", saveAs ? { href, download: saveAs } : { href, target: "_blank" }).click();
}
