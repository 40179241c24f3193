import { button, download, filePicker, fill, h, labelled, rebuild, setOptions, showSvg, uniqueId } from "../common/dom.js";
import { rowEditor } from "./rows.js";

/** The other tile that a stroke paints, so that a map can be fair to both seats. */
const MIRRORS = {
  None: (x, y) => [x, y],
  "Half turn": (x, y, width, height) => [width - 1 - x, height - 1 - y],
  "Left and right": (x, y, width) => [width - 1 - x, y],
  "Top and bottom": (x, y, width, height) => [x, height - 1 - y],
};
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function colourIn(element, { colour, letter }) {
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
  element.style.backgroundColor = colour;
  element.style.color = 0.3 * red + 0.59 * green + 0.11 * blue > 130 ? "#000a" : "#fffd";
  element.textContent = letter;
  return element;
}

function painter(link, verdict) {
  let state, rows, brush, stroke, lastPoint;
  const paints = h(".row.palette", { role: "group", "aria-label": "Palette" });
  const canvas = h(".canvas", { role: "group", "aria-label": "The map. Arrows move, and Enter paints." });
  const mirror = setOptions(h("select"), Object.keys(MIRRORS).map((name) => [name, name]), "None");
  const resize = () => link.ask("resize", { width: Number(width.value), height: Number(height.value) });
  const [width, height] = [0, 1].map(() => h("input", { type: "number", min: 1, onchange: resize }));
  const preview = h(".preview");
  const warnings = h("ul.help");
  const element = h(
    ".painter-body",
    null,
    h("section", null, paints, canvas, h(".row.fields", null, labelled("Width", width), labelled("Height", height), labelled("Mirror", mirror))),
    h("section", null, verdict, warnings, preview),
  );
  element.actions = [
    filePicker("Upload PNG", ".png,image/png", link, async (name, buffers) => {
      const { result } = await link.ask("upload", { name }, { buffers });
      fill(warnings, (result ?? []).map((warning) => h("li", null, warning)));
    }),
    button("Download PNG", async () => download(await link.ask("png"), `${state.name}.png`)),
  ];

  const tileAt = (x, y) => rows[y]?.[x] && canvas.children[y * rows[0].length + x];

  function draw() {
    const [across, down] = [rows[0].length, rows.length];
    canvas.style.setProperty("--across", across);
    canvas.style.setProperty("--down", down);
    rebuild(canvas, [across, down], () => rows.flatMap((row, y) => row.map((_, x) => h("button", { type: "button", tabIndex: x + y ? -1 : 0, "data-x": x, "data-y": y }))));
    rows.forEach((row, y) => row.forEach((letter, x) => {
      const paint = state.palette.find((each) => each.letter === letter);
      colourIn(tileAt(x, y), paint).setAttribute("aria-label", `Column ${x + 1}, row ${y + 1}: ${paint.name}`);
    }));
    [...paints.children].forEach((swatch, at) => swatch.setAttribute("aria-pressed", state.palette[at].letter === brush));
  }

  const tilesText = () => rows.map((row) => row.join("")).join("\n");

  function paint(tiles, gesture) {
    const before = tilesText();
    for (const tile of tiles.filter((each) => each?.parentElement === canvas)) {
      const [x, y] = [Number(tile.dataset.x), Number(tile.dataset.y)];
      const [x2, y2] = MIRRORS[mirror.value](x, y, rows[0].length, rows.length);
      rows[y][x] = rows[y2][x2] = brush;
    }
    if (tilesText() === before) return;
    draw();
    link.ask("set_column", { column: "tiles", value: tilesText(), gesture }, { merge: gesture });
  }

  /** A quick stroke is reported as points far apart, so every tile on the line between them is painted. */
  function strokeTo({ clientX: x, clientY: y }) {
    const [fromX, fromY] = lastPoint;
    const steps = Math.ceil((4 * Math.hypot(x - fromX, y - fromY)) / canvas.firstChild.offsetWidth) || 1;
    const tileOnLine = (_, at) => document.elementFromPoint(fromX + ((x - fromX) * (at + 1)) / steps, fromY + ((y - fromY) * (at + 1)) / steps);
    lastPoint = [x, y];
    paint(Array.from({ length: steps }, tileOnLine), stroke);
  }

  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    lastPoint = [event.clientX, event.clientY];
    paint([event.target], (stroke = uniqueId()));
  };
  canvas.onpointermove = (event) => stroke && strokeTo(event);
  canvas.onlostpointercapture = () => (stroke = null);
  canvas.onkeydown = (event) => {
    const tile = event.target;
    if (event.key === "Enter" || event.key === " ") paint([tile], uniqueId());
    else if (!ARROWS[event.key]) return;
    const [right, down] = ARROWS[event.key] ?? [0, 0];
    tileAt(Number(tile.dataset.x) + right, Number(tile.dataset.y) + down)?.focus();
    event.preventDefault();
  };

  element.show = (now, settled) => {
    if (state?.name !== now.name && settled) fill(warnings);
    state = now;
    brush ??= state.palette[1 % state.palette.length].letter;
    rebuild(paints, state.palette, () => state.palette.map((each) =>
      button([colourIn(h("i"), each), each.name], () => ((brush = each.letter), draw()), { title: each.colour })));
    // While strokes are on their way, the canvas is ahead of Python and must not be pulled back.
    if (settled || !rows) {
      rows = state.rows.map((row) => [...row]);
      Object.assign(width, { value: rows[0].length, max: state.largest });
      Object.assign(height, { value: rows.length, max: state.largest });
    }
    draw();
    showSvg(preview, state.preview);
  };
  return element;
}

export default { render: (context) => rowEditor(context, "map", painter) };
