// Plotly figures, with the 5 MB library fetched from the kernel once a page.
import { h } from "./dom.js";

function loadPlotly(link) {
  return (window.workbenchPlotly ??= link.ask("plotly", {}, { quiet: true }).then(({ data }) =>
    new Promise((resolve) => {
      const src = URL.createObjectURL(new Blob([data], { type: "text/javascript;charset=utf-8" }));
      document.head.append(h("script", { src, onload: () => resolve(window.Plotly) }));
    }),
  ));
}

/** `open(key)` is called for a click on a point whose trace has `meta.replays`. */
export function plot(link, figure, open) {
  const element = h(".plot");
  element.style.minHeight = `${figure.layout.height}px`;
  loadPlotly(link).then((Plotly) => {
    const sizes = new ResizeObserver(() => {
      if (!element.isConnected) {
        sizes.disconnect();
        Plotly.purge(element);
      } else if (element.clientWidth) {
        const layout = { ...figure.layout, width: element.clientWidth, dragmode: false };
        Plotly.react(element, figure.data, layout, { displayModeBar: false, showSendToCloud: false });
        element.removeAllListeners("plotly_click");
        element.on("plotly_click", ({ points: [{ data, pointNumber }] }) => {
          const key = [pointNumber].flat().reduce((keys, at) => keys?.[at], data.meta?.replays);
          if (key) open?.(key);
        });
      }
    });
    sizes.observe(element);
  });
  return element;
}
