// Plays back the frames that Python computed, on a canvas over each still figure.

import { Plot } from "./plot.js";

const SECONDS = 5; // for a whole run, unless it is short
const UNIT = 10000; // positions come in ten-thousandths of a plot
const ICONS = {
  play: "M7 4l13 8-13 8z",
  pause: "M6 4h4v16H6zM14 4h4v16h-4z",
  back: "M5 5h3v14H5zM20 5v14L9 12z",
  forward: "M16 5h3v14h-3zM4 5v14l11-7z",
};
const button = (icon, label) =>
  `<button aria-label="${label}" title="${label}"><svg viewBox="0 0 24 24"><path d="${ICONS[icon]}"/></svg></button>`;

class Panel {
  constructor(parent, player, plotlyUrl) {
    this.plot = new Plot(parent, plotlyUrl, () => player.paint());
    this.canvas = this.plot.stage.appendChild(document.createElement("canvas"));
    this.canvas.onclick = (event) => this.spec.pickable && player.onPick(this.pointAt(event));
  }

  load(spec) {
    this.spec = spec;
    this.plot.show(spec.figure);
    const { l, r, t, b } = this.plot.figure.layout.margin;
    this.canvas.style.cssText = `left:${l}px;top:${t}px;width:calc(100% - ${l + r}px);height:calc(100% - ${t + b}px)`;
    this.canvas.classList.toggle("pickable", spec.pickable);
    this.canvas.title = spec.pickable ? "Click to start from here" : "";
    return this.plot.draw();
  }

  pointAt({ offsetX, offsetY }) {
    const { xaxis, yaxis } = this.plot.figure.layout;
    return [
      between(...xaxis.range, offsetX / this.canvas.clientWidth),
      between(...yaxis.range, 1 - offsetY / this.canvas.clientHeight),
    ];
  }

  // `time` counts frames. Between two frames, things glide from one to the next.
  paint(time, colour) {
    const { canvas } = this;
    const { clientWidth: width, clientHeight: height } = canvas;
    canvas.width = width * devicePixelRatio; // this also clears it
    canvas.height = height * devicePixelRatio;
    const pen = canvas.getContext("2d");
    pen.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(pen, { strokeStyle: colour, fillStyle: colour, lineWidth: 2.5, lineJoin: "round" });

    const [frame, next] = [Math.floor(time), Math.ceil(time)];
    const glide = (from, to) => between(from, to, time - frame);
    const pixel = (x, y) => [(x / UNIT) * width, (1 - y / UNIT) * height];
    const join = (points) => {
      pen.beginPath();
      for (const point of points) pen.lineTo(...point);
      pen.stroke();
    };
    const dot = (point, radius) => {
      pen.beginPath();
      pen.arc(...point, radius, 0, 2 * Math.PI);
      pen.fill();
    };

    for (const { kind, x, y } of this.spec.layers) {
      if (kind === "trail") {
        const head = pixel(glide(x[frame], x[next]), glide(y[frame], y[next]));
        join([...x.slice(0, frame + 1).map((value, k) => pixel(value, y[k])), head]);
        dot(head, 4.5);
      } else {
        const points = x.map((value, i) => pixel(value, glide(y[frame][i], y[next][i])));
        if (kind === "line") join(points);
        else for (const point of points) dot(point, 2.2);
      }
    }
  }
}

class Player {
  constructor(parent, plotlyUrl) {
    this.root = parent.appendChild(document.createElement("div"));
    this.root.className = "player";
    this.root.innerHTML = `
      <div class="transport">
        ${button("play", "Play")}${button("back", "Step back")}${button("forward", "Step forward")}
        <input type="range" min="0" value="0" aria-label="Iteration shown">
        <span class="iteration"></span>
      </div>
      <div class="readout"><span class="descent"></span><span class="exact"></span></div>
      <div class="panels"></div>`;
    const find = (selector) => this.root.querySelector(selector);
    const [toggle, back, forward] = this.root.querySelectorAll("button");
    Object.assign(this, { toggle, scrubber: find("input"), exact: find(".exact") });
    Object.assign(this, { iteration: find(".iteration"), descent: find(".descent") });
    this.panels = [0, 1, 2].map(() => new Panel(find(".panels"), this, plotlyUrl));

    toggle.onclick = () => (this.request ? this.seek(Math.floor(this.time)) : this.play());
    back.onclick = () => this.seek(Math.ceil(this.time) - 1);
    forward.onclick = () => this.seek(Math.floor(this.time) + 1);
    this.scrubber.oninput = () => this.seek(this.scrubber.valueAsNumber);
  }

  async load(json) {
    if (json === this.json) return;
    this.json = json;
    this.film = JSON.parse(json);
    this.last = this.scrubber.max = this.film.readouts.length - 1;
    this.exact.textContent = this.film.exact;
    for (const [name, colour] of Object.entries(this.film.colours)) {
      this.root.style.setProperty(`--${name}`, colour);
    }
    const drawn = Promise.all(this.panels.map((panel, i) => panel.load(this.film.panels[i])));
    const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.seek(still ? this.last : 0);
    await drawn;
    if (!still && json === this.json) this.play();
  }

  play() {
    this.pause();
    const from = this.time < this.last ? this.time : 0;
    const framesPerSecond = Math.max(this.last / SECONDS, 3);
    const started = performance.now();
    const tick = (now) => {
      this.time = Math.min(from + (Math.max(now - started, 0) / 1000) * framesPerSecond, this.last);
      this.paint();
      if (this.time < this.last) this.request = requestAnimationFrame(tick);
      else this.pause();
    };
    this.request = requestAnimationFrame(tick);
    this.offer("pause", "Pause");
  }

  pause() {
    cancelAnimationFrame(this.request);
    this.request = null;
    this.offer("play", "Play");
  }

  offer(icon, label) {
    this.toggle.ariaLabel = this.toggle.title = label;
    this.toggle.querySelector("path").setAttribute("d", ICONS[icon]);
  }

  seek(frame) {
    this.pause();
    this.time = Math.min(Math.max(frame, 0), this.last);
    this.paint();
  }

  paint() {
    if (!this.json) return;
    for (const panel of this.panels) panel.paint(this.time, this.film.colours.descent);
    const [iteration, equation, cost] = this.film.readouts[Math.floor(this.time)];
    this.scrubber.value = Math.floor(this.time);
    this.iteration.textContent = `${iteration}, ${cost}`;
    this.scrubber.ariaValueText = iteration;
    this.descent.textContent = `Descent: ${equation}`;
  }

  dispose() {
    this.pause();
    this.json = null;
    for (const panel of this.panels) panel.plot.dispose();
    this.root.remove();
  }
}

function between(from, to, share) {
  return from + (to - from) * share;
}

const players = new WeakMap();

export function render({ parentElement, data, setTriggerValue }, plotlyUrl) {
  if (!players.has(parentElement)) players.set(parentElement, new Player(parentElement, plotlyUrl));
  const player = players.get(parentElement);
  player.onPick = (point) => setTriggerValue("pick", point);
  player.load(data);
}

export function dispose(parentElement) {
  players.get(parentElement)?.dispose();
  players.delete(parentElement);
}
