// The parts that show how a sheet is read, and the editor's Import step, which is made of them.
import { button, count, fill, h, labelled, plural, rebuild, setOptions } from "../common/dom.js";

const LARGEST_SHEET = 9 << 20; // Jupyter drops a message of over 10 MB
const UNCHOSEN = "\n"; // which no heading can be

/** Choose a file, drop one, or paste rows. */
export function sheetSource(link) {
  const tooLarge = (what) => link.say(`${what} is over 9 MB. Give its path to wb.load or wb.read_sheet in a notebook.`);
  async function upload(chosen) {
    if (chosen.size > LARGEST_SHEET) return tooLarge(chosen.name);
    if (!chosen.size) return link.say(`${chosen.name} is empty. Export it again.`);
    link.ask("upload_sheet", { name: chosen.name }, { buffers: [await chosen.arrayBuffer()] });
  }
  const file = h("input", { type: "file", accept: ".csv,.tsv,.txt,.xlsx,.ods,.json", hidden: true, "aria-label": "Sheet file" });
  file.onchange = async () => {
    if (file.files.length) await upload(file.files[0]);
    file.value = "";
  };
  const box = h("textarea", { rows: 1, placeholder: "or paste rows, or a Google Sheets link", "aria-label": "Paste a sheet" });
  function read(text) {
    box.value = "";
    if (new Blob([JSON.stringify(text)]).size > LARGEST_SHEET) tooLarge("That text");
    else if (text.trim()) link.ask("paste_sheet", { text });
  }
  box.onpaste = (event) => {
    event.preventDefault();
    read(event.clipboardData.getData("text/plain"));
  };
  box.onchange = () => read(box.value);
  const element = h(".row.source", null, button("Choose a file", () => file.click()), file, box);
  element.ondragover = (event) => event.preventDefault();
  element.ondrop = (event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    event.stopPropagation();
    upload(event.dataTransfer.files[0]);
  };
  return element;
}

/** Menus for the worksheet and for each field's column. `anyWorksheet` labels the choice of none. */
export function mappingMenus(link, anyWorksheet) {
  const element = h(".mapping");
  let unanswered = null; // the columns last asked for, which a quick next choice must add to
  element.show = ({ sheets = [], sheet, worksheets, worksheet, fields, labels, corrections, encodings = [], encoding, question }) => {
    async function readAs(changes) {
      unanswered = changes.columns;
      await link.ask("read_as", { sheet, worksheet, ...changes });
      if (unanswered === changes.columns) unanswered = null;
    }
    function choose(field, label) {
      // A field that loses its column to this one is left for guessing or asking again.
      const freed = Object.entries(unanswered ?? corrections).filter(([, column]) => !label || column !== label);
      readAs({ columns: { ...Object.fromEntries(freed), [field]: label } });
    }
    function menu(label, options, value, changed, lacking) {
      const select = h("select", { "aria-label": label, "aria-invalid": lacking || null, onchange: () => changed(select.value) });
      return labelled(label, setOptions(select, options, value));
    }
    const pairs = (names) => names.map((name) => [name, name]);
    const focused = element.contains(document.activeElement) && document.activeElement.ariaLabel;
    fill(
      element,
      encodings.length > 0 && menu("Encoding", encodings, encoding, (name) => link.ask("decode_as", { encoding: name })),
      sheets.length > 1 && menu("Replace the sheet", pairs(sheets), sheet, (name) => readAs({ sheet: name, worksheet: "", columns: {} })),
      worksheets.length > 1 &&
        menu("Worksheet", [...(anyWorksheet ? [["", anyWorksheet]] : []), ...pairs(worksheets)], worksheet, (name) => readAs({ worksheet: name, columns: {} })),
      question && h(".unclear", { role: "alert" }, question.replace("Name a worksheet to read that one alone.", "If not, choose another above.")),
      fields.map(({ name, column, needed, is_open, none = needed ? "Choose one" : "(none)" }) =>
        menu(`Column for ${name.replaceAll("_", " ")}`, [...(is_open ? [[UNCHOSEN, "Choose one"], ...pairs(labels), ["", none]] : [["", none], ...pairs(labels)])],
          is_open ? UNCHOSEN : column, (label) => choose(name, label), is_open || (needed && !column)),
      ),
    );
    [...element.querySelectorAll("select")].find((select) => select.ariaLabel === focused)?.focus();
  };
  return element;
}

