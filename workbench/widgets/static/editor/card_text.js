// Which cards' text a rulebook understands, with help for the rest.
import { button, count, fill, h, plural, rebuild } from "../common/dom.js";

/** Why a text is only printed, and the ways on. `edit(request, args)` changes the design. */
export function unreadNote(name, { mark, rewording }, edit) {
  const reword = (text) => edit("set_cells", { cells: [[name, "ability", text]], gesture: null });
  return [
    h("code", null, mark.before, h("mark", null, mark.marked || "…"), mark.after),
    h("span", null, `Only printed. ${mark.problem}`),
    h(".row", null,
      rewording.text && button(`Use “${rewording.text}”`, () => reword(rewording.text), { className: "wb-rewording" }),
      rewording.counter && button(`Add a counter called ${rewording.counter}`, () => edit("add_counter", { name: rewording.counter })),
      button("Keep as flavour", () => edit("only_print", { card: name }))),
  ];
}

export function cardTexts(edit, ask) {
  const element = h("section.card-texts", { "aria-label": "Cards’ text" });
  let page = 0;

  function entry(card) {
    const box = h("textarea", { rows: 1, value: card.text, spellcheck: false, "aria-label": `Text of ${card.name}` });
    box.onchange = () => edit("set_cells", { cells: [[card.name, "ability", box.value]], gesture: null });
    box.onkeydown = (event) => event.key === "Enter" && !event.shiftKey && (event.preventDefault(), box.blur());
    return h("li", { "data-understood": !card.mark || null }, h("b", null, card.name), h("", null, box, card.mark && h(".mistake", null, unreadNote(card.name, card, edit))));
  }

  element.refresh = async () => {
    const { result } = await ask("card_texts", () => ({ page }), { merge: "card_texts", quiet: true });
    if (!result || element.querySelector("textarea:focus")) return;
    const { understood, printed, cards, pages } = result;
    page = result.page;
    const turn = (label, by, name) => button(label, () => ((page += by), element.refresh()), { disabled: page + by < 0 || page + by >= pages, "aria-label": name });
    element.hidden = !cards.length;
    rebuild(element, result, () => [
      h(".row", null, h("h3", null, "Cards’ text"), h("span.faint.grow", null, `${count(understood)} understood, ${count(printed)} only printed`),
        printed > 1 && button(`Keep ${plural(printed, "text")} as flavour`, () => edit("only_print", { card: null })),
        pages > 1 && [turn("‹", -1, "Previous cards"), `${page + 1} of ${pages}`, turn("›", 1, "Next cards")]),
      h("ul", null, cards.map(entry)),
    ]);
  };
  return fill(element);
}
