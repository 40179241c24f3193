// Enlarging a card on a board, and opening a pile.
import { button, fill, h, showSvg } from "../common/dom.js";

const [HOVER_DELAY, HOLD_DELAY, WIDTH] = [350, 450, 250];

/** A touch that would choose a move must be held instead. Returns the element to put beside the board. */
export function closerLook(board, link) {
  const enlarged = h(".close-up", { popover: "manual", "aria-hidden": "true" });
  const opened = h("dialog.pile", { onclick: ({ target }) => target === opened && opened.close(), onkeydown: (event) => event.stopPropagation() });
  let [timer, wasHeld, current] = [0, false, null];

  function hide() {
    clearTimeout(timer);
    current = null;
    if (enlarged.isConnected) enlarged.togglePopover?.(false);
  }

  function enlarge(face) {
    if (!face.isConnected) return;
    const [tall, place] = [Number(face.dataset.height), face.getBoundingClientRect()];
    const height = (WIDTH * tall) / 126;
    showSvg(enlarged, `<svg viewBox="0 0 126 ${tall}" width="${WIDTH}" height="${height}">${face.innerHTML}</svg>`);
    const beside = [place.right + 8, place.left - WIDTH - 8].find((left) => left >= 0 && left + WIDTH <= innerWidth);
    const top = beside === undefined ? (place.top > height + 8 ? place.top - height - 8 : place.bottom + 8) : place.top + (place.height - height) / 2;
    Object.assign(enlarged.style, { left: `${beside ?? (innerWidth - WIDTH) / 2}px`, top: `${Math.max(4, Math.min(top, innerHeight - height - 4))}px` });
    enlarged.togglePopover?.(true);
  }

  async function open(pile) {
    hide();
    const label = pile.querySelector(".wb-opener").dataset.label;
    const { result } = await link.ask("open_pile", { names: JSON.parse(pile.dataset.pile) });
    if (!result) return;
    fill(opened, h("", null, h(".row", null, h("h3.grow", null, label), button("Close", () => opened.close())),
      h(".pile-cards", null, result.map(([face, count]) => h("", null, showSvg(h(), face), count > 1 && `×${count}`)))));
    if (opened.open) return;
    enlarged.after(opened);
    opened.showModal();
  }

  const faceAt = ({ target }) => target.closest("g:has(> title)")?.querySelector(".wb-face") ?? null;
  board.addEventListener("pointerover", (event) => {
    const face = faceAt(event);
    if (event.pointerType === "touch" || face === current) return;
    hide();
    if ((current = face)) timer = setTimeout(() => enlarge(face), HOVER_DELAY);
  });
  board.addEventListener("pointerleave", ({ pointerType }) => pointerType === "touch" || hide());
  board.addEventListener("pointerdown", (event) => {
    const face = faceAt(event);
    hide();
    wasHeld = false;
    if (face && event.pointerType === "touch") timer = setTimeout(() => ((wasHeld = true), enlarge(face)), HOLD_DELAY);
  });
  board.addEventListener("pointercancel", hide);
  board.addEventListener("contextmenu", (event) => wasHeld && event.preventDefault());
  board.addEventListener("click", (event) => {
    clearTimeout(timer);
    const [pile, face] = [event.target.closest("[data-pile]"), faceAt(event)];
    const isMove = event.target.closest(".wb-open, .wb-picked, .wb-readable");
    if (wasHeld || (pile && !isMove)) event.stopImmediatePropagation();
    if (wasHeld || isMove) return;
    if (pile) open(pile);
    else if (face) enlarge(face);
  }, true);
  board.addEventListener("keydown", (event) => {
    if (!event.target.matches(".wb-opener") || (event.key !== "Enter" && event.key !== " ")) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    open(event.target.closest("[data-pile]"));
  }, true);
  new MutationObserver(hide).observe(board, { childList: true });
  enlarged.onclick = hide;
  opened.onclose = () => opened.remove();
  return enlarged;
}
