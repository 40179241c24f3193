// An ability cell: its text, a slider for each of its numbers, and menus that add a clause.
import { unreadNote } from "./card_text.js";
import { control } from "../common/controls.js";
import { button, fill, h, labelled, rebuild, setOptions, uniqueId } from "../common/dom.js";
import { phraseMenus } from "./phrase_menus.js";

const LIMITS = ["once", "twice", "3 times", "once a round"];
const DURATIONS = ["this round", "for 2 rounds"];
const listed = (texts, none) => [...(none ? [["", none]] : []), ...texts.map((text) => [text, text.replace(/\{\w+\}/g, "…")])];

/** `suit()` resolves to the triggers that do not suit the card, and `check(clause)` to why it would be refused. */
function clauseMenus({ triggers, conditions, effects, cards }, { add, suit, check }) {
  let [never, unseen] = [[], []];
  const menu = () => h("select", { onchange: () => (draw(), checkClause()) });
  const [when, only, does, whom, card, lasts, limit] = Array.from({ length: 7 }, menu);
  const fields = Object.entries({ When: when, "Only if": only, Do: does, To: whom, Card: card, "How long": lasts, "How often": limit }).map(([name, select]) => labelled(name, select));
  const offer = (select, options) => {
    const kept = select.selectedIndex >= 0 && options.some(([value]) => value === select.value);
    setOptions(select, options, kept ? select.value : options[0]?.[0]);
    select.parentElement.hidden = !options.length;
  };
  const sentence = h("i.grow");
  const refusal = h(".mistake", { role: "status", hidden: true });
  const addButton = button("Add", addClause, { "aria-label": "Add this clause" });

  /** Resolves to whether the clause in the menus can be added. */
  async function checkClause() {
    const clause = sentence.textContent;
    const problem = await check(clause);
    if (problem == null || clause !== sentence.textContent) return false;
    refusal.textContent = problem;
    refusal.hidden = !(addButton.disabled = Boolean(problem));
    return !problem;
  }

  async function addClause() {
    if (await checkClause()) add(sentence.textContent);
  }

  function draw() {
    const moments = [...listed(triggers), ...(effects.some((effect) => effect.is_stat) ? [["", "always"]] : [])].filter(([text]) => !never.includes(text));
    const doubtful = moments.filter(([text]) => unseen.includes(text));
    offer(when, [...moments.filter((each) => !doubtful.includes(each)), ...doubtful.map(([text, label]) => [text, `${label} (not seen for such a card)`])]);
    offer(only, conditions.length ? listed(conditions, "—") : []);
    offer(does, listed(effects.filter((effect) => when.value || effect.is_stat).map((effect) => effect.text)));
    const effect = effects.find(({ text }) => text === does.value) ?? { text: "", targets: [] };
    offer(whom, effect.text.includes("{target}") ? listed(effect.targets.filter((text) => when.value || !text.startsWith("a "))) : []);
    const said = [only.value, effect.text, whom.value].join();
    const [names = [], ...others] = Object.keys(cards).filter((phrase) => said.includes(phrase)).map((phrase) => cards[phrase]);
    offer(card, names.filter((name) => others.every((each) => each.includes(name))).map((name) => [name, name]));
    offer(lasts, when.value && effect.is_stat ? listed(DURATIONS, "for good") : []);
    offer(limit, when.value ? listed(LIMITS, "no limit") : []);
    const head = [when.value, only.value && `${when.value ? "if" : "while"} ${only.value}`].filter(Boolean).join(", ");
    const step = [effect.text.replace("{target}", () => whom.value), lasts.value].filter(Boolean).join(" ");
    sentence.textContent = `${head && `${head}: `}${step}${limit.value && `, ${limit.value}`}`.replaceAll("{card}", () => card.value);
  }
  draw();
  const element = h("details.clause-menus", null, h("summary", null, "Add a clause"), h(".row.fields", null, fields), h(".row", null, sentence, addButton), refusal);
  element.ontoggle = element.refresh = async () => {
    if (!element.open) return;
    const before = [never, unseen].join();
    ({ never = [], unseen = [] } = (await suit()) ?? {});
    if (before !== [never, unseen].join() && unseen.includes(when.value)) when.selectedIndex = -1;
    draw();
    checkClause();
  };
  return element;
}

/** For a rulebook's cards, whose text is in its language. */
function stepMenus({ steps, holes, moments }, { add }) {
  const when = setOptions(h("select"), moments.map((moment) => [moment, moment]), moments[0]);
  const element = phraseMenus("Add a step", steps, holes, (step) => add(moments.length > 1 ? `${when.value}: ${step}` : step), moments.length > 1 && labelled("When", when));
  return Object.assign(element, { refresh() {} });
}

/** `send(column, value, gesture)` resolves to Python's answer, which marks the place of any mistake. A guest has no `edit`. */
export function abilityControl(spec, send, ask, edit) {
  const id = uniqueId();
  const box = h("textarea", { id, rows: 2, spellcheck: false, placeholder: "Type an ability, or add a clause below" });
  const mistake = h(".mistake", { role: "alert", hidden: true });
  const sliders = h(".controls");
  let typing = false;
  const idleNote = h(".mistake", { role: "status", hidden: true });
  let [card, described] = [null, ""];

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
  const withClause = (clause) => [box.value.trim().replace(/[.;]$/, ""), clause].filter(Boolean).join("; ");
  const answer = async (request, args) => (await ask(request, () => ({ card, ...args }), { merge: request, quiet: true })).result;
  const menus = (spec.menus.steps ? stepMenus : clauseMenus)(spec.menus, {
    add: (clause) => submit(withClause(clause)),
    suit: () => answer("suit_triggers"),
    check: (clause) => answer("try_ability", { column: spec.name, text: withClause(clause) }),
  });
  const element = h(".control.control-ability", { "data-name": spec.name },
    h(".control-name", null, h("label", { htmlFor: id }, spec.label)), h(".ability", null, box, mistake, idleNote, sliders, menus));

  element.show = (value, saved, { values, numbers, idle, unread }) => {
    if (card !== values.name) [card, typing, mistake.hidden] = [values.name, false, true];
    if (!typing) box.value = value;
    idleNote.hidden = !idle.length && !unread?.mark;
    rebuild(idleNote, [card, idle, unread], () => (unread?.mark ? unreadNote(card, unread, edit).slice(0, edit ? 3 : 2) : `This never happens to such a card: ${idle.join(" ")}`));
    // Numbers are left out, so that dragging a slider asks nothing.
    const description = Object.values(values).join().replace(/\d+/g, "") + card;
    if (described !== description) menus.refresh();
    described = description;
    const specs = numbers.map(({ value, ...rest }) => rest);
    rebuild(sliders, specs, () => specs.map((each) => control(each, (number, gesture) => send(each.name, number, gesture))));
    numbers.forEach((number, at) => sliders.children[at].show(number.value));
  };
  return element;
}
