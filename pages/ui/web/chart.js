// A still chart.

import { Plot } from "./plot.js";

const plots = new WeakMap();

export function render({ parentElement, data }, plotlyUrl) {
  if (!plots.has(parentElement)) plots.set(parentElement, new Plot(parentElement, plotlyUrl));
  const plot = plots.get(parentElement);
  plot.show(data);
  // What is in view is painted first.
  if (plot.element.getBoundingClientRect().top < innerHeight) plot.draw();
  else setTimeout(() => plot.draw(), 100);
}

export function dispose(parentElement) {
  plots.get(parentElement)?.dispose();
  plots.delete(parentElement);
}
