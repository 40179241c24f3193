// The product's name and logo, and a game's place on a home page.
import { h, showSvg } from "./dom.js";

export const PRODUCT = "Playtest Workbench";
const LOGO = `<svg viewBox="0 0 32 32" aria-hidden="true"><rect x="3" y="6" width="16" height="22" rx="3" fill="#f0913a" transform="rotate(-12 11 17)"/><rect x="12" y="4" width="16" height="22" rx="3" fill="#6762e0" transform="rotate(9 20 15)"/><path d="M20 10l3.5 5l-3.5 5l-3.5-5z" fill="#fff" transform="rotate(9 20 15)"/></svg>`;

export const brand = (href) => h("a.brand", { href, "aria-label": `${PRODUCT}: home` }, showSvg(h(), LOGO), h("span", null, PRODUCT));

/** `links` are [label, address] pairs, the main one first. */
export function gameCard({ title, blurb, facts, faces, trouble }, links) {
  return h(
    "article.game",
    null,
    h("a.fan", { href: links[0][1], tabIndex: -1, "aria-hidden": true }, faces.map((face) => showSvg(h(), face))),
    h("h2", null, title),
    h(".faint", null, facts),
    h("p", null, blurb),
    trouble && h(".alert", null, trouble),
    h(".row", null, links.map(([label, href], at) => h(`a.button${at ? "" : ".primary"}`, { href }, label))),
  );
}
