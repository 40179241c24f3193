// In a notebook, a widget sends Python a picture of itself, which is saved with its cell.

const QUIET_MS = 1500;
const TALLEST = 2400;

/** Markup alone lacks what was typed or chosen. */
function copyWithValues(root) {
  const copy = root.cloneNode(true);
  const fields = (element) => [...element.querySelectorAll("input, option, textarea")];
  const originals = fields(root);
  fields(copy).forEach((field, at) => {
    const { value, checked, selected, type } = originals[at];
    if (field.matches("option")) field.toggleAttribute("selected", selected);
    else if (field.matches("textarea")) field.textContent = value;
    else if (type !== "file") field.setAttribute("value", value);
    field.toggleAttribute("checked", Boolean(checked));
  });
  return copy;
}

function styleRules() {
  const own = [...document.styleSheets].filter((sheet) => !sheet.href).flatMap((sheet) => [...sheet.cssRules]);
  return [...new Set(own.map((rule) => rule.cssText).filter((rule) => /\.wb-|plotly/.test(rule)))].join("\n");
}

async function pictureOf(root) {
  const [width, height] = [root.offsetWidth, Math.min(root.offsetHeight, TALLEST)];
  const [copy, style] = [copyWithValues(root), document.createElement("style")];
  style.textContent = `${styleRules()} * { animation: none !important }`;
  copy.style.colorScheme = getComputedStyle(root).colorScheme;
  copy.append(style);
  const inside = new XMLSerializer().serializeToString(copy);
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(`<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}"><foreignObject width="100%" height="100%">${inside}</foreignObject></svg>`)}`;
  await image.decode();
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d").drawImage(image, 0, 0);
  return (await new Promise((done) => canvas.toBlob(done))).arrayBuffer();
}

export function keepStill(model, root) {
  const name = model.get("still");
  if (!name) return;
  const hiding = document.createElement("style");
  hiding.textContent = `.${name}, .jp-OutputArea-child:has(.${name}) { display: none !important }`;
  root.after(hiding);
  let timer = 0;
  async function send() {
    if (!root.offsetWidth) return;
    const png = await pictureOf(root).catch(() => null); // a browser that cannot draw it leaves the text
    if (png) model.send({ request: "keep_still" }, undefined, [png]);
  }
  const later = () => (clearTimeout(timer), (timer = setTimeout(send, QUIET_MS)));
  new MutationObserver(later).observe(root, { childList: true, characterData: true, subtree: true });
  new ResizeObserver(later).observe(root);
}
