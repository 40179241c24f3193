// Choosing a move, by clicking the things that it names or its button.
import { button, fill, h } from "./dom.js";

const MOST_BUTTONS = 24;

export function picker(board, choose) {
  const prompt = h(".prompt", { "aria-live": "polite" });
  const buttons = h(".row");
  const element = h(".picker", null, prompt, buttons);
  let moves = [];
  let picked = [];
  let showAll = false;

  const candidates = () => moves.filter((move) => picked.every((key, at) => move.clicks[at] === key));
  const nextKeys = () => new Set(candidates().map((move) => move.clicks[picked.length]));
  const shapes = () => [...board.querySelectorAll("[data-key]")];

  function click(key) {
    if (picked.includes(key) && !nextKeys().has(key)) picked = picked.slice(0, picked.indexOf(key));
    else if (nextKeys().has(key)) picked.push(key);
    else if (moves.some((move) => move.clicks[0] === key)) picked = [key];
    else return;
    const left = candidates();
    if (picked.length && left.length === 1 && left[0].clicks.length === picked.length) choose(left[0].pick);
    else draw();
  }

  function draw() {
    const open = nextKeys();
    const onBoard = new Set();
    for (const shape of shapes()) {
      const { key } = shape.dataset;
      const usable = open.has(key) || picked.includes(key);
      onBoard.add(key);
      shape.classList.toggle("wb-open", open.has(key));
      shape.classList.toggle("wb-picked", picked.includes(key));
      for (const [name, value] of [["tabindex", 0], ["role", "button"]]) {
        if (usable) shape.setAttribute(name, value);
        else shape.removeAttribute(name);
      }
    }
    const distinct = [...new Map(candidates().reverse().map((move) => [move.label, move])).values()].reverse();
    const byClicking = (move) => !picked.length && move.clicks.length && move.clicks.every((key) => onBoard.has(key));
    const listed = showAll ? distinct : distinct.filter((move) => !byClicking(move)).slice(0, MOST_BUTTONS);
    fill(
      buttons,
      listed.map((move) => button(move.label, () => choose(move.pick), { className: "wb-move" })),
      listed.length < distinct.length && button("All moves", () => ((showAll = true), draw())),
      picked.length > 0 && button("Cancel", () => ((picked = []), draw())),
    );
  }

  board.onclick = (event) => click(event.target.closest("[data-key]")?.dataset.key ?? "");
  board.onkeydown = (event) => {
    if (event.key === "Escape") click(picked[0] ?? "");
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    board.onclick(event);
  };

  element.show = (offered, hint) => {
    moves = offered.map((move, pick) => ({ ...move, pick }));
    picked = [];
    showAll = false;
    prompt.textContent = hint;
    element.toggleAttribute("data-deciding", moves.length > 0);
    draw();
  };
  return element;
}
