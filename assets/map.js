// Panning and zooming a map, which follows a finger too closely to go through the app.

/** The most of a map that is shown at first, and the least that ever is, in its own units. */
const [COMFORTABLE, NEAREST] = [620, 150];
/** A finger that moves further than this many pixels was not tapping. */
const SLIP = 8;

/** @typedef {{ x: number, y: number, across: number, name: string, here: string }} View */
/** @type {WeakMap<SVGSVGElement, View>} */
const views = new WeakMap();
/** @type {Map<number, { x: number, y: number }>} */
const fingers = new Map();
/** @type {SVGSVGElement | null} */
let held = null;
let moved = 0;

const maps = () => /** @type {NodeListOf<SVGSVGElement>} */ (document.querySelectorAll(".map svg"));
/** @param {SVGSVGElement} svg */
const bounds = (svg) => (svg.dataset.bounds ?? "").split(" ").map(Number);
/** @param {EventTarget | null} target */
const mapAt = (target) => (target instanceof Element ? target.closest(".map svg") : null);
/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
/** @param {SVGSVGElement} svg */
const shape = (svg) => svg.clientHeight / svg.clientWidth || 1;

/**
 * Keeps some of the map in sight, and draws that.
 * @param {SVGSVGElement} svg
 * @param {View} view
 */
function show(svg, view) {
  const [left, top, width, height] = bounds(svg);
  view.across = clamp(view.across, NEAREST, Math.max(width, height / shape(svg), NEAREST));
  const down = view.across * shape(svg);
  /** @type {(at: number, start: number, length: number, seen: number) => number} */
  const within = (at, start, length, seen) =>
    seen >= length ? start + length / 2 : clamp(at, start + seen / 2, start + length - seen / 2);
  view.x = within(view.x, left, width, view.across);
  view.y = within(view.y, top, height, down);
  views.set(svg, view);
  const box = `${view.x - view.across / 2} ${view.y - down / 2} ${view.across} ${down}`;
  if (svg.getAttribute("viewBox") !== box) svg.setAttribute("viewBox", box);
}

/** Fits a new map, and follows the party when it nears the edge of the view. */
function follow() {
  for (const svg of maps()) {
    const [name, marker] = [`${svg.ariaLabel} ${svg.dataset.taps}`, svg.querySelector("circle")];
    const [left, top, width, height] = bounds(svg);
    const [x, y] = marker
      ? [marker.cx.baseVal.value, marker.cy.baseVal.value]
      : [left + width / 2, top + height / 2];
    const [known, here] = [views.get(svg), `${x} ${y}`];
    const across = marker && svg.dataset.taps ? COMFORTABLE : Infinity;
    const view = known?.name === name ? known : { x, y, across, name, here };
    const reach = view.across * 0.35;
    const isNear = Math.abs(x - view.x) < reach && Math.abs(y - view.y) < reach * shape(svg);
    if (view.here !== here && marker && (!isNear || view.across > 2 * COMFORTABLE)) {
      Object.assign(view, { x, y, across: Math.min(view.across, COMFORTABLE) });
    }
    show(svg, Object.assign(view, { here }));
  }
}

/**
 * @param {SVGSVGElement} svg
 * @param {number} by
 * @param {{ x: number, y: number }} [shift] In pixels.
 */
function move(svg, by, shift = { x: 0, y: 0 }) {
  const view = views.get(svg);
  if (!view) return;
  const scale = view.across / svg.clientWidth;
  const [x, y] = [view.x - shift.x * scale, view.y - shift.y * scale];
  show(svg, { ...view, x, y, across: view.across / by });
}

addEventListener("hackpack-map", () => requestAnimationFrame(follow));
addEventListener("resize", follow);
addEventListener("afterprint", follow);
addEventListener("beforeprint", () => {
  for (const svg of maps()) svg.setAttribute("viewBox", bounds(svg).join(" "));
});

document.addEventListener("pointerdown", (event) => {
  const svg = mapAt(event.target);
  if (!(svg instanceof SVGSVGElement)) return;
  moved = fingers.size ? Infinity : 0;
  held = svg;
  fingers.set(event.pointerId, { x: event.clientX, y: event.clientY });
});

document.addEventListener("pointermove", ({ pointerId, clientX: x, clientY: y }) => {
  const last = fingers.get(pointerId);
  if (!last || !held) return;
  const other = [...fingers].find(([id]) => id !== pointerId)?.[1];
  /** @param {{ x: number, y: number }} one */
  const apart = (one) => (other ? Math.hypot(one.x - other.x, one.y - other.y) || 1 : 1);
  const shift = { x: (x - last.x) / fingers.size, y: (y - last.y) / fingers.size };
  moved += Math.hypot(shift.x, shift.y);
  fingers.set(pointerId, { x, y });
  move(held, apart({ x, y }) / apart(last), shift);
});

document.addEventListener("pointerup", ({ pointerId }) => fingers.delete(pointerId));
document.addEventListener("pointercancel", ({ pointerId }) => fingers.delete(pointerId));

document.addEventListener("click", ({ target, clientX, clientY }) => {
  const button = target instanceof HTMLElement && target.dataset.zoom ? target : null;
  const svg = button?.closest(".map")?.querySelector("svg") ?? mapAt(target);
  if (!(svg instanceof SVGSVGElement)) return;
  if (button) return move(svg, Number(button.dataset.zoom));
  if (moved > SLIP || !svg.dataset.taps) return;
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM()?.inverse());
  const detail = `${Math.round(x)} ${Math.round(y)}`;
  dispatchEvent(new CustomEvent("hackpack-map-tap", { detail }));
});
