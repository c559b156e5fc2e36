"use strict";
// Shows a scene that Python worked out: the board, the dice and the tubs. No rule lives here.

/** An element with attributes and children. Strings become text, never markup. */
function make(tag, attributes = {}, ...children) {
  const element = ["svg", "use", "path", "text", "line"].includes(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== null && value !== false) element.setAttribute(name, value);
  }
  element.append(...children);
  return element;
}

const byId = (id) => document.getElementById(id);
const fill = (text, values) => text.replace(/\{(\w+)\}/g, (_, key) => values[key]);

function setAttribute(element, name, value) {
  if (value === null) element.removeAttribute(name);
  else element.setAttribute(name, value);
}

class Scene {
  constructor(root, words) {
    const all = (selector) => [...root.querySelectorAll(selector)];
    this.words = words;
    [this.holes, this.floes, this.drops] = [all(".hole"), all(".floe"), all(".drop")];
    [this.figures, this.tubs] = [all(".figure"), all(".tubs li")];
    [this.dice, this.trail] = [root.querySelector(".dice"), root.querySelector(".trail")];
    this.places = this.holes.map((hole) => hole.getAttribute("transform").match(/[\d.]+/g));
    this.onHole = () => {};
    this.holes.forEach((hole, index) => {
      hole.addEventListener("click", () => hole.hasAttribute("role") && this.onHole(index));
      hole.addEventListener("keydown", (event) => {
        if (event.key !== "Enter" && event.key !== " ") return;
        event.preventDefault();
        this.onHole(index);
      });
    });
  }

  name(hole) {
    return this.holes[hole].dataset.name;
  }

  show(scene) {
    this.holes.forEach((hole, index) => {
      hole.setAttribute("class", `hole ${scene.holes[index]}`);
      hole.querySelector("use").setAttribute("href", `#hole-${scene.holes[index]}`);
    });
    this.floes.forEach((floe, index) => {
      const melting = floe.classList.toggle("melting", scene.melting.includes(index));
      setAttribute(this.drops[index], "display", melting ? null : "none");
    });
    this.figures.forEach((figure, seat) => {
      const place = this.places[scene.figures[seat]];
      figure.getAnimations().forEach((animation) => animation.cancel());
      setAttribute(figure, "display", place ? null : "none");
      if (place) figure.setAttribute("transform", `translate(${place.join(" ")})`);
    });
    this.mark("touched", scene.touched ?? []);
    // Only steps that were recorded leave footprints.
    const known = (scene.walks ?? []).filter((walk) => walk.length > 2);
    this.trail.setAttribute("d", known.map((walk) => "M" + walk.map((hole) => this.places[hole]).join(" ")).join(""));
    this.tubs.forEach((row, seat) => this.showTub(row, scene, seat));
    if (this.dice) this.showDice(scene.roll);
  }

  showTub(row, scene, seat) {
    const fish = (size, count) => Array.from({ length: Math.min(count, 30) }, () =>
      make("svg", { class: size, viewBox: "-31 -20 62 40" }, make("use", { href: "#fish" })));
    row.querySelector(".tub").replaceChildren(...fish("big", scene.tubs[seat][0]), ...fish("small", scene.tubs[seat][1]));
    row.querySelector(".score").textContent = scene.scores[seat];
    row.dataset.points = scene.points[seat];
    row.classList.toggle("active", seat === scene.seat);
    row.classList.toggle("winner", scene.winners.includes(seat));
  }

  showDice(roll) {
    this.dice.toggleAttribute("data-none", !roll);
    if (!roll) return;
    const [symbol, white, blue, sign] = roll;
    const use = (part, drawing, y) => {
      const element = this.dice.querySelector(part);
      element.setAttribute("href", `#${drawing}`);
      element.setAttribute("y", y);
    };
    use(".symbol", `sign-${symbol}`, -11);
    use(".white", `row-${white ?? 0}`, 31);
    use(".sign", sign ?? "pips-0", blue ? -11 : 0);
    use(".blue", `${sign ? "row" : "pips"}-${blue ?? 0}`, sign ? 31 : 0);
    setAttribute(this.dice.querySelector(".blue-die"), "display", blue || sign ? null : "none");
  }

  mark(kind, holes) {
    this.holes.forEach((hole, index) => hole.classList.toggle(kind, holes.includes(index)));
  }

  /** Lets those holes be pressed, by hand or by keyboard. */
  offer(pressable, pressed = null) {
    this.holes.forEach((hole, index) => {
      const offered = pressable(index);
      const label = `${this.name(index)}, ${this.words[hole.classList[1]]}`;
      setAttribute(hole, "role", offered ? "button" : null);
      setAttribute(hole, "tabindex", offered ? 0 : null);
      setAttribute(hole, "aria-label", offered ? label : null);
      setAttribute(hole, "aria-hidden", offered ? null : true);
      setAttribute(hole, "aria-pressed", offered && pressed ? pressed.includes(index) : null);
    });
  }

  walk(scene) {
    if (!scene.walks?.length || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const steps = scene.walks.flatMap((walk, index) => walk.slice(index && 1));
    const frames = steps.map((hole) => ({ transform: `translate(${this.places[hole].join("px,")}px)` }));
    this.figures[scene.seat].animate(frames, { duration: 300 * steps.length });
  }

  /** The position in words, for a screen reader. */
  describe(scene, names) {
    const list = (label, wanted) => {
      const holes = this.holes.filter(wanted).map((hole) => hole.dataset.name);
      return holes.length ? [`${label}: ${holes.join(", ")}`] : [];
    };
    return [
      ...scene.figures.flatMap((hole, seat) => hole < 0 ? [] : fill(this.words.on, { player: names[seat], hole: this.name(hole) })),
      ...["o", "f"].flatMap((state) => list(this.words[state], (_, index) => scene.holes[index] === state)),
      ...list(this.words.melting, (hole) => scene.melting.includes(Number(hole.dataset.floe))),
    ].join(". ");
  }
}
