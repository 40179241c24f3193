// The page from which a visitor's feedback leaves. The site itself sends nothing anywhere.
import { button, download, emptyState, h, plural } from "../common/dom.js";
import { addressOf, copyBox } from "../playtest/feedback.js";

const LONGEST_LINK = 6000; // chat and mail programs cut longer ones

export function sending({ title, counts, file, code }) {
  const paper = (...children) => h("section.paper.sending", null, children);
  if (new URLSearchParams(location.hash.slice(1)).has("feedback")) {
    return paper(h("h2", null, "This link holds a playtester’s feedback"), h("p", null, "If you are the designer, paste it into your workbench’s Inbox."), copyBox(location.href, "Feedback link"));
  }
  const held = Object.entries(counts).filter(([, number]) => number).map(([noun, number]) => plural(number, noun));
  if (!held.length) return paper(emptyState("Nothing to send yet", "Play a game, rate it, or comment on a card. Then come back here."));
  const name = `${title.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-")}-feedback.json`;
  const address = new URL(addressOf({ tab: "feedback", feedback: code }), location.href).href;
  return paper(h("h2", null, "Send your feedback to the designer"),
    h("p", null, `It holds ${new Intl.ListFormat("en-GB").format(held)}, with any names that you gave. Nothing leaves this device until you send it.`),
    address.length <= LONGEST_LINK && [h("b", null, "Send this link, in any message"), copyBox(address, "Feedback link")],
    h(".row", null, button("Save it as a file", () => download({ data: file }, name), { className: address.length > LONGEST_LINK ? "wb-primary" : "" })),
    h("p.help", null, "You can send it again after more games. Nothing is counted twice."));
}
