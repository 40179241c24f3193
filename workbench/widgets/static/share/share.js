import { button, connect, download, fill, h, mount } from "../common/dom.js";
import { canShare, linkPanel } from "./link.js";

function render({ model, el }) {
  const root = mount(el, "sharing");
  const link = connect(model, root);
  const publish = button("Publish", () => link.ask("publish"));
  const stop = button("Stop", () => link.ask("stop"));
  const save = button("Download the site", async () => download(await link.ask("archive"), model.get("state").site.name), { className: "wb-primary" });
  const [status, bar, problem] = [h(".help", { role: "status" }), h("progress", { max: 1 }), h(".alert", { role: "alert" })];
  const steps = h("ol.hosting", null,
    h("li", null, h("b", null, "itch.io: "), "make a project of the kind HTML, upload the ZIP, and tick “played in the browser” and “Enable scrollbars”."),
    h("li", null, h("b", null, "GitHub Pages, or any web host: "), "unpack the ZIP and upload its files."),
    h("li", null, "Playtesters send their feedback as a file or a link. Drop it on the Inbox."));
  fill(root, link.alert, canShare() && linkPanel(),
    h(".share", null, h(".grow", null, h("h2", null, "Publish a site"),
      h("p", null, "Anyone plays in their own browser, against the learned bot or friends, while your computer is off. They can read all the rules and cards."),
      h(".row", null, save, publish, stop), bar, status, problem, steps)));

  function show() {
    const { stage, done, error, site, is_behind, is_edited } = model.get("state");
    const isReady = Boolean(site) && !stage;
    publish.textContent = site ? "Publish again" : "Publish";
    publish.disabled = Boolean(stage);
    publish.classList.toggle("wb-primary", !site || is_behind);
    save.classList.toggle("wb-primary", !is_behind);
    save.hidden = steps.hidden = !isReady;
    bar.hidden = !stage;
    stop.hidden = !done || !stage;
    if (done) bar.value = done;
    else bar.removeAttribute("value");
    const made = site && (is_behind ? "The design has changed since this site was made." : `${(site.size / 1e6).toFixed(1)} MB, also saved as ${site.path}.`);
    status.textContent = stage ? `${stage}…` : (made ?? (is_edited ? "It will include your unsaved edits." : ""));
    problem.hidden = !error;
    problem.textContent = error;
  }
  model.on("change:state", show);
  show();
}

export default { render };
