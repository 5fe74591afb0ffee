// A still figure, under a canvas that shows one frame of its layers.

import { between, paint, unpack } from "./layers.js";
import { Plot } from "./plot.js";

const BORDERS = { dash: "dashed", dot: "dotted" };

export class Panel {
  time = 0;

  constructor(parent) {
    this.plot = new Plot(parent, () => this.paint(this.time));
    this.canvas = this.plot.stage.appendChild(document.createElement("canvas"));
    this.canvas.onclick = (event) => this.onPick(this.pointAt(event));
    this.key = this.plot.element.appendChild(document.createElement("div"));
    this.key.className = "key";
  }

  load({ figure, layers, pickable, square }, plotlyUrl) {
    this.layers = layers.map(unpack);
    this.time = 0;
    this.plot.show(figure, plotlyUrl);
    this.plot.element.classList.toggle("square", square);
    this.canvas.classList.toggle("pickable", pickable);
    this.canvas.title = pickable ? "Click to start from here" : "";
    const entry = ({ name, colour, dash }) => {
      const span = Object.assign(document.createElement("span"), { textContent: name });
      span.style.cssText = `--colour:${colour};--dash:${BORDERS[dash] ?? "solid"}`;
      return span;
    };
    this.key.replaceChildren(...layers.filter(({ name }) => name).map(entry));
  }

  pointAt({ offsetX, offsetY }) {
    const { xaxis, yaxis } = this.plot.figure.layout;
    return [
      between(...xaxis.range, offsetX / this.canvas.clientWidth),
      between(...yaxis.range, 1 - offsetY / this.canvas.clientHeight),
    ];
  }

  paint(time) {
    this.time = time;
    const { canvas, plot } = this;
    if (!this.layers || !plot.size) return;
    const { l, r, t, b } = plot.figure.layout.margin;
    const [width, height] = [plot.size.width - l - r, plot.size.height - t - b].map((n) => Math.max(n, 0));
    const place = `left:${l}px;top:${t}px;width:${width}px;height:${height}px;--zoom:${devicePixelRatio}`;
    if (place !== this.place) {
      this.place = canvas.style.cssText = place;
      Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    }
    const pen = canvas.getContext("2d");
    pen.reset();
    pen.scale(devicePixelRatio, devicePixelRatio);
    for (const layer of this.layers) paint(pen, layer, time, width, height);
  }
}
