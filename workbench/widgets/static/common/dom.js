// Building elements, and talking to the widget's Python side.
import { afterPress, guardButtons } from "./clicks.js";
import { keepStill } from "./still.js";

const [FIRST_RETRY, PATIENCE] = [3000, 12000];
const LARGEST_UPLOAD = 9e6; // more would drop JupyterLab's connection to the kernel
const TYPED = "input[type=text], input[type=number], textarea";
const STEPPER_LABELS = ["+", "−", "‹", "›", "Previous", "Next", "Undo", "Redo"];
const NO_ANSWER = "The workbench is not answering. It may be busy; if it has stopped, start it again and reload this page.";

/** h("button.primary", {onclick}, "Save"). Strings become text nodes, so users' text stays text. */
export function h(selector = "", properties, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  element.className = classes.map((name) => `wb-${name}`).join(" ");
  for (const [name, value] of Object.entries(properties ?? {})) {
    if (value == null) continue;
    if (/^(aria-|data-|role$)/.test(name)) element.setAttribute(name, value);
    else element[name] = value;
  }
  return fill(element, ...children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child != null && child !== false));
  return element;
}

/** Show SVG that Python drew and escaped. */
export function showSvg(element, markup) {
  if (element.markup !== markup) element.innerHTML = element.markup = markup;
  return element;
}

/** Rebuild only when `shape` changes, so that focus and drags survive other updates. */
export function rebuild(element, shape, build) {
  const key = JSON.stringify(shape);
  if (element.shape === key) return;
  element.shape = key;
  fill(element, build());
}

/** A double click acts once, except on a stepper such as + or Undo, or with the property `data-repeats`. */
export function button(label, onclick, properties) {
  return h("button", { type: "button", onclick, "data-repeats": STEPPER_LABELS.includes(label) || null, ...properties }, label);
}

export function labelled(label, control) {
  return h("label.labelled", null, h("span", null, label), control);
}

/** What stands in for results until there are some. */
export const emptyState = (title, ...hint) => h(".empty", null, h("b", null, title), h("span", null, hint));

/** `options` are [value, text] pairs. */
export function setOptions(select, options, value) {
  rebuild(select, options, () => options.map(([option, text]) => h("option", { value: option }, text)));
  select.value = value;
  return select;
}

/** A row of buttons of which one is on. */
export function segments(label, names, choose) {
  const buttons = names.map((name) => button(name, () => choose(name)));
  const element = h(".segments", { role: "group", "aria-label": label }, buttons);
  element.show = (chosen) => buttons.forEach((each, at) => each.setAttribute("aria-pressed", names[at] === chosen));
  return element;
}

/** One menu a seat. Until it is used, it follows the first choice, which changes when a bot has trained. */
export function seatMenus(changed) {
  const element = h(".seat-menus");
  const menus = () => [...element.querySelectorAll("select")];
  element.values = () => menus().map((menu) => menu.value);
  element.show = (seats, choices, chosen) => {
    rebuild(element, seats, () => seats.map((seat) => labelled(seat, h("select", { onchange: ({ target }) => ((target.isChosen = true), changed?.(element.values())) }))));
    menus().forEach((menu, seat) => {
      const value = chosen?.[seat] ?? (menu.isChosen ? menu.value : choices[0]);
      const names = [...new Set([...choices, value])];
      setOptions(menu, names.map((name) => [name, name === "human" ? "You" : name]), value);
    });
  };
  return element;
}

/** A button that asks for a file, and hands `chosen` its name and the buffers of a request. */
export function filePicker(label, accept, link, chosen) {
  const input = h("input", { type: "file", accept, hidden: true, "aria-label": `${label} from a file` });
  input.onchange = async () => {
    const [file] = input.files;
    if (file.size > LARGEST_UPLOAD) link.say(`${file.name} is over 9 MB, the most that a page can send. Open it by its path in a notebook.`);
    else chosen(file.name, [await file.arrayBuffer()]);
    input.value = "";
  };
  return [button(label, () => input.click()), input];
}

/** Save the data of a request's answer as a file. */
export function download({ data }, name) {
  if (!data) return;
  const href = URL.createObjectURL(new Blob([data]));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10000);
}

export const count = (number) => number.toLocaleString("en");
export const plural = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
export const spaced = (name) => name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
export const uniqueId = () => Math.random().toString(36).slice(2);

/**
 * Requests go one at a time, in order. Those waiting under the same `merge` key collapse into the
 * newest, so a fast drag never builds up a queue. Each resolves to {result, data, error}.
 * `args` may be a function, to be called once earlier requests, such as a rename, have been answered.
 */
