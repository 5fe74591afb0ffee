// A still figure, under a canvas that shows one frame of its layers.

import { Plot } from "./plot.js";

const UNIT = 10000; // positions come in ten-thousandths of a plot
const between = (from, to, share) => from + (to - from) * share;

export class Panel {
  time = 0;

  constructor(parent, plotlyUrl) {
    this.plot = new Plot(parent, plotlyUrl, () => this.paint(this.time));
    this.canvas = this.plot.stage.appendChild(document.createElement("canvas"));
    this.canvas.onclick = (event) => this.onPick(this.pointAt(event));
  }

  load({ figure, layers, pickable }) {
    this.layers = layers;
    this.time = 0;
    this.plot.show(figure);
    this.canvas.classList.toggle("pickable", pickable);
    this.canvas.title = pickable ? "Click to start from here" : "";
  }

  pointAt({ offsetX, offsetY }) {
    const { xaxis, yaxis } = this.plot.figure.layout;
    return [
      between(...xaxis.range, offsetX / this.canvas.clientWidth),
      between(...yaxis.range, 1 - offsetY / this.canvas.clientHeight),
    ];
  }

  // `time` counts frames. Between two frames, things glide from one to the next.
  paint(time) {
    this.time = time;
    const { canvas, plot } = this;
    if (!this.layers || !plot.size) return;
    const { l, r, t, b } = plot.figure.layout.margin;
    const [width, height] = [plot.size.width - l - r, plot.size.height - t - b].map((n) => Math.max(n, 0));
    canvas.style.cssText = `left:${l}px;top:${t}px;width:${width}px;height:${height}px`;
    canvas.width = width * devicePixelRatio; // this also clears it
    canvas.height = height * devicePixelRatio;
    const pen = canvas.getContext("2d");
    pen.scale(devicePixelRatio, devicePixelRatio);

    const [frame, next] = [Math.floor(time), Math.ceil(time)];
    const glide = (from, to) => between(from, to, time - frame);
    const pixel = (x, y) => [(x / UNIT) * width, (1 - y / UNIT) * height];
    const join = (points) => {
      pen.beginPath();
      for (const point of points) pen.lineTo(...point);
    };
    const dot = (point, radius) => {
      pen.beginPath();
      pen.arc(...point, radius, 0, 2 * Math.PI);
      pen.fill();
    };

    for (const { kind, x, y, colour, size } of this.layers) {
      Object.assign(pen, { strokeStyle: colour, fillStyle: colour, lineWidth: size, lineJoin: "round" });
      pen.globalAlpha = kind === "area" ? 0.4 : 1;
      if (kind === "trail") {
        const head = pixel(glide(x[frame], x[next]), glide(y[frame], y[next]));
        join([...x.slice(0, frame + 1).map((value, k) => pixel(value, y[k])), head]);
        pen.stroke();
        dot(head, 2 * size);
        continue;
      }
      const points = x.map((value, i) => pixel(value, glide(y[frame][i], y[next][i])));
      join(points);
      if (kind === "line") pen.stroke();
      else if (kind === "area") pen.fill();
      else for (const point of points) dot(point, size);
    }
  }
}
