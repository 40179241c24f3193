// Passing a shared screen to the next person, with nothing on it meanwhile.
import { button, fill, h, rebuild } from "../common/dom.js";

/** While the screen is up, `root` has `data-covered`. `takeSeat(seat)` resolves once that seat's view is shown. */
export function handOverScreen(root, takeSeat) {
  const element = h(".row.hand-over");
  const screen = h(".cover", { hidden: true });

  function cover(covered) {
    screen.hidden = !covered;
    root.toggleAttribute("data-covered", covered);
  }

  function pass(seat, name) {
    const ready = button(`I am ${name}`, () => takeSeat(seat).then(() => cover(false)), { className: "wb-primary" });
    fill(screen, h("h2", null, `Pass the screen to ${name}`), h("p.faint", null, "The board is covered until they are ready."),
      h(".row", null, ready, button("Back", () => cover(false))));
    cover(true);
    ready.focus();
  }

  element.screen = screen;
  /** `people` are the [seat, name] pairs of the others who may move. */
  element.show = (people, urgent) => {
    element.hidden = !people.length;
    rebuild(element, [people, urgent], () =>
      people.map(([seat, name]) => button(`Hand over to ${name}`, () => pass(seat, name), { className: urgent ? "wb-primary" : "" })));
  };
  return element;
}
