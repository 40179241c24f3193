// Getting the playtesters' link from the designer's own server.
import { button, fill, h, showSvg } from "../common/dom.js";

/** Only a dashboard has such a server. */
export const canShare = () => Boolean(document.body.dataset.voila);

export function linkPanel() {
  const element = h(".share");
  const address = `/share?design=${encodeURIComponent(new URL(location.href).searchParams.get("design") ?? "")}`;

  async function ask(method) {
    const token = document.cookie.match(/(?:^|; )_xsrf=([^;]*)/)?.[1] ?? "";
    try {
      const answer = await fetch(address, { method, headers: { "X-XSRFToken": token } });
      show(await answer.json());
    } catch {
      show({ error: "The workbench is not answering. Start it again, and reload this page." });
    }
  }

  function show({ link, code, error }) {
    if (!link) {
      return fill(element, h(".grow", null, h("h2", null, "Playtest by link"), h("p", null, "People on your network play the saved design in their browser, for as long as the workbench runs."), error && h(".alert", { role: "alert" }, error),
        h(".row", null, button("Get a playtest link", () => ask("POST"), { className: "wb-primary" }))));
    }
    const box = h("input.grow", { type: "text", readOnly: true, value: link, "aria-label": "Playtest link", onfocus: () => box.select() });
    const copy = button("Copy", () => (box.select(), document.execCommand("copy"), (copy.textContent = "Copied")));
    fill(element, showSvg(h(".share-code", { role: "img", "aria-label": "The link as a QR code" }), code),
      h(".grow", null, h("h2", null, "Send this to your playtesters"), h(".row", null, box, copy, h("a.button", { href: link, target: "_blank", rel: "noopener" }, "Open")),
        h(".help", null, "It works on your network until you stop the workbench. They get each change when you save it.")));
  }
  ask("GET");
  return element;
}
