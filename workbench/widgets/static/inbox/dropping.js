// Taking in a published site's feedback: files that are dropped or chosen, and pasted links.
import { button, fill, h } from "../common/dom.js";

const LARGEST_FILE = 8 << 20;

export function dropZone(root, link) {
  const status = h("", { role: "status" });
  async function take(sent) {
    const said = [];
    status.textContent = "Checking…";
    for (const [name, blob] of sent) {
      const { result, error } = blob.size > LARGEST_FILE ? { error: `${name} is over 8 MB, so it is not a feedback file.` }
        : await link.ask("add", { name }, { buffers: [await blob.arrayBuffer()] });
      said.push(h(error ? ".alert" : "", null, error ?? (sent.length > 1 ? `${name}: ${result}` : result)));
    }
    link.say("");
    fill(status, said);
  }
  const takeFiles = (files) => take([...files].map((file) => [file.name, file]));
  const takeText = (text) => text.trim() && take([["That text", new Blob([text])]]);
  const chooser = h("input", { type: "file", multiple: true, hidden: true, "aria-label": "Feedback files", onchange: () => (takeFiles(chooser.files), (chooser.value = "")) });
  const box = h("input.grow", { type: "text", placeholder: "or paste a feedback link", "aria-label": "Feedback link", onchange: () => (takeText(box.value), (box.value = "")) });
  box.onpaste = (event) => (event.preventDefault(), takeText(event.clipboardData.getData("text")));

  root.ondragover = (event) => (event.preventDefault(), root.toggleAttribute("data-dragging", true));
  root.ondragleave = () => root.toggleAttribute("data-dragging", false);
  root.ondrop = (event) => {
    event.preventDefault();
    event.stopPropagation();
    root.ondragleave();
    if (event.dataTransfer.files.length) takeFiles(event.dataTransfer.files);
    else takeText(event.dataTransfer.getData("text"));
  };
  return h(".row.dropping", null, h("span.faint", null, "Drop feedback from your published site here"), button("Choose files", () => chooser.click()), chooser, box, status);
}
