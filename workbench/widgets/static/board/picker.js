// Choosing a move, by clicking the things that it names or its button.
import { ignoreDoubleClick } from "../common/clicks.js";
import { button, fill, h } from "../common/dom.js";

const MOST_BUTTONS = 24;

/** A square of a map stands both for itself and for whatever is on it. */
const keysOf = (shape) => (shape ? [shape.dataset.key, ...(shape.dataset.also?.split(" ") ?? [])] : []);

export function picker(board, choose) {
  const prompt = h(".prompt", { "aria-live": "polite" });
  const buttons = h(".row");
  const element = h(".picker", null, prompt, buttons);
  let moves = [];
  let picked = []; // for each click so far, the keys that it stands for
  let inspected = null; // the key whose card and ranges show
  let showAll = false;

  const candidates = () => moves.filter((move) => picked.every((keys, at) => keys.includes(move.clicks[at])));
  const nextKeys = () => new Set(candidates().map((move) => move.clicks[picked.length]));
  const overlays = () => [...board.querySelectorAll("[data-for]")];

  function click(keys, event) {
    const open = nextKeys();
    const again = picked.findIndex((earlier) => earlier[0] === keys[0]);
    const readable = keys.find((key) => overlays().some((overlay) => overlay.dataset.for === key)) ?? null;
    if (again >= 0 ? open.has(keys[0]) : keys.some((key) => open.has(key))) picked.push(keys);
    else if (again >= 0) picked = picked.slice(0, again);
    else if (moves.some((move) => keys.includes(move.clicks[0]))) picked = [keys];
    else if (readable || inspected) picked = [];
    else return;
    if (picked.length === 0) inspected = readable === inspected ? null : readable;
    else if (picked[0] === keys) inspected = readable;
    const left = candidates();
    // Selecting never makes a move: neither a first click on something that can be read, nor a click on a
    // unit that has moves of its own and whose square alone fits.
    const looking = picked.length === 1 ? inspected : !open.has(keys[0]) && moves.some((move) => move.clicks[0] === keys[0]);
    if (picked.length && !looking && left.length === 1 && left[0].clicks.length === picked.length) {
      ignoreDoubleClick(event); // or its second click would play whatever takes this card's place
      choose(left[0].pick);
    } else draw(true);
  }

  function cancel() {
    picked = [];
    inspected = null;
    draw();
  }

  function draw(byClick = false) {
    const open = nextKeys();
    const onBoard = new Set();
    const readable = new Set();
    for (const overlay of overlays()) {
      readable.add(overlay.dataset.for);
      overlay.classList.toggle("wb-shown", overlay.dataset.for === inspected);
    }
    for (const shape of board.querySelectorAll("[data-key]")) {
      const keys = keysOf(shape);
      const isOpen = keys.some((key) => open.has(key));
      const isPicked = keys.includes(inspected) || picked.some((each) => each[0] === keys[0]);
      const isReadable = keys.some((key) => readable.has(key));
      keys.forEach((key) => onBoard.add(key));
      shape.classList.toggle("wb-open", isOpen);
      shape.classList.toggle("wb-picked", isPicked);
      shape.classList.toggle("wb-readable", isReadable);
      for (const [name, value] of [["tabindex", 0], ["role", "button"]]) {
        if (isOpen || isPicked || isReadable) shape.setAttribute(name, value);
        else shape.removeAttribute(name);
      }
    }
    const distinct = [...new Map(candidates().reverse().map((move) => [move.label, move])).values()].reverse();
    // The squares that a selection can reach are too many for buttons.
    const byClicking = (move) =>
      (!picked.length || inspected) && move.clicks.length > picked.length && move.clicks.every((key) => onBoard.has(key));
    const listed = showAll ? distinct : distinct.filter((move) => !byClicking(move)).slice(0, MOST_BUTTONS);
    fill(
      buttons,
      listed.map((move) => button(move.label, () => choose(move.pick), { className: "wb-move", "data-repeats": null })),
      listed.length < distinct.length && button("All moves", () => ((showAll = true), draw())),
      picked.length > 0 && button("Cancel", cancel),
    );
    board.dispatchEvent(new CustomEvent("picked", { detail: byClick && picked.length > 0 }));
  }

  board.onclick = (event) => click(keysOf(event.target.closest("[data-key]")), event);
  board.onkeydown = (event) => {
    if (event.key === "Escape") cancel();
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    if (!event.repeat) board.onclick(event);
  };

  element.show = (offered, hint) => {
    moves = offered.map((move, pick) => ({ ...move, pick }));
    showAll = false;
    prompt.textContent = hint;
    element.toggleAttribute("data-deciding", moves.length > 0);
    cancel();
  };
  return element;
}
