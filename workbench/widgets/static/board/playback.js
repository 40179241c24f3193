// The buttons and the log with which a game is moved through.
import { button, fill, h, showSvg } from "../common/dom.js";

const ICONS = {
  Start: "M3 3h2v10H3zM13 3v10L6 8z",
  Back: "M10.5 2L12 3.5L7.5 8L12 12.5L10.5 14l-6-6z",
  Forward: "M5.5 2L4 3.5L8.5 8L4 12.5L5.5 14l6-6z",
  End: "M11 3h2v10h-2zM3 3v10l7-5z",
};

export function iconButton(name, onclick) {
  const element = button("", onclick, { title: name, "aria-label": name, className: "wb-icon" });
  return showSvg(element, `<svg viewBox="0 0 16 16" aria-hidden="true"><path d="${ICONS[name]}" fill="currentColor"/></svg>`);
}

export function logList(seek) {
  const log = h("ol.log", { "aria-label": "Log", onclick: ({ target }) => target.dataset.position && seek(Number(target.dataset.position)) });
  const toLatest = () => (log.scrollTop = log.scrollHeight);
  log.show = (lines) => {
    fill(log, lines.map(([position, kind, text]) => h(`li.log-${kind}`, { "data-position": position }, text)));
    toLatest();
  };
  new ResizeObserver(toLatest).observe(log);
  return log;
}
