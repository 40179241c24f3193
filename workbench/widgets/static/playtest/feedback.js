// What a browser remembers of its playtester, and the form in which they write.
import { button, fill, h, labelled, uniqueId } from "../common/dom.js";

/** A published site has no server, so what is written waits in the browser until the visitor sends it. */
export const isPublished = "site" in document.body.dataset;
const remembered = (window.workbenchRemembered ??= {});

/** Where storage is turned off, it lasts as long as the page. */
export function remember(key, value) {
  try {
    if (value !== undefined) localStorage.setItem(`playtest-workbench ${key}`, (remembered[key] = value));
    return localStorage.getItem(`playtest-workbench ${key}`) ?? "";
  } catch {
    return value === undefined ? (remembered[key] ?? "") : (remembered[key] = value);
  }
}

export function nameField() {
  const input = h("input", { type: "text", maxLength: 40, placeholder: "optional", autocomplete: "nickname", oninput: () => remember("name", input.value) });
  const element = labelled("Your name", input);
  (element.refresh = () => (input.value = remember("name")))();
  return element;
}

function starsField() {
  const name = uniqueId();
  const star = (stars) => h("label", null, h("input", { type: "radio", name, value: stars, required: true, "aria-label": `${stars} of 5 stars` }), h("span", { "aria-hidden": true }));
  return h("fieldset.stars", null, h("legend", null, "How much did you enjoy it?"), [1, 2, 3, 4, 5].map(star));
}

/** `send({name, text, stars})` resolves to a request's answer. What was typed stays until it has been stored. */
export function feedbackForm({ label, action, thanks, rated = false, required = false }, send) {
  const text = h("textarea", { rows: 3, maxLength: 2000, required });
  const name = nameField();
  const status = h("span.sent", { role: "status" });
  const submit = h("button.primary", { type: "submit" }, isPublished ? action.replace("Send", "Save") : action);
  const thank = () => fill(status, isPublished ? ["✓ Saved. ", h("a", { href: addressOf({ tab: "feedback" }) }, "Send it to the designer"), " when you are done."] : `✓ ${thanks}`);
  let subject = "";
  const keep = (typed) => subject && remember(`typed ${subject}`, typed);
  const form = h("form.feedback", { oninput: () => ((status.textContent = ""), keep(text.value)) });
  form.addEventListener("focusin", name.refresh);
  form.onsubmit = async (event) => {
    event.preventDefault();
    submit.disabled = true;
    const { error } = await send({ name: remember("name"), text: text.value, stars: Number(form.querySelector(":checked")?.value ?? 0) });
    submit.disabled = false;
    status.textContent = error ?? "";
    if (!error) thank(), keep("");
    if (!error && !rated) text.value = "";
  };
  /** Show what was typed on this subject and not sent, or else what was `sent`. */
  form.open = (about, sent) => {
    subject = about;
    form.reset();
    name.refresh();
    text.value = remember(`typed ${subject}`) || (sent?.text ?? "");
    form.querySelectorAll("[type=radio]").forEach((star) => (star.checked = Number(star.value) === sent?.stars));
    status.textContent = "";
    if (sent) thank();
    return form;
  };
  return fill(form, rated && starsField(), labelled(label, text), h(".row.fields", null, name, submit), status);
}

export function copyBox(url, label) {
  const field = h("input.grow", { type: "text", readOnly: true, value: url, "aria-label": label, onfocus: () => field.select() });
  async function copy({ target }) {
    field.select();
    // The clipboard's own interface needs HTTPS, and a frame may be refused it.
    await Promise.resolve().then(() => navigator.clipboard.writeText(url)).catch(() => document.execCommand("copy"));
    target.textContent = "Copied";
  }
  return h(".row", null, field, button("Copy", copy, { className: "wb-primary" }), navigator.share && button("Share", () => navigator.share({ url }).catch(() => {})));
}

export const addressOf = (parts) => `#${new URLSearchParams(parts)}`;
