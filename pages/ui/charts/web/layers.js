// Paints one frame of a layer. Positions are shares of the plot, from its lower left corner.

const DASHES = { dash: [3, 3], dot: [1, 1] }; // in line widths, as in Plotly

function bytes(text) {
  const letters = atob(text);
  const all = new Uint8Array(letters.length);
  for (let i = 0; i < all.length; i++) all[i] = letters.charCodeAt(i);
  return all;
}

export const numbers = (text, Kind = Float32Array) => text && new Kind(bytes(text).buffer);
export const between = (from, to, share) => from + (to - from) * share;

export function unpack(layer) {
  if (layer.kind === "regions") return { ...layer, codes: bytes(layer.codes) };
  return { ...layer, x: numbers(layer.x), y: numbers(layer.y), base: numbers(layer.base) };
}

// `time` counts frames. Between two frames, things glide from one to the next.
export function paint(pen, layer, time, width, height) {
  if (layer.kind === "regions") return tint(pen, layer, Math.floor(time), width, height);
  const { kind, x, y, base, points, colour, size, dash, opacity, glides } = layer;
  const [frame, next] = [Math.floor(time), glides ? Math.ceil(time) : Math.floor(time)];
  const pixel = (across, up) => [across * width, (1 - up) * height];
  const glide = (from, to) => (time > frame ? between(from, to, time - frame) : from);
  const now = (values, i) =>
    values.length === points ? values[i] : glide(values[frame * points + i], values[next * points + i]);
  const dot = (place, radius) => {
    pen.beginPath();
    pen.arc(...place, radius, 0, 2 * Math.PI);
    pen.fill();
  };

  const trail = kind === "trail";
  const places = Array.from({ length: trail ? frame + 1 : points }, (_, i) =>
    trail ? pixel(x[i], y[i]) : pixel(now(x, i), now(y, i)),
  );
  if (trail) places.push(pixel(glide(x[frame], x[next]), glide(y[frame], y[next])));

  Object.assign(pen, { strokeStyle: colour, fillStyle: colour, lineWidth: size, lineJoin: "round" });
  pen.globalAlpha = opacity ?? 1;
  pen.setLineDash((DASHES[dash] ?? []).map((length) => length * Math.max(size, 3)));
  if (kind === "dots") return places.forEach((place) => dot(place, size));
  pen.beginPath();
  places.forEach((place, i) => {
    if (base) pen.moveTo(...pixel(now(x, i), base[i]));
    else if (places[i - 1]?.some(Number.isNaN)) pen.moveTo(...place);
    pen.lineTo(...place); // which passes over NaN
  });
  if (kind === "area") pen.fill();
  else pen.stroke();
  if (trail) dot(places.at(-1), 2 * size);
}

function tint(pen, { codes, rows, columns, colours }, frame, width, height) {
  const start = Math.min(frame * rows * columns, codes.length - rows * columns);
  const edge = (cell, cells, length) => Math.round((cell / cells) * length);
  pen.globalAlpha = 0.18;
  for (let row = 0; row < rows; row++) {
    const [top, foot] = [edge(rows - row - 1, rows, height), edge(rows - row, rows, height)];
    for (let column = 0; column < columns; column++) {
      const left = edge(column, columns, width);
      pen.fillStyle = colours[codes[start + row * columns + column]];
      pen.fillRect(left, top, edge(column + 1, columns, width) - left, foot - top);
    }
  }
}