/** What was guessed or skipped. */
export function notes({ open }) {
  const element = h("details.notes", { open });
  element.show = (warnings) => {
    element.hidden = !warnings.length;
    rebuild(element, warnings, () => [
      h("summary", null, `${plural(warnings.length, "note")} on how the files were read`),
      h("ul", null, warnings.map((warning) => h("li", null, warning))),
    ]);
  };
  return element;
}

export function cellTable() {
  const element = h(".scroll", { tabIndex: 0, role: "region", "aria-label": "Cards" });
  element.show = ({ head, rows }) =>
    rebuild(element, [head, rows], () =>
      h(
        "table.cells",
        null,
        h("thead", null, h("tr", null, head.map(({ key, mapped }) => h("th", { "data-mapped": mapped || null }, key)))),
        h("tbody", null, rows.map((row) => h("tr", null, row.map((cell) => h("td", { title: cell.length > 30 ? cell : null }, h("", null, cell)))))),
      ),
    );
  return element;
}

export function importStep(link, apply, setEncoding) {
  const hint = h("p.faint", null, "Bring in cards from CSV, TSV, XLSX, ODS, JSON or Google Sheets. You see how the sheet is read before anything changes.");
  const [title, effect, more] = [h("h3"), h("span.faint.grow"), h(".help")];
  const [menus, warnings, cells] = [mappingMenus(link), notes({ open: true }), cellTable()];
  const problems = h(".problems", { role: "alert" });
  const confirm = button("Apply", apply, { className: "wb-primary" });
  const actions = h(".row", null, confirm, button("Cancel", () => link.ask("cancel_import")), effect);
  const [changes, linked] = [h("details.notes", { open: true }), h(".row")];
  const reading = h(".reading", null, title, menus, problems, warnings, cells, more, changes, actions);
  const ownMenu = h("select", { onchange: () => setEncoding(ownMenu.value) });
  const own = h(".row.fields", null, labelled("Encoding of the design’s own files", ownMenu), h("span.help", null, "Change it if letters look wrong. Your edits stay."));
  const element = h(".reading", null, hint, sheetSource(link), linked, own, reading);
  let shown;
  element.show = (preview, { encodings = [], encoding, linked_sheets: sheets }) => {
    rebuild(linked, sheets, () => sheets.map((sheet) => button(`Refresh ${sheet} from Google Sheets`, () => link.ask("refresh_sheet", { sheet }))));
    own.hidden = !encodings.length || Boolean(preview.place);
    setOptions(ownMenu, encodings, encoding);
    if (preview === shown) return;
    shown = preview;
    reading.hidden = !preview.place;
    hint.hidden = !reading.hidden;
    if (reading.hidden) return;
    const bad = preview.problems;
    title.textContent = preview.place + (preview.total ? `: ${plural(preview.total, "row")}` : "");
    menus.show(preview);
    problems.hidden = !bad.length;
    fill(problems, bad.length > 1 && h("b", null, `${count(bad.length)} bad cells`), h("p", null, bad.join("\n")));
    warnings.show(preview.warnings);
    cells.show(preview);
    changes.hidden = !preview.changes.length;
    fill(changes, h("summary", null, "What would change"), h("ul", null, preview.changes.map((change) => h("li", null, change))));
    more.textContent = preview.total > preview.rows.length ? `and ${count(preview.total - preview.rows.length)} more` : "";
    confirm.disabled = !preview.effect;
    if (bad.length) effect.textContent = `Correct the ${preview.encodings ? "encoding or the " : ""}mapping, or correct the file and choose it again.`;
    else effect.textContent = preview.effect ? `Replaces the ${preview.sheet} sheet: ${preview.effect}. Undo takes it back.` : "The design has these very cards already.";
  };
  return element;
}
