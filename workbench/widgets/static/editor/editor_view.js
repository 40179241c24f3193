import { balancePanel } from "./balance.js";
import { afterPress } from "../common/clicks.js";
import { control } from "../common/controls.js";
import { diagnosisPanel } from "./diagnosis.js";
import { button, connect, fill, h, mount, plural, rebuild, segments, setOptions, spaced } from "../common/dom.js";
import { gallery } from "./gallery.js";
import { importStep, notes } from "../sheets/sheet.js";
import { rulebookPane } from "./rulebook.js";
import { table } from "./table.js";

/** A `guest` can neither save nor add and remove cards. `guest(link)` gives what goes under their changes. */
export function editorView(model, el, guest) {
  const root = mount(el, "editor");
  const link = connect(model, root);
  const state = () => model.get("state");

  /** A request that may change the design. The old figures go at once, before Python answers. */
  function edit(request, args, merge) {
    const answer = link.ask(request, args, { merge, edits: true });
    afterPress(showBalance);
    return answer;
  }

  const undo = button("Undo", () => edit("undo"));
  const redo = button("Redo", () => edit("redo"));
  const revert = button("Revert", () => edit("revert"), { title: "Go back to the saved design. Undo brings your edits back." });
  const save = button("Save", () => link.ask("save"), { className: "wb-primary", hidden: Boolean(guest) });

  const browse = (changes) => link.ask("browse", { sheet: sheets.value, search: search.value, page: 0, ...changes }, { merge: "browse" });
  const sheets = h("select", { "aria-label": "Sheet", onchange: () => browse() });
  const search = h("input", { type: "search", placeholder: "Search", "aria-label": "Search cards", oninput: () => browse() });
  const total = h("span.faint.grow");
  const pager = h(".row");
  const finder = h(".row.finder", null, sheets, search, total, pager, !guest && button("Add card", () => edit("add_card")));

  const settings = h(".controls.settings");
  const panes = {
    Cards: gallery(edit, link.ask, !guest),
    Table: table(edit, link.say),
    Rules: rulebookPane(edit, link),
    Settings: settings,
    Import: importStep(link, async () => {
      if ((await edit("apply_import")).error) return;
      pane = "Cards";
      show();
    }, (encoding) => edit("set_encoding", { encoding })),
  };
  const warnings = notes({ open: false });
  let pane = "Cards";
  const tabs = h();

  /** Reloaded rules may gain their first sheet, or lose their last. */
  function showTabs({ cards, importable, rulebook }) {
    const names = [cards && "Cards", cards && !guest && "Table", rulebook && !guest && "Rules", "Settings", importable.length && "Import"].filter(Boolean);
    if (!names.includes(pane)) pane = names[0];
    rebuild(tabs, names, () => segments("What to edit", names, (name) => ((pane = name), show())));
    tabs.firstChild.show(pane);
  }

  const balance = balancePanel((bots) => edit("use_bots", { bots }));
  const diagnosis = !guest && diagnosisPanel(link, edit);
  if (diagnosis) balance.querySelector(".wb-live-verdict").after(diagnosis.pointer);
  const changes = h();
  const unsaved = guest ? "change" : "unsaved change";
  fill(
    root,
    h(".row.toolbar", null, tabs, h("span.grow"), h(".row", null, undo, redo, revert, save)),
    link.alert,
    h(".editor-body", null, h("section.work", null, warnings, finder, Object.values(panes)), diagnosis,
      h(".beside", null, balance, h("section.changes", { "aria-label": "Unsaved changes" }, changes, guest?.(link)))),
  );
  root.onkeydown = (event) => {
    const typing = event.target.matches("input[type=text], input[type=search], textarea");
    if (!(event.ctrlKey || event.metaKey) || typing || !["z", "y"].includes(event.key.toLowerCase())) return;
    event.preventDefault();
    edit(event.key === "y" || event.shiftKey ? "redo" : "undo");
  };

  function showBalance() {
    const figures = model.get("balance");
    const settled = !link.pending((call) => call.edits);
    balance.show(state(), settled && figures.ticket === state().ticket ? figures : null);
    const found = model.get("diagnosis");
    const isFresh = settled && found.ticket === state().diagnosis_ticket;
    // The live balance already says why a design cannot be played.
    if (diagnosis) diagnosis.show(state(), isFresh ? { ...found, error: figures.error ? undefined : found.error } : null);
  }

  function showFinder(cards, settled) {
    setOptions(sheets, cards.sheets.map((name) => [name, spaced(name)]), cards.sheet).hidden = cards.sheets.length < 2;
    if (settled) search.value = cards.search;
    total.textContent = plural(cards.copies, "card") + (cards.copies === cards.different ? "" : `, ${cards.different} different`);
    rebuild(pager, [cards.page, cards.pages], () => cards.pages > 1 && [
      button("‹", () => browse({ page: cards.page - 1 }), { disabled: !cards.page, "aria-label": "Previous page" }),
      `${cards.page + 1} of ${cards.pages}`,
      button("›", () => browse({ page: cards.page + 1 }), { disabled: cards.page + 1 === cards.pages, "aria-label": "Next page" }),
    ]);
  }

  function showChanges({ change_count, changes: listed, saved_in, saves_to, files }) {
    const unlisted = change_count - listed.length;
    fill(
      changes,
      h("h3", null, change_count ? plural(change_count, unsaved) : `No ${unsaved}s`),
      h("ul", null, listed.map((change) => h("li", null, change)), unlisted > 0 && h("li", null, `and ${unlisted} more`)),
      !guest && h(".help", null, saved_in ? `The saved design is in ${saved_in}${files.length ? `, with ${files.join(", ")}` : ""}.` : `Saving makes your own copy in ${saves_to}.`),
    );
  }

  function showToolbar() {
    const { can_undo, can_redo, edited } = state();
    undo.disabled = !can_undo && !link.typing;
    redo.disabled = !can_redo;
    save.disabled = revert.disabled = !edited && !link.typing;
  }

  function show() {
    const now = state();
    // While a request is on its way, the controls are ahead of Python and must not be pulled back.
    const settled = !link.pending();
    showTabs(now);
    for (const [name, element] of Object.entries(panes)) element.hidden = name !== pane;
    finder.hidden = pane !== "Cards" && pane !== "Table";
    root.toggleAttribute("data-importing", pane === "Import");
    root.toggleAttribute("data-sliders", pane === "Cards" || pane === "Settings");
    warnings.show(pane === "Import" ? [] : now.warnings);
    showToolbar();
    if (pane === "Settings") {
      const specs = now.settings.map(({ value, saved, ...spec }) => spec);
      const send = (name) => (value, gesture) => edit("set_setting", { name, value, gesture }, gesture);
      rebuild(settings, specs, () => specs.map((spec) => control(spec, send(spec.name))));
      now.settings.forEach(({ value, saved }, at) => (settled || !settings.wasShown) && settings.children[at].show(value, saved));
    } else if (pane === "Rules") {
      panes.Rules.show(now, settled);
    } else if (pane === "Import") {
      panes.Import.show(model.get("preview"), now);
    } else {
      showFinder(now.cards, settled);
      panes[pane].show(now.cards, settled || !panes[pane].wasShown);
    }
    panes[pane].wasShown = true;
    showChanges(now);
    showBalance();
  }

  link.onsettled = show;
  link.ontyping = showToolbar;
  model.on("change:state", show);
  model.on("change:preview", show);
  model.on("change:balance", showBalance);
  model.on("change:diagnosis", showBalance);
  model.on("msg:custom", ({ show_pane }) => {
    if (!Object.hasOwn(panes, show_pane)) return;
    pane = show_pane;
    show();
  });
  show();

  // Asking at beforeunload is too late: Voila has stopped the kernel by then.
  function warnOfLoss(event) {
    const leaving = !guest && document.body.dataset.voila && event.target.closest?.("a[href]:not([download])");
    if (leaving && state().edited && !confirm("Leave without saving? Your edits are kept, and offered back when you next open this design.")) event.preventDefault();
  }
  document.addEventListener("click", warnOfLoss, true);

  let visible = false;
  function tellVisible(now) {
    if (now !== visible) model.send({ request: "shown", args: { visible: (visible = now) } });
  }
  const sizes = new ResizeObserver(() => tellVisible(root.clientWidth > 0));
  sizes.observe(root);
  return () => {
    document.removeEventListener("click", warnOfLoss, true);
    sizes.disconnect();
    tellVisible(false);
  };
}
