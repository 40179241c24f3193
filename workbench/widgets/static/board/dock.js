// The prompt and moves, kept in view under a tall board, with a copy of the hand while that is out of sight.
import { fill, h } from "../common/dom.js";

const COPY_CLASSES = ["wb-open", "wb-picked"];

/** A card as a picture of its own, which passes clicks on to the one on the board. */
function copyOf(card) {
  const { width, height } = card.querySelector(".wb-ring").attributes;
  const [picture, copy] = [document.createElementNS(card.namespaceURI, "svg"), card.cloneNode(true)];
  picture.setAttribute("viewBox", `-3 -3 ${Number(width.value) + 6} ${Number(height.value) + 6}`);
  for (const name of ["data-key", "class", "role", "tabindex"]) copy.removeAttribute(name);
  picture.append(copy);
  picture.onclick = (event) => card.dispatchEvent(new PointerEvent("click", event));
  picture.mirror = () => COPY_CLASSES.forEach((name) => picture.toggleAttribute(name.replace("wb", "data"), card.classList.contains(name)));
  return picture;
}

export function dock(board, ...contents) {
  const tray = h(".tray", { "aria-hidden": true, hidden: true });
  const bar = h(".dock-bar", null, contents);
  const element = h(".dock", null, tray, bar);
  let cards = [];

  const top = (shape) => shape.getBoundingClientRect().top;
  const bottom = (shape) => shape.getBoundingClientRect().bottom;
  const isBelowBoard = () => top(bar) > top(board);
  const floor = () => Math.min(innerHeight, isBelowBoard() ? top(tray.hidden ? bar : tray) : Infinity);
  // A quarter of a card may be covered before the copies show.
  const place = () => (tray.hidden = !isBelowBoard() || !cards.some((card) => (top(card) + 3 * bottom(card)) / 4 > top(bar)));

  function mirror() {
    for (const picture of tray.children) picture.mirror();
  }

  /** `hand` has the keys of the viewer's cards. In a game with no hand, the last row with one to click stands in. */
  element.show = (hand = []) => {
    board.style.setProperty("--board-height", `${board.firstElementChild?.getAttribute("height") ?? 0}px`);
    const rows = [...board.querySelectorAll(".wb-spread")].map((row) => [...row.querySelectorAll("[data-key]:has(> .wb-ring)")]);
    const held = rows.flat().filter((card) => hand.includes(card.dataset.key));
    cards = hand.length ? held : (rows.findLast((row) => row.some((card) => card.matches(".wb-open"))) ?? []);
    fill(tray, cards.map(copyOf));
    mirror();
    place();
  };

  /** Scroll to what can be clicked next, unless some of it is in view. */
  element.reveal = () => {
    const open = [...board.querySelectorAll(".wb-open")];
    const isInView = (shape) => (!tray.hidden && cards.includes(shape)) || (top(shape) >= 0 && bottom(shape) <= floor() + 8);
    if (open.some(isInView) || !open.length) return;
    open[0].style.scrollMarginBottom = `${innerHeight - floor()}px`;
    open[0].scrollIntoView({ block: "center" });
    place();
  };

  board.addEventListener("picked", ({ detail }) => {
    mirror();
    if (detail) element.reveal();
  });
  window.addEventListener("scroll", place, { capture: true, passive: true });
  const sizes = new ResizeObserver(place);
  [board, bar].forEach((each) => sizes.observe(each));
  return element;
}
