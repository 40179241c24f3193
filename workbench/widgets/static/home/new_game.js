import { button, connect, count, fill, h, labelled, mount, plural, rebuild, showSvg, spaced, tellWhenShown } from "../common/dom.js";
import { mappingMenus, notes, sheetSource } from "../sheets/sheet.js";

const step = (number, title, ...children) => h("section.new-step", null, h("h2", null, h("span.step-number", null, String(number)), title), children);

function render({ model, el }) {
  const root = mount(el, "new-game");
  const link = connect(model, root);
  const source = sheetSource(link);
  // A file that is dropped anywhere on the page is taken, and not opened by the browser.
  [root.ondragover, root.ondrop] = [source.ondragover, source.ondrop];
  const [sheet, kinds, questions, faces, summary, made] = [h(".row"), h(".kinds", { role: "group", "aria-label": "Kind of game" }), h(".questions"), h(".new-faces"), h("p.faint"), h()];
  const [menus, warnings] = [mappingMenus(link), notes({ open: false })];
  const name = h("input", { type: "text", maxLength: 60, placeholder: "My game" });
  let named = false;
  name.oninput = () => (named = true);
  const create = button("Create the game", async () => {
    const { result } = await link.ask("create", { title: name.value || name.placeholder });
    if (result?.link) location.href = result.link;
    else if (result) fill(made, h("p", { role: "status" }, `Made ${result.folder}. Open it with `, h("code", null, `wb.load(${JSON.stringify(result.folder)}).edit()`)));
  }, { className: "wb-primary" });
  name.onkeydown = ({ key }) => key === "Enter" && create.click();
  const waiting = h("span.faint");
  const matching = step(3, "Check the cards", menus, questions, summary, faces, warnings);
  fill(root, h("h1", null, "New game"), link.alert,
    step(1, "Bring your cards", h("p.faint", null, "Drop a CSV, Excel, ODS or JSON file here, with a row for each card. Or skip this, and start from a template’s own cards."), source, sheet),
    step(2, "Choose a kind of game", h("p.faint", null, "It gives you a short rulebook, which you can then rewrite."), kinds),
    matching,
    h(".row.fields.new-step", null, labelled("Name", name), create, waiting), made);

  function kind({ name: key, title, about, lacking }, chosen) {
    const fit = lacking && h("span.fit", { "data-fits": !lacking.length || null }, lacking.length ? `Needs ${lacking.join(", ")}` : "Fits your sheet");
    return button([h("b", null, title), h("span", null, about), fit], () => link.ask("use_template", { name: key }), { "aria-pressed": key === chosen, "data-template": key });
  }

  function show() {
    const state = model.get("state");
    const { templates, template, place, problems = [], conversions = [], unmatched = [], cards, texts, understood } = state;
    fill(sheet, place && [h("b", null, place), button("Remove", () => link.ask("drop_sheet"), { "aria-label": "Remove the sheet" })]);
    if (!named) name.value = place?.includes(".") ? spaced(place.replace(/\.[^.]*$/, "")) : "";
    const focused = kinds.contains(document.activeElement);
    rebuild(kinds, [templates, template], () => templates.map((each) => kind(each, template)));
    if (focused) kinds.querySelector("[aria-pressed=true]")?.focus();
    matching.hidden = !template && !problems.length;
    create.disabled = !state.is_ready;
    waiting.textContent = !template ? "Choose a kind of game first." : state.is_ready ? "" : "Answer the questions above first.";
    if (!templates.length) return;
    menus.show(state);
    fill(questions,
      unmatched.length > 0 && h(".question", { role: "alert" }, `Which of your columns ${unmatched.length > 1 ? "are" : "is"} ${unmatched.join(", ")}? Choose above. Nothing is made up for you.`),
      conversions.map(({ field, heading, samples }) => h(".question.row", { role: "alert" },
        h("span.grow", null, `“${heading}” is not all whole numbers. It can be read ${samples.join(", ")}, and your own column is kept. Or choose another above.`),
        button("Read it that way", () => link.ask("read_as_numbers", { field })))),
      problems.length > 0 && h(".alert", { role: "alert" }, problems.join("\n")));
    const printed = texts - understood;
    summary.textContent = !cards ? "" : `${plural(cards, "card")}. ` + (!texts ? "" : printed ? `The text of ${count(understood)} is understood, and that of ${count(printed)} is only printed for now: the Rules tab helps to reword it.` : "All their text is understood.");
    rebuild(faces, state.faces, () => state.faces.map((face) => showSvg(h(), face)));
    warnings.show(state.warnings);
  }
  model.on("change:state", show);
  show();
  return tellWhenShown(root, link);
}

export default { render };
