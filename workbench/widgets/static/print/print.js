import { button, connect, download, fill, h, labelled, mount, plural, setOptions, showSvg, tellWhenShown } from "../common/dom.js";
import { sizeMenu } from "./size_menu.js";

const BLEEDS = [["0", "None"], ["3", "3 mm"], ["3.175", "⅛ inch"]];

function render({ model, el }) {
  const root = mount(el, "print");
  const link = connect(model, root);
  const state = () => model.get("state");
  const [since, deck] = [0, 1].map(() => h("select", { onchange: () => link.ask("choose", { since: since.value, deck: deck.value }) }));
  const paper = setOptions(h("select", { onchange: show }), [["a4", "A4"], ["letter", "Letter"], ["card", "One card a page"]], /^en-(US|CA)/.test(navigator.language) ? "letter" : "a4");
  const backs = h("input", { type: "checkbox", checked: true });
  const setStock = (size) => link.ask("set_stock", () => ({ size: size ?? state().size, bleed: Number(bleed.value), save_ink: ink.checked }));
  const [size, bleed, ink] = [sizeMenu(setStock, "As laid out"), h("select", { onchange: () => setStock() }), h("input", { type: "checkbox", onchange: () => setStock() })];
  const downloads = [
    button("Download PDF", async () => download(await link.ask("pdf", { paper: paper.value, backs: backs.checked }), state().names[0]), { className: "wb-primary" }),
    button("A PNG of each card", async () => download(await link.ask("pngs", { backs: backs.checked }), state().names[2]), { title: "At 300 dpi, for a print shop" }),
    button("Tabletop Simulator sheets", async () => download(await link.ask("deck_sheets"), state().names[1]), { title: "With a deck to load. They are also kept in the design’s tabletop folder." }),
  ];
  const [summary, faces] = [h(".note"), h(".proofs")];
  fill(root, h(".row.fields.toolbar", null, labelled("Cards", since), labelled("Deck", deck), size, labelled("Bleed", bleed), labelled("Paper", paper), h("label.check", null, backs, "Backs"), h("label.check", null, ink, "Save ink")),
    h(".row", null, downloads), link.alert, summary, faces);

  function show() {
    const now = state();
    if (!now.cards) return;
    setOptions(since, [["", "All"], ...now.versions.map((name) => [name, `Changed since ${name}`])], now.since);
    setOptions(deck, [["", "The whole game"], ...now.decks.map((name) => [name, name])], now.deck).parentNode.hidden = !now.decks.length;
    size.show(now);
    if (!bleed.options.length) [ink.checked] = [now.save_ink, setOptions(bleed, BLEEDS, String(now.bleed))];
    downloads.forEach((each) => (each.disabled = !now.cards.length));
    const sheets = now.cards.length > 0 && now.a_page[paper.value] > 0 ? ` on ${plural(Math.ceil(now.copies / now.a_page[paper.value]), "sheet")}` : "";
    fill(summary, now.cards.length > 0 && `${plural(now.copies, "card")}${sheets}, each ${now.millimetres.join(" × ")} mm. Print at actual size. For backs, print on both sides, turning on the long edge.`,
      now.notes.map((note) => h("p", null, note)));
    fill(faces, now.cards.map(([face, copies]) => h("", null, showSvg(h(), face), `×${copies}`)), now.different > now.cards.length && h(".faint", null, `and ${now.different - now.cards.length} more`));
  }

  model.on("change:state", show);
  show();
  return tellWhenShown(root, link);
}

export default { render };
