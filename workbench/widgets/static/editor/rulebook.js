// The Rules tab.
import { cardTexts } from "./card_text.js";
import { control } from "../common/controls.js";
import { button, fill, h, rebuild, uniqueId } from "../common/dom.js";
import { phraseMenus } from "./phrase_menus.js";
import { rulebookBox } from "./rulebook_box.js";

const PAUSE = 250;
const STEPLESS = /^(format|title|about|note|players|columns|define|winner)\b|^[^:]*:\s*an? .*\b(pile|counter|marker)\b/i;

export function rulebookPane(edit, link) {
  const complete = async (before) => (await link.ask("complete", { before }, { merge: "complete", quiet: true })).result;
  const editor = rulebookBox(complete, typed);
  const { box } = editor;
  const [status, sliderBar, sliders, menus] = [h(".rulebook-status", { role: "status" }), h(".row.slider-bar", { hidden: true }), h(".controls.settings"), h(".rulebook-menus")];
  const texts = cardTexts(edit, link.ask);
  const element = h(".rulebook-pane", null, h(".rulebook-text", null, editor, sliderBar), status, menus, sliders, texts);
  let [timer, gesture, mark, isAhead, current] = [0, null, null, false, null];

  // Text with a mistake in it is not yet a part of the design, so the browser keeps it over a reload.
  const draftKey = () => `workbench rulebook ${current.saves_to}`;
  const keepDraft = (text) => (text == null ? sessionStorage.removeItem(draftKey()) : sessionStorage.setItem(draftKey(), text));

  function typed() {
    [isAhead, mark, sliderBar.hidden] = [true, null, true];
    keepDraft(box.value);
    clearTimeout(timer);
    timer = setTimeout(send, PAUSE);
  }

  async function send() {
    clearTimeout(timer);
    timer = 0;
    const text = box.value;
    const answer = await edit("set_rulebook", { text, gesture: (gesture ??= uniqueId()) }, "set_rulebook");
    if (text !== box.value || !answer.reply_to || answer.error) return;
    mark = answer.result;
    isAhead = Boolean(mark);
    if (!mark) keepDraft(null);
    draw();
  }
  box.addEventListener("blur", () => (timer && send(), (gesture = null)));

  function giveUp() {
    [isAhead, mark] = [false, null];
    keepDraft(null);
    draw();
  }

  function draw() {
    if (!isAhead && box.value !== current.rulebook.text) box.value = current.rulebook.text;
    editor.draw(mark);
    const problems = mark ? [] : current.rulebook.problems;
    status.toggleAttribute("data-wrong", Boolean(mark || problems.length));
    if (!mark) return fill(status, problems.join("\n") || "These rules are in play. Click a number to make it a slider. Ctrl+Space lists what can come next.");
    const [start, end] = [mark.before.length, mark.before.length + mark.marked.length];
    const line = button(`Line ${mark.before.split("\n").length}`, () => (box.focus(), box.setSelectionRange(start, end)));
    fill(status, line, h("span.grow", null, `${mark.problem} The last rules that worked are still in play, and are what Save keeps.`),
      mark.suggestion && button(`Use “${mark.suggestion}”`, () => editor.replace(start, end, mark.suggestion), { className: "wb-primary" }), button("Discard", giveUp, { title: "Go back to the last rules that worked" }));
  }

  box.onclick = box.onkeyup = (event) => {
    if (event.key && !event.key.startsWith("Arrow")) return;
    const at = box.selectionStart;
    const number = !isAhead && current.rulebook.numbers.find(({ before, text }) => before <= at && at <= before + text.length);
    sliderBar.hidden = !number;
    if (!number) return;
    const name = h("input", { type: "text", value: number.name, maxLength: 40, "aria-label": "Name of the slider" });
    const make = button(`Make ${number.text} a slider`, async () => (sliderBar.hidden = !(await edit("make_slider", { before: box.value.slice(0, number.before), name: name.value })).error), { className: "wb-primary" });
    name.onkeydown = ({ key }) => key === "Enter" && make.click();
    fill(sliderBar, name, make, button("×", () => (sliderBar.hidden = true), { "aria-label": "Close" }));
    const { left, top } = editor.placeOf(number.before);
    Object.assign(sliderBar.style, { left: `${Math.max(0, Math.min(left, editor.clientWidth - sliderBar.offsetWidth))}px`, top: `${top + 4}px` });
  };

  /** After the line that the cursor is in, or else in the last action or turn. */
  function addStep(step) {
    const lines = box.value.split("\n");
    const headingOf = (at) => lines.slice(0, at + 1).findLast((line) => /^\S/.test(line)) ?? "";
    let at = box.value.slice(0, box.selectionStart).split("\n").length - 1;
    if (!lines[at].trim() || STEPLESS.test(headingOf(at))) at = lines.findLastIndex((line, number) => line.trim() && /^(turn|action)\b/i.test(headingOf(number)));
    if (at < 0) return addSentence(`Turn: ${step}`);
    const end = lines.slice(0, at + 1).join("\n").length;
    const indent = lines[at].match(/^ */)[0] + (lines[at].trimEnd().endsWith(":") ? "  " : "");
    editor.replace(end, end, indent || lines[at].includes("#") ? `\n${indent || "  "}${step}` : `; ${step}`);
  }

  function addSentence(sentence) {
    editor.replace(box.value.trimEnd().length, box.value.length, `\n${sentence}\n`);
    box.setSelectionRange(box.value.length - 1, box.value.length - 1);
  }

  element.show = (state, settled) => {
    const [isFirst, isNew] = [!current, current !== state];
    current = state;
    const { rulebook, settings } = state;
    const draft = isFirst && sessionStorage.getItem(draftKey());
    if (draft) [box.value, isAhead] = [draft, true];
    if (draft) send();
    if (settled || isFirst) draw();
    const { steps, sentences, holes } = rulebook.menus;
    rebuild(menus, rulebook.menus, () => [phraseMenus("Add a step", steps, holes, addStep), phraseMenus("Add a sentence", { Sentences: sentences }, holes, addSentence)]);
    const own = settings.filter(({ name }) => rulebook.sliders.includes(name));
    const specs = own.map(({ value, saved, help, ...spec }) => spec);
    rebuild(sliders, specs, () => specs.map((spec) => control(spec, (value, drag) => edit("set_setting", { name: spec.name, value, gesture: drag }, drag))));
    // A slider is a part of the text, so it waits while that has a mistake.
    sliders.inert = Boolean(mark);
    own.forEach(({ value, saved }, at) => (settled || isFirst) && sliders.children[at].show(value, saved));
    if (isNew) element.isStale = true;
    if (element.isStale && settled) [element.isStale] = [false, texts.refresh()];
  };
  return element;
}
