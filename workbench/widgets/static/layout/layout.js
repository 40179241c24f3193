import { button, connect, fill, h, labelled, mount, rebuild, setOptions, showSvg, spaced, tellWhenShown } from "../common/dom.js";
import { sizeMenu } from "../print/size_menu.js";
import { properties } from "./properties.js";
import { layoutStage, nameOf, onCard } from "./stage.js";

const [BACK, LARGEST_FILE] = [-1, 9e6];
const BLANK = { x: 25, y: 40, width: 50, height: 12, column: "", text: "", size: 10, colour: "", fill: "", outline: "", radius: 0, align: "centre", bold: false, italic: false, font: "", picture: "", colour_column: "", colours: {}, shown_column: "", shown_value: "" };
const NEW = { text: { text: "Text" }, number: { text: "1", picture: "star", width: 21, height: 15, size: 20 }, art: { height: 35 }, icon: { picture: "star", width: 14, height: 10 }, frame: { fill: "#46566b", radius: 2 } };
const FILES = { art: "A picture with a card’s name goes on that card.", icons: "Write {name} in any text to show one.", fonts: "TTF or OTF. Choose one for any text." };

function fileShelf(kind, link) {
  const input = h("input", { type: "file", multiple: true, hidden: true, accept: kind === "fonts" ? ".ttf,.otf" : "image/*", "aria-label": `Files of ${kind}` });
  input.onchange = async () => {
    const problems = [];
    for (const file of [...input.files]) {
      if (!file.size || file.size > LARGEST_FILE) problems.push(`${file.name} is empty or over 9 MB. Put a large one in the design’s ${kind} folder yourself.`);
      else problems.push((await link.ask("upload", { kind, name: file.name }, { buffers: [await file.arrayBuffer()] })).error);
    }
    input.value = "";
    link.say(problems.filter(Boolean).join("\n"));
  };
  const listed = h(".row.tight");
  const element = h(".file-shelf", null, h(".row", null, button(`Upload ${kind}`, () => input.click()), input, h("span.help.grow", null, FILES[kind])), listed);
  element.show = ({ files }) => rebuild(listed, files[kind], () => files[kind].slice(0, 60).map(([name, src]) => h("span.file", null, src && h("img", { src, alt: "" }), kind === "icons" ? `{${name}}` : name)));
  return element;
}

function typeChooser(link) {
  const [column, value] = [h("select", { "aria-label": "Cards whose", onchange: () => draw() }), h("select", { "aria-label": "Value" })];
  const element = h("details.new-type", null, h("summary", null, "A layout for one type of card"), h(".row.fields", null, labelled("Cards whose", column), labelled("is", value),
    button("Add this layout", async () => (element.open = Boolean((await link.ask("add_front", { column: column.value, value: value.value })).error)))));
  let columns = {};
  function draw() {
    const values = Object.keys(columns[column.value] ?? {});
    setOptions(value, values.map((each) => [each, each]), values.includes(value.value) ? value.value : values[0]);
  }
  element.show = (state) => {
    columns = state.columns;
    const keys = Object.keys(columns).filter((key) => Object.keys(columns[key]).length > 0);
    setOptions(column, keys.map((key) => [key, key]), column.value || keys.find((key) => /type|kind|suit|colou?r|faction/i.test(key)) || keys[0]);
    draw();
  };
  return element;
}

