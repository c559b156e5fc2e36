"""What a page really shows, read from its drawing, to hold against `replay --json`."""

_READ = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const holes = (drawing) => all(".hole").filter((it) => it.querySelector("use").getAttribute("href") === drawing);
  const under = (figure) => all(".hole").find((it) => it.getAttribute("transform") === figure.getAttribute("transform"));
  return {
    open: holes("#hole-o").map((it) => it.dataset.name),
    frozen: holes("#hole-f").map((it) => it.dataset.name),
    melting: all(".drop").flatMap((it, floe) => (it.hasAttribute("display") ? [] : floe)),
    players: all(".tubs li").map((row, seat) => ({
      name: row.querySelector("b").textContent,
      at: all(".figure")[seat].hasAttribute("display") ? null : under(all(".figure")[seat]).dataset.name,
      big: row.querySelectorAll(".big").length,
      small: row.querySelectorAll(".small").length,
      points: Number(row.querySelector(".score").textContent.match(/\\d+/)[0]),
    })),
  };
}"""


def shown(page, rules):
    seen = page.evaluate(_READ)
    return seen | {"melting": [list(rules.board.floes)[floe] for floe in seen["melting"]]}


def essentials(position):
    return {key: position[key] for key in ("open", "frozen", "melting", "players")}
