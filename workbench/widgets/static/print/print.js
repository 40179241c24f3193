import { button, connect, download, fill, h, labelled, mount, plural, setOptions, showSvg, tellWhenShown } from "../common/dom.js";

function render({ model, el }) {
  const root = mount(el, "print");
  const link = connect(model, root);
  const state = () => model.get("state");
  const [since, deck] = [0, 1].map(() => h("select", { onchange: () => link.ask("choose", { since: since.value, deck: deck.value }) }));
  const paper = setOptions(h("select"), [["a4", "A4"], ["letter", "Letter"]], /^en-(US|CA)/.test(navigator.language) ? "letter" : "a4");
  const backs = h("input", { type: "checkbox", checked: true });
  const downloads = [
    button("Download PDF", async () => download(await link.ask("pdf", { paper: paper.value, backs: backs.checked }), state().names[0]), { className: "wb-primary" }),
    button("Tabletop Simulator sheets", async () => download(await link.ask("deck_sheets"), state().names[1])),
  ];
  const [summary, faces] = [h(".note"), h(".proofs")];
  fill(root, h(".row.fields", null, labelled("Cards", since), labelled("Deck", deck), labelled("Paper", paper), h("label.check", null, backs, "Backs"), downloads), link.alert, summary, faces);

  function show() {
    const now = state();
    if (!now.cards) return;
    setOptions(since, [["", "All"], ...now.versions.map((name) => [name, `Changed since ${name}`])], now.since);
    setOptions(deck, [["", "The whole game"], ...now.decks.map((name) => [name, name])], now.deck).parentNode.hidden = !now.decks.length;
    downloads.forEach((each) => (each.disabled = !now.cards.length));
    fill(summary, now.cards.length > 0 && `${plural(now.copies, "card")} on ${plural(Math.ceil(now.copies / 9), "sheet")}. Print at actual size. For backs, print on both sides, turning on the long edge.`,
      now.notes.map((note) => h("p", null, note)));
    fill(faces, now.cards.map(([face, copies]) => h("", null, showSvg(h(), face), `×${copies}`)), now.different > now.cards.length && h(".faint", null, `and ${now.different - now.cards.length} more`));
  }

  model.on("change:state", show);
  show();
  return tellWhenShown(root, link);
}

export default { render };
