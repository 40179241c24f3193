// The sheet as a table: type in a cell, move with the arrows and Enter, or paste a block.
import { plainField } from "../common/controls.js";
import { button, h, rebuild } from "../common/dom.js";

/** The rows of cells that a spreadsheet copied. It puts quotes round a cell only if that has a line break or a tab. */
function blockOf(copied) {
  const text = copied.replace(/\r\n?/g, "\n").replace(/\n$/, "");
  const block = [[]];
  for (const [, quoted, plain, end] of text.matchAll(/(?:"(?=(?:[^"\t\n]|"")*[\t\n])((?:[^"]|"")*)"|([^\t\n]*))(\t|\n|$)/g)) {
    block.at(-1).push(plain ?? quoted.replaceAll('""', '"'));
    if (!end) break;
    if (end === "\n") block.push([]);
  }
  return block;
}

export function table(edit, say) {
  const head = h("thead");
  const body = h("tbody");
  const element = h(".scroll", null, h("table.sheet", null, head, body));
  let cards;

  const fieldAt = (row, column) => body.children[row]?.children[column]?.firstChild;
  const nameAt = (row) => cards.rows[row].values.name;

  function cell(spec, row, column) {
    const field = plainField(spec, {}, async (value) => {
      const { error } = await edit("set_cells", () => ({ cells: [[nameAt(row), spec.name, value]] }));
      body.querySelector("[data-refused]")?.removeAttribute("data-refused");
      field.toggleAttribute("data-refused", Boolean(error));
    });
    field.onfocus = () => {
      field.removeAttribute("data-refused");
      field.select?.();
    };
    field.onkeydown = (event) => {
      const down = { Enter: event.shiftKey ? -1 : 1, ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (!down || spec.kind === "choice") return;
      event.preventDefault();
      field.blur();
      (fieldAt(row + down, column) ?? field).focus();
    };
    field.onpaste = (event) => paste(event, row, column);
    return h(`td.cell-${spec.kind}`, null, field);
  }

  function paste(event, row, column) {
    const block = blockOf(event.clipboardData.getData("text/plain"));
    if (block.length === 1 && block[0].length === 1 && !block[0][0].includes("\n")) return;
    event.preventDefault();
    if (row + block.length > cards.rows.length || block.some((line) => column + line.length > cards.columns.length)) {
      return say("That block runs past the edge of the table. Add cards first, or paste it further up or left.");
    }
    const cells = block.flatMap((line, down) => line.map((value, across) => [nameAt(row + down), cards.columns[column + across].name, value]));
    edit("set_cells", { cells });
  }

  function actions(row) {
    return h(
      "td.cell-actions",
      null,
      button("Copy", () => edit("copy_card", () => ({ card: nameAt(row) }))),
      button("Remove", () => edit("remove_card", () => ({ card: nameAt(row) }))),
    );
  }

  element.show = (next, settled) => {
    cards = next;
    rebuild(head, cards.columns, () => h("tr", null, cards.columns.map((spec) => h(`th.cell-${spec.kind}`, { title: spec.help }, spec.label)), h("td")));
    rebuild(body, [cards.columns, cards.rows.length], () =>
      cards.rows.map((_, row) => h("tr", null, cards.columns.map((spec, column) => cell(spec, row, column)), actions(row))),
    );
    cards.rows.forEach(({ values, saved }, row) =>
      cards.columns.forEach(({ name, label }, column) => {
        const field = fieldAt(row, column);
        const edited = saved?.[name] !== values[name];
        if (settled) field.show(values[name]);
        field.setAttribute("aria-label", `${values.name}: ${label}`);
        field.toggleAttribute("data-edited", edited);
        field.title = edited && saved ? `was ${saved[name]}` : "";
      }),
    );
  };
  return element;
}
