// A quick likeness of a figure, shown while a slider is held: Plotly is too slow to follow a hand.

import { numbers, paint } from "./layers.js";

const plain = (html) => new DOMParser().parseFromString(html, "text/html").body.textContent;
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 6 });

// Its margins and ranges must be known, and it must hold only lines and dots.
export const canSketch = ({ data, layout }) =>
  layout.margin.autoexpand === false &&
  [layout.xaxis, layout.yaxis].every((axis) => axis.range && !axis.type) &&
  data.every((trace) => trace.type === "scatter" && !trace.fill);

const share = (value, { range: [low, high] }) => (value - low) / (high - low);
const values = (given) => (given.bdata ? [...numbers(given.bdata, Float64Array)] : given);

function ticks(axis, room) {
  const [low, high] = axis.range;
  const rough = (high - low) / (Math.min(Math.max(room, 4), 9) + 1);
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = axis.dtick ?? unit * [2, 5, 10].find((times) => times * unit >= rough);
  const even = Array.from({ length: 12 }, (_, k) => (Math.ceil(low / step) + k) * step);
  const label = (value) => {
    if (axis.tickformat?.endsWith("%")) return `${Number((100 * value).toFixed(2))}%`;
    if (Math.max(-low, high) >= 1e4) return compact.format(value).replace("K", "k");
    return String(Number(value.toPrecision(8)));
  };
  return (axis.tickvals ? values(axis.tickvals) : even)
    .map((value, k) => [share(value, axis), axis.ticktext?.[k] ?? label(value).replace("-", "−")])
    .filter(([place]) => axis.visible !== false && place >= 0 && place <= 1);
}

export function sketch(canvas, { data, layout }, size, ink) {
  const { xaxis, yaxis, margin, font, annotations = [] } = layout;
  const [width, height] = [size.width - margin.l - margin.r, size.height - margin.t - margin.b];
  Object.assign(canvas, { width: size.width * devicePixelRatio, height: size.height * devicePixelRatio });
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.translate(margin.l, margin.t);
  const write = (text, x, y, textAlign, textBaseline, points = font.size) => {
    Object.assign(pen, { textAlign, textBaseline, fillStyle: ink, font: `${points}px ${font.family}` });
    pen.fillText(/[&<]/.test(text) ? plain(text) : text, x, y);
  };
  const rule = (axis, ...box) => {
    pen.fillStyle = axis.gridcolor;
    if (axis.showgrid !== false) pen.fillRect(...box);
  };

  for (const [place, text] of ticks(xaxis, width / 80)) {
    rule(xaxis, place * width - 0.5, 0, 1, height);
    write(text, place * width, height + 4, "center", "top");
  }
  for (const [place, text] of ticks(yaxis, height / 40)) {
    rule(yaxis, 0, (1 - place) * height - 0.5, width, 1);
    write(text, -1, (1 - place) * height, "right", "middle");
  }
  for (const { x, y, text, xanchor = "center", yanchor = "middle" } of annotations) {
    write(text, share(x, xaxis) * width, (1 - share(y, yaxis)) * height + 4, xanchor, yanchor);
  }
  write(xaxis.title.text, width / 2, height + 22, "center", "top", 16);
  pen.rotate(-Math.PI / 2);
  write(yaxis.title.text, -height / 2, -34, "center", "bottom", 16);
  pen.rotate(Math.PI / 2);

  pen.rect(0, 0, width, height);
  pen.clip();
  for (const { x, y, line, marker } of data) {
    const look = marker
      ? { kind: "dots", colour: marker.color, size: marker.size / 2, opacity: marker.opacity }
      : { kind: "line", colour: line.color, size: line.width, dash: line.dash };
    const [across, up] = [values(x).map((v) => share(v, xaxis)), values(y).map((v) => share(v, yaxis))];
    paint(pen, { ...look, x: across, y: up, points: across.length }, 0, width, height);
  }
}
