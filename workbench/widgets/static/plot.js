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

export function plot(link, figure) {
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
      }
    });
    sizes.observe(element);
  });
  return element;
}