function render({ model, el }) {
  const root = mount(el, "layout");
  const link = connect(model, root);
  const state = () => model.get("state");

  const editing = {
    state,
    elements: [],
    chosen: [],
    choose: (chosen) => ((editing.chosen = chosen), show()),
    toggle: (at) => editing.choose(editing.chosen.includes(at) ? editing.chosen.filter((each) => each !== at) : [...editing.chosen, at]),
    change(elements, gesture = "", chosen = editing.chosen) {
      link.ask("set_elements", { side: state().side, elements, gesture }, { merge: gesture || null });
      editing.elements = elements;
      editing.choose(chosen);
    },
    add: (added) => editing.change([...editing.elements, ...added], "", added.map((_, at) => editing.elements.length + at)),
    remove: () => editing.change(editing.elements.filter((_, at) => !editing.chosen.includes(at)), "", []),
    duplicate: () => editing.add(editing.chosen.map((at) => editing.elements[at]).map((each) => onCard({ ...each, x: each.x + 3, y: each.y + 3 }))),
    reorder(way) {
      const [from] = editing.chosen;
      if (editing.elements[from + way]) editing.change(editing.elements.with(from, editing.elements[from + way]).with(from + way, editing.elements[from]), "", [from + way]);
    },
  };

  const lookAt = (side, card) => ((editing.chosen = side === state().side ? editing.chosen : []), link.ask("look_at", { side, card }));
  const [undo, redo] = [button("Undo", () => link.ask("undo")), button("Redo", () => link.ask("redo"))];
  const [sides, styles, parts, proofs, problem] = [h(".segments", { role: "group", "aria-label": "Side" }), h(".styles"), h(".row.tight.parts"), h(".layout-proofs"), h(".alert", { role: "alert" })];
  const card = h("select", { onchange: () => lookAt(state().side, card.value) });
  const [size, stage, settings, types] = [sizeMenu((chosen) => link.ask("set_size", { size: chosen })), layoutStage(editing), properties(editing), typeChooser(link)];
  const shelves = Object.keys(FILES).map((kind) => fileShelf(kind, link));
  const start = h(".style-choice", null, h("h3"), styles);
  const restyle = h("details.restyle", null, h("summary", null, "Start again from a style"));
  const workspace = h(".workspace", null, h(".stage-column", null, stage, labelled("Card shown", card)),
    h(".layout-tools", null, h(".row.tight", null, Object.entries(NEW).map(([kind, more]) => button(`+ ${spaced(kind)}`, () => editing.add([{ ...BLANK, kind, ...more }])))), parts, settings));
  const reset = button("", () => link.ask("remove_side", { side: state().side }));
  const checks = h("", null, h("h3", null, "The cards with the longest text"), proofs);
  const body = h(".layout-body", null, h(".row.fields", null, sides, h("span.grow"), size, h(".row", null, undo, redo)), start, workspace, checks, types, restyle, h("", null, reset), h(".file-shelves", null, shelves),
    h("p.help", null, "Each change is saved at once. The editor, the board, playtests and print all use it."));
  fill(root, link.alert, problem, body);
  root.onkeydown = (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z" || event.target.matches("input[type=text]")) return;
    event.preventDefault();
    link.ask(event.shiftKey ? "redo" : "undo");
  };

  function show() {
    const now = state();
    [problem.hidden, problem.textContent, body.hidden] = [!now.problem, now.problem ?? "", !now.elements];
    if (!now.elements) return;
    if (!link.pending((call) => call.request === "set_elements")) editing.elements = now.elements;
    editing.chosen = editing.chosen.filter((at) => at < editing.elements.length);
    const isEmpty = !editing.elements.length;
    const labels = [...now.sides.map((label, at) => [label || (now.sides.length > 1 ? "Other cards" : "Front"), at]), ["Back", BACK]];
    rebuild(sides, [labels, now.side], () => labels.map(([label, side]) => button(label, () => lookAt(side, ""), { "aria-pressed": side === now.side })));
    [undo.disabled, redo.disabled, start.hidden, workspace.hidden, checks.hidden] = [!now.can_undo, !now.can_redo, !isEmpty, isEmpty, now.side === BACK];
    [restyle.hidden, types.hidden, reset.hidden] = [isEmpty || now.side === BACK, now.side === BACK, isEmpty && !now.sides[now.side]];
    reset.textContent = now.sides[now.side] ? "Remove this layout" : "Go back to the automatic look";
    start.firstChild.textContent = now.side === BACK ? "The cards have the usual back." : "These cards are drawn automatically. Choose a style to make your own.";
    if (styles.parentNode !== (isEmpty ? start : restyle)) (isEmpty ? start : restyle).append(styles);
    rebuild(styles, now.styles, () => (now.side === BACK ? button("Make my own back", () => link.ask("start_back"), { className: "wb-primary" })
      : now.styles.map(([name, face]) => button([showSvg(h("", { "aria-hidden": "true" }), face), name], () => ((restyle.open = false), link.ask("use_style", { name }))))));
    const names = editing.elements.map(nameOf);
    rebuild(parts, [names, editing.chosen], () => names.map((name, at) => button(name, ({ shiftKey }) => (shiftKey ? editing.toggle(at) : editing.choose([at])), { "aria-pressed": editing.chosen.includes(at) })));
    rebuild(proofs, now.proofs, () => now.proofs.map(({ name, face, fault }) => button([showSvg(h(), face), fault && h("b", null, fault)], () => lookAt(state().side, name), { "aria-label": `Show ${name}` })));
    setOptions(card, now.cards.map((name) => [name, name]), now.card);
    for (const part of [size, stage, settings, types, ...shelves]) part.show(now);
  }
  link.onsettled = show;
  model.on("change:state", show);
  show();
  return tellWhenShown(root, link);
}

export default { render };
