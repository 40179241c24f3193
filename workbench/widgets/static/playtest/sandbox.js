import { h } from "../common/dom.js";
import { editorView } from "../editor/editor_view.js";
import { addressOf, feedbackForm, remember } from "./feedback.js";

function render({ model, el }) {
  const { key } = model.get("state");
  return editorView(model, el, (link) => {
    const kept = remember(`sandbox ${key}`);
    if (kept && kept !== "{}") link.ask("restore", { changes: JSON.parse(kept) });
    const form = feedbackForm({ label: "Why is it better?", action: "Send as a suggestion", thanks: "Sent. Thank you!" },
      ({ name, text }) => link.ask("suggest", { name, text }));
    form.open(`suggestion ${key}`);
    const element = h(".suggesting", { hidden: true }, h("a.button", { href: addressOf({ game: key }) }, "Play with these changes"), form);
    element.hidden = !model.get("state").edited;
    model.on("change:state", () => {
      element.hidden = !model.get("state").edited;
      remember(`sandbox ${key}`, JSON.stringify(model.get("state").patch));
    });
    return element;
  });
}

export default { render };
