// The page on which a visitor changes a card or a setting, to play with it or to suggest it.
import { button, fill, h, labelled, setOptions, spaced } from "../common/dom.js";
import { addressOf, feedbackForm, remember } from "../playtest/feedback.js";

export function keptChanges(key) {
  return { changes: JSON.parse(remember(`sandbox ${key}`) || "{}"), only_what_fits: true };
}

export function suggesting({ key, names }, link) {
  let changes = {};
  const subject = setOptions(h("select", { onchange: showFields }), [["", "The settings"], ...names.map((name) => [name, name])], names[0] ?? "");
  const [fields, list] = [h(".changeable"), h("ul.yours")];
  const form = feedbackForm({ label: "Why is it better?", action: "Send suggestion", thanks: "Sent. Thank you!" }, ({ name, text }) => link.ask("suggest", { name, text }, { quiet: true }));
  const made = h("section.paper", { hidden: true }, h("h2", null, "Your changes"), list, h(".row", null, h("a.button", { href: addressOf({ game: key }) }, "Play with these changes")), form.open(`suggestion ${key}`));

  /** `wanted` is called once the request before has been answered. */
  async function change(wanted) {
    const { result } = await link.ask("try_changes", wanted);
    if (!result) return;
    remember(`sandbox ${key}`, JSON.stringify((changes = result.changes)));
    made.hidden = !result.lines.length;
    const without = (gone) => () => ({ changes: Object.fromEntries(Object.entries(changes).filter(([each]) => each !== gone)), only_what_fits: true });
    fill(list, result.lines.map(([each, text]) => h("li.row", null, h("span.grow", null, text), button("Remove", () => change(without(each)).then(showFields)))));
  }
  function field({ key: place, name, help, kind, choices, value }) {
    const onchange = () => change(() => ({ changes: { ...changes, [place]: control.value }, only_what_fits: false }));
    const control = choices.length ? setOptions(h("select", { onchange }), choices.map((each) => [each, spaced(each)]), value)
      : h("input", { type: kind === "int" || kind === "float" ? "number" : "text", step: kind === "int" ? 1 : "any", value, onchange });
    control.title = help;
    return labelled(spaced(name), control);
  }
  async function showFields() {
    const { result } = await link.ask("show_card", { card: subject.value }, { merge: "card", quiet: true });
    if (result) fill(fields, result.map(field));
  }
  change(keptChanges(key)).then(showFields);
  return h(".columns", null, h("section.paper", null, h("h2", null, "Suggest a change"), h("p", null, "Change a number, try it in a game, and tell the designer why."), labelled("What to change", subject), fields), made);
}
