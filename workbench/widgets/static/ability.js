// An ability cell: its text, a slider for each of its numbers, and menus that add a clause.
import { control } from "./controls.js";
import { button, fill, h, labelled, rebuild, setOptions, uniqueId } from "./dom.js";

const LIMITS = ["once", "twice", "3 times", "once a round"];
const DURATIONS = ["this round", "for 2 rounds"];
const listed = (texts, none) => [...(none ? [["", none]] : []), ...texts.map((text) => [text, text.replace(/\{\w+\}/g, "…")])];

function clauseMenus({ triggers, conditions, effects, cards }, add) {
  const menu = () => h("select", { onchange: () => draw() });
  const [when, only, does, whom, card, lasts, limit] = Array.from({ length: 7 }, menu);
  const fields = Object.entries({ When: when, "Only if": only, Do: does, To: whom, Card: card, "How long": lasts, "How often": limit }).map(([name, select]) => labelled(name, select));
  const offer = (select, options) => {
    const kept = select.length && options.some(([value]) => value === select.value);
    setOptions(select, options, kept ? select.value : options[0]?.[0]);
    select.parentElement.hidden = !options.length;
  };
  const sentence = h("i.grow");

  function draw() {
    offer(when, [...listed(triggers), ...(effects.some((effect) => effect.is_stat) ? [["", "always"]] : [])]);
    offer(only, conditions.length ? listed(conditions, "—") : []);
    offer(does, listed(effects.filter((effect) => when.value || effect.is_stat).map((effect) => effect.text)));
    const effect = effects.find(({ text }) => text === does.value) ?? { text: "", targets: [] };
    offer(whom, effect.text.includes("{target}") ? listed(effect.targets.filter((text) => when.value || !text.startsWith("a "))) : []);
    const said = [only.value, effect.text, whom.value].join();
    offer(card, said.includes("{card}") ? cards.map((name) => [name, name]) : []);
    offer(lasts, when.value && effect.is_stat ? listed(DURATIONS, "for good") : []);
    offer(limit, when.value ? listed(LIMITS, "no limit") : []);
    const head = [when.value, only.value && `${when.value ? "if" : "while"} ${only.value}`].filter(Boolean).join(", ");
    const step = [effect.text.replace("{target}", () => whom.value), lasts.value].filter(Boolean).join(" ");
    sentence.textContent = `${head && `${head}: `}${step}${limit.value && `, ${limit.value}`}`.replaceAll("{card}", () => card.value);
  }
  draw();
  return h("details.clause-menus", null, h("summary", null, "Add a clause"), h(".row.fields", null, fields),
    h(".row", null, sentence, button("Add", () => add(sentence.textContent), { "aria-label": "Add this clause" })));
}

/** `send(column, value, gesture)` resolves to Python's answer, which marks the place of any mistake. */
export function abilityControl(spec, send) {
  const id = uniqueId();
  const box = h("textarea", { id, rows: 2, spellcheck: false, placeholder: "Type an ability, or add a clause below" });
  const mistake = h(".mistake", { role: "alert", hidden: true });
  const sliders = h(".controls");
  let typing = false;
  let card = null;

  async function submit(text) {
    box.value = text;
    typing = true; // a refused text stays in the box, to be put right
    const { mark } = await send(spec.name, text);
    typing = Boolean(mark);
    mistake.hidden = !mark;
    if (!mark) return;
    const { before, after } = mark;
    fill(mistake, h("code", null, before, h("mark", null, mark.marked || "…"), after), h("span", null, mark.problem),
      mark.suggestion && button(`Use “${mark.suggestion}”`, () => submit(before + mark.suggestion + after)));
  }
  box.oninput = () => (typing = true);
  box.onchange = () => submit(box.value);
  box.onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    box.blur();
  };
  const menus = clauseMenus(spec.menus, (clause) => submit([box.value.trim().replace(/[.;]$/, ""), clause].filter(Boolean).join("; ")));
  const element = h(".control.control-ability", { "data-name": spec.name },
    h(".control-name", null, h("label", { htmlFor: id }, spec.label)), h(".ability", null, box, mistake, sliders, menus));

  element.show = (value, saved, { values, numbers }) => {
    if (card !== values.name) [card, typing, mistake.hidden] = [values.name, false, true];
    if (!typing) box.value = value;
    const specs = numbers.map(({ value, ...rest }) => rest);
    rebuild(sliders, specs, () => specs.map((each) => control(each, (number, gesture) => send(each.name, number, gesture))));
    numbers.forEach((number, at) => sliders.children[at].show(number.value));
  };
  return element;
}
