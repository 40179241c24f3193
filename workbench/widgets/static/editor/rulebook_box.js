// A text box for a rulebook, which colours it, marks a mistake and completes words.
import { fill, h, uniqueId } from "../common/dom.js";

const COLOURED = /(^[^\s:#][^:\n]*:|#.*|\{[^{}\n]*\}|"[^"\n]*")/m;
const MOST_OPTIONS = 12;

function coloured(text) {
  const kindOf = (part) => ({ "#": "remark", "{": "slider", '"': "quoted" })[part[0]] ?? "heading";
  return text.split(COLOURED).map((part, at) => (at % 2 ? h(`span.as-${kindOf(part)}`, null, part) : part));
}

/** `complete(before)` resolves to {typed, options}, and `changed()` hears of each edit. */
export function rulebookBox(complete, changed) {
  // The box's own letters are clear. What shows is a copy that lies under it, and that gives it its size.
  const box = h("textarea", { spellcheck: false, autocapitalize: "off", "aria-label": "Rulebook", "aria-autocomplete": "list" });
  const [copy, ruler] = [h("pre", { "aria-hidden": true }), h("pre.ruler", { "aria-hidden": true })];
  const list = h("ul.completions", { role: "listbox", id: uniqueId(), hidden: true, "aria-label": "Completions" });
  box.setAttribute("aria-controls", list.id);
  const element = h(".rulebook-box", null, copy, ruler, box, list);
  let [typed, options, chosen] = ["", [], -1];

  /** Where a place in the text is, from the top left of the box. */
  element.placeOf = (at) => {
    const spot = h("span", null, "\u200b");
    fill(ruler, box.value.slice(0, at), spot, box.value.slice(at));
    return { left: spot.offsetLeft, top: spot.offsetTop + spot.offsetHeight };
  };

  element.draw = (mark) => {
    const [start, end] = mark ? [mark.before.length, mark.before.length + mark.marked.length] : [0, 0];
    const text = `${box.value}\n`;
    const lineStart = text.lastIndexOf("\n", start - 1) + 1;
    const lineEnd = Math.max(text.indexOf("\n", end), end);
    fill(copy, mark ? [coloured(text.slice(0, lineStart)), coloured(text.slice(lineStart, start)), h("mark", null, text.slice(start, end)), text.slice(end, lineEnd), coloured(text.slice(lineEnd))] : coloured(text));
  };

  /** As if it were typed, so that the browser's own undo takes it back. */
  element.replace = (start, end, text) => {
    box.focus({ preventScroll: true });
    box.setSelectionRange(start, end);
    if (document.execCommand("insertText", false, text)) return;
    box.setRangeText(text, start, end, "end");
    box.oninput({});
  };

  function close() {
    [list.hidden, options] = [true, []];
    box.removeAttribute("aria-activedescendant");
  }

  function accept(option) {
    element.replace(box.selectionStart - typed.length, box.selectionStart, `${option} `);
    offer();
  }

  function drawList() {
    const onpointerdown = (option) => (event) => (event.preventDefault(), accept(option));
    fill(list, options.map((option, at) => h("li", { role: "option", id: `${list.id}-${at}`, "aria-selected": at === chosen, onpointerdown: onpointerdown(option) }, option)));
    if (chosen >= 0) box.setAttribute("aria-activedescendant", `${list.id}-${chosen}`);
    list.children[chosen]?.scrollIntoView({ block: "nearest" });
  }

  async function offer(all = false) {
    const before = box.value.slice(0, box.selectionStart);
    const found = await complete(before);
    if (!found || document.activeElement !== box || before !== box.value.slice(0, box.selectionStart)) return;
    [typed, options, chosen] = [found.typed, found.options.slice(0, all ? undefined : MOST_OPTIONS), -1];
    list.hidden = !options.length;
    const { left, top } = element.placeOf(before.length - typed.length);
    Object.assign(list.style, { left: `${Math.max(0, Math.min(left, element.clientWidth - 230))}px`, top: `${top + 2}px` });
    drawList();
  }

  box.oninput = ({ inputType, data }) => {
    close();
    element.draw();
    changed();
    if (inputType === "insertText" && data?.length === 1 && /[\p{L} ]/u.test(data)) offer();
  };
  box.onblur = box.onpointerdown = close;
  box.onkeydown = (event) => {
    const { key } = event;
    if (key === " " && event.ctrlKey) offer(true);
    else if (options.length && (key === "ArrowDown" || key === "ArrowUp")) {
      chosen = key === "ArrowDown" ? (chosen + 1) % options.length : (chosen <= 0 ? options.length : chosen) - 1;
      drawList();
    } else if (options.length && (key === "Tab" || (key === "Enter" && chosen >= 0))) accept(options[Math.max(chosen, 0)]);
    else if (key === "Enter" && !(event.shiftKey || event.ctrlKey || event.metaKey)) {
      const line = box.value.slice(0, box.selectionStart).split("\n").at(-1);
      element.replace(box.selectionStart, box.selectionEnd, `\n${line.trim() ? line.match(/^ */)[0] : ""}${line.trimEnd().endsWith(":") ? "  " : ""}`);
    } else return void (/^(Escape|Arrow|Home|End|Page)/.test(key) && close());
    event.preventDefault();
  };
  return Object.assign(element, { box });
}
