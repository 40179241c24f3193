// A game's rule book and settings, as a page's contents or in a dialog.
import { button, fill, h, showSvg } from "../common/dom.js";

export function rulesView({ html, settings, has_rulebook }) {
  const row = ([name, value, help]) => h("tr", null, h("th", null, name, h("small.faint", null, help)), h("td", null, value));
  // Python made this from Markdown, with any HTML in it escaped.
  return h(".rules", null, showSvg(h("article.rulebook"), html),
    h("details", { open: !has_rulebook }, h("summary", null, "Every setting"), h("table.setting-list", null, settings.map(row))));
}

/** It shows the rules of the game on the board, which may be an earlier version's. */
export function rulesButton(link, root) {
  return button("Rules", async () => {
    const { result } = await link.ask("rules");
    if (!result) return;
    const dialog = h("dialog.rules-dialog", { "aria-label": "Rules", onclose: () => dialog.remove(), onclick: ({ target }) => void (target === dialog && dialog.close()) });
    root.append(fill(dialog, h("", null, button("Close", () => dialog.close()), rulesView(result))));
    dialog.showModal();
  });
}