export function connect(model, root) {
  const alert = h(".alert.said", { role: "alert", hidden: true });
  const waiting = [];
  let flying = null;
  let [silence, retry] = [0, 0];
  const clickedButton = guardButtons(root, (clicked) => link.pending((call) => call.clicked === clicked));

  const link = {
    alert,
    onsettled() {},
    /** Whether something typed has yet to be answered by Python. `ontyping` hears when that changes. */
    typing: false,
    ontyping() {},
    pending: (test = () => true) => [flying, ...waiting].some((call) => call && test(call)),
    say(message) {
      alert.hidden = !message;
      fill(alert, h("span", null, message), button("Dismiss", () => link.say("")));
      if (message && alert.offsetParent) alert.scrollIntoView({ block: "nearest" });
    },
    ask(request, args = {}, options = {}) {
      return new Promise((resolve) => {
        const last = waiting.at(-1);
        if (options.merge && last?.merge === options.merge) waiting.pop().resolve({});
        waiting.push({ id: uniqueId(), request, args, resolve, clicked: clickedButton(), ...options });
        root.toggleAttribute("data-waiting", true);
        afterPress(sendNext);
      });
    },
  };

  /** A dropped connection loses a request or its answer. Python does a repeated one only once. */
  function deliver(message, buffers, wait) {
    retry = setTimeout(() => root.isConnected && deliver({ ...message, again: true }, buffers, Math.min(2 * wait, PATIENCE)), buffers ? 5 * PATIENCE : wait);
    try {
      model.send(message, undefined, buffers);
    } catch {
      link.say(NO_ANSWER);
    }
  }

  function sendNext() {
    if (!flying && waiting.length) {
      flying = waiting.shift();
      const { id, request, args, buffers } = flying;
      silence = setTimeout(() => link.say(NO_ANSWER), PATIENCE);
      deliver({ id, request, args: typeof args === "function" ? args() : args }, buffers, FIRST_RETRY);
    }
    root.toggleAttribute("data-waiting", Boolean(flying));
  }

  model.on("msg:custom", (reply, buffers) => {
    if (!flying || reply.reply_to !== flying.id) return;
    const call = flying;
    flying = null;
    [silence, retry].forEach(clearTimeout);
    if (reply.error || !call.quiet || alert.textContent.startsWith(NO_ANSWER)) link.say(reply.mark && root.querySelector(".wb-ability")?.offsetParent ? "" : (reply.error ?? ""));
    sendNext();
    call.resolve({ ...reply, data: buffers?.[0] });
    noteTyping();
    link.onsettled();
  });

  let uncommitted = false;
  function noteTyping() {
    const typing = uncommitted || (link.typing && link.pending());
    if (typing !== link.typing) link.ontyping((link.typing = typing));
  }
  root.addEventListener("input", ({ target }) => target.matches(TYPED) && ((uncommitted = true), noteTyping()));
  for (const type of ["change", "focusout"]) root.addEventListener(type, () => ((uncommitted = false), afterPress(noteTyping)));
  showDesignNews(model, root, link);
  keepStill(model, root);
  return link;
}

/** Above a widget: a change to the design's files that did not load or that clashes with unsaved edits, and any notices. */
function showDesignNews(model, root, link) {
  const [files, notices] = [h(".news", { role: "alert", hidden: true }), h(".notices")];
  const settle = (label, keep_mine) => button(label, () => link.ask("settle_clashes", { keep_mine }));
  const notice = ({ title, time, lines = [], buttons = [] }) =>
    h(".news.notice", { role: "alert" }, h("", null, h("b", null, title), time && ` (${when(time)})`), h("ul", { tabIndex: 0 }, lines.map((line) => h("li", null, line))),
      buttons.length > 0 && h(".row", null, buttons.map(({ label, request, args }) => button(label, () => link.ask(request, args ?? {})))));
  function show() {
    const { trouble = "", clashes = [], notes = [], notices: listed = [] } = model.get("news") ?? {};
    files.hidden = !trouble && !clashes.length && !notes.length;
    rebuild(files, [trouble, clashes, notes], () => [
      trouble && h(".alert", null, h("span", null, h("b", null, "The last change was not loaded, so the design before it is still running.\n"), trouble)),
      clashes.length > 0 && [
        h("b", null, "The files changed where you have unsaved edits. Which should stand?"),
        h("ul", null, clashes.map((clash) => h("li", null, clash))),
        h(".row", null, settle("Keep mine", true), settle("Take the file’s", false)),
      ],
      notes.length > 0 && h(".row", null, h(".grow", null, notes.map((note) => h("", null, note))), button("Dismiss", () => link.ask("dismiss_notes"))),
    ]);
    // A notice that has not changed keeps its element, so a click on it survives a change to another.
    const kept = new Map([...notices.children].map((element) => [element.shape, element]));
    const elements = listed.map((each) => kept.get(JSON.stringify(each)) ?? Object.assign(notice(each), { shape: JSON.stringify(each) }));
    for (const element of kept.values()) if (!elements.includes(element)) element.remove();
    elements.forEach((element, at) => notices.children[at] === element || notices.insertBefore(element, notices.children[at] ?? null));
    notices.hidden = !listed.length;
  }
  // Widgets fill their root once, just after they connect.
  queueMicrotask(() => root.prepend(files, notices));
  model.on("change:news", show);
  show();
}

/** Tell Python as a widget comes into view and leaves it. Returns the function that stops this. */
export function tellWhenShown(root, link) {
  let visible = null;
  const sizes = new ResizeObserver(() => {
    if (visible !== root.clientWidth > 0) link.ask("shown", { visible: (visible = root.clientWidth > 0) }, { quiet: true });
  });
  sizes.observe(root);
  return () => sizes.disconnect();
}

/** The element that a widget draws in. Keys pressed there are kept from JupyterLab's shortcuts. */
export function mount(el, name) {
  const root = h(`.root.${name}`, { "data-lm-suppress-shortcuts": "true" });
  // A notebook cancels Enter even so, and a box would then never report what was typed.
  root.addEventListener("keydown", (event) => event.key === "Enter" && !event.shiftKey && !event.ctrlKey && !event.metaKey && event.stopPropagation());
  el.append(root);
  return root;
}

/** One menu for each thing that is chosen before a game. */
export function choiceMenus() {
  const element = h(".seat-menus");
  element.values = () => Object.fromEntries([...element.querySelectorAll("select")].map((menu) => [menu.name, menu.value]));
  element.show = (choices) => {
    element.hidden = !choices.length;
    rebuild(element, choices, () => choices.map(({ name, label, options, value }) =>
      labelled(label, setOptions(h("select", { name }), options.map((option) => [option, option || "The usual"]), value))));
  };
  return element;
}

export const when = (time) => new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
