// A card with a handle over each element, to drag and to resize. Places are percentages of the card.
import { h, rebuild, showSvg, uniqueId } from "../common/dom.js";

const [SNAP, LEAST, SAFE_MILLIMETRES] = [1.2, 1, 3];
const AXES = [["x", "width"], ["y", "height"]];
const GRIPS = ["nw", "ne", "sw", "se", "n", "s", "w", "e"];
const rounded = (value) => Math.round(value * 10) / 10;

export const nameOf = ({ kind, column, text, picture }) => `${kind[0].toUpperCase()}${kind.slice(1)}${column || text || picture ? `: ${column || text || picture}` : ""}`;

/** The element, moved or shrunk as little as it takes to lie on the card. */
export function onCard(element) {
  const kept = { ...element };
  for (const [start, size] of AXES) {
    kept[size] = rounded(Math.min(100, Math.max(LEAST, kept[size])));
    kept[start] = rounded(Math.min(100 - kept[size], Math.max(0, kept[start])));
  }
  return kept;
}

export const safeMargins = (millimetres) => millimetres.map((side) => Math.ceil((1000 * SAFE_MILLIMETRES) / side) / 10);

/** `share` is 0 for the left or top, and 1 for the other side. One element is aligned with the safe zone, and several with each other. */
export function aligned(elements, chosen, axis, share, millimetres) {
  const [[start, size], margin] = [AXES[axis], safeMargins(millimetres)[axis]];
  const group = chosen.map((at) => elements[at]);
  const [low, high] = group.length > 1 ? [Math.min(...group.map((each) => each[start])), Math.max(...group.map((each) => each[start] + each[size]))] : [margin, 100 - margin];
  return elements.map((each, at) => (chosen.includes(at) ? onCard({ ...each, [start]: low + (high - low - each[size]) * share }) : each));
}

export function layoutStage(editing) {
  const [picture, handles, safe] = [h(".stage-face"), h(".handles"), h(".safe-zone")];
  const guides = [h(".guide", { hidden: true, "data-axis": "x" }), h(".guide", { hidden: true, "data-axis": "y" })];
  const element = h(".stage", null, picture, safe, handles, guides);
  let margins = [0, 0];

  /** How much further to go so that one of these edges meets another element's, the safe zone or the middle. */
  function snap(axis, edges, others) {
    const [start, size] = AXES[axis];
    const lines = [0, margins[axis], 50, 100 - margins[axis], 100, ...others.flatMap((each) => [each[start], each[start] + each[size]])];
    const [nearest] = lines.flatMap((line) => edges.map((edge) => [line - edge, line])).filter(([gap]) => Math.abs(gap) < SNAP).sort(([a], [b]) => Math.abs(a) - Math.abs(b));
    guides[axis].hidden = !nearest;
    if (nearest) guides[axis].style[axis ? "top" : "left"] = `${nearest[1]}%`;
    return nearest?.[0] ?? 0;
  }

  function dragged(before, lead, grip, offsets, snaps) {
    const after = before.map((each) => ({ ...each }));
    const others = snaps ? before.filter((_, at) => !editing.chosen.includes(at)) : null;
    AXES.forEach(([start, size], axis) => {
      const { [start]: from, [size]: length } = before[lead];
      const [isStart, isEnd] = [...(axis ? "ns" : "we")].map((side) => grip.includes(side));
      if (grip && !isStart && !isEnd) return;
      const shares = grip ? [Number(isEnd)] : [0, 0.5, 1];
      const offset = offsets[axis] + (others ? snap(axis, shares.map((share) => from + length * share + offsets[axis]), others) : 0);
      if (isEnd) after[lead][size] = Math.min(length + offset, 100 - from);
      else if (isStart) {
        after[lead][start] = Math.max(0, Math.min(from + offset, from + length - LEAST));
        after[lead][size] = from + length - after[lead][start];
      } else editing.chosen.forEach((at) => (after[at][start] += offset));
    });
    return after.map(onCard);
  }

  element.onpointerdown = (event) => {
    const handle = event.target.closest(".wb-handle");
    if (!handle || event.button) return editing.choose([]);
    const at = Number(handle.dataset.at);
    if (event.shiftKey) return editing.toggle(at);
    if (!editing.chosen.includes(at)) editing.choose([at]);
    const [before, grip, gesture, area] = [editing.elements, event.target.dataset.grip ?? "", uniqueId(), element.getBoundingClientRect()];
    let hasMoved = false;
    element.setPointerCapture(event.pointerId);
    element.onpointermove = ({ clientX, clientY, altKey }) => {
      const [across, down] = [clientX - event.clientX, clientY - event.clientY];
      if ((hasMoved ||= Math.hypot(across, down) > 3)) editing.change(dragged(before, at, grip, [(100 * across) / area.width, (100 * down) / area.height], !altKey), gesture);
    };
    element.onlostpointercapture = () => {
      element.onpointermove = null;
      guides.forEach((guide) => (guide.hidden = true));
      if (!hasMoved) editing.choose([at]);
      handles.children[at]?.focus({ preventScroll: true });
    };
  };

  let nudges = uniqueId();
  element.onkeyup = () => (nudges = uniqueId());
  element.onkeydown = (event) => {
    const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
    const at = Number(event.target.dataset.at);
    if (event.key === "Enter" || (step && !editing.chosen.includes(at))) editing.choose([at]);
    if (step) editing.change(dragged(editing.elements, at, "", step.map((way) => way * (event.shiftKey ? 5 : 0.5)), false), nudges);
    else if (event.key === "Delete" || event.key === "Backspace") editing.remove();
    else return;
    event.preventDefault();
  };

  element.show = ({ face, millimetres }) => {
    showSvg(picture, face);
    margins = safeMargins(millimetres);
    safe.style.inset = `${margins[1]}% ${margins[0]}%`;
    rebuild(handles, editing.elements.length, () => editing.elements.map((_, at) =>
      h(".handle", { tabIndex: 0, role: "button", "data-at": at }, GRIPS.map((grip) => h("i", { "data-grip": grip })))));
    editing.elements.forEach((each, at) => {
      const handle = handles.children[at];
      Object.assign(handle.style, { left: `${each.x}%`, top: `${each.y}%`, width: `${each.width}%`, height: `${each.height}%` });
      handle.setAttribute("aria-label", nameOf(each));
      handle.setAttribute("aria-pressed", editing.chosen.includes(at));
    });
  };
  return element;
}
