// Plays back the frames that Python computed.

import { Panel } from "./panel.js";

const SECONDS = 5; // for a whole run, unless it is short
const ICONS = {
  play: "M7 4l13 8-13 8z",
  pause: "M6 4h4v16H6zM14 4h4v16h-4z",
  back: "M5 5h3v14H5zM20 5v14L9 12z",
  forward: "M16 5h3v14h-3zM4 5v14l11-7z",
};
const button = (icon, label) =>
  `<button aria-label="${label}" title="${label}"><svg viewBox="0 0 24 24"><path d="${ICONS[icon]}"/></svg></button>`;

export default class Player {
  panels = [];

  constructor(parent) {
    this.root = parent.appendChild(document.createElement("div"));
    this.root.className = "player";
    this.root.innerHTML = `
      <div class="transport">
        ${button("play", "Play")}${button("back", "Step back")}${button("forward", "Step forward")}
        <input type="range" min="0" value="0" aria-label="Iteration shown">
        <span class="iteration"></span>
      </div>
      <div class="readout"><span class="descent"></span><span class="exact"></span></div>
      <div class="panels"></div>
      <p class="quiet"></p>`;
    const find = (selector) => this.root.querySelector(selector);
    const [toggle, back, forward] = this.root.querySelectorAll("button");
    Object.assign(this, { toggle, scrubber: find("input"), exact: find(".exact") });
    Object.assign(this, { iteration: find(".iteration"), descent: find(".descent") });
    Object.assign(this, { grid: find(".panels"), note: find(".quiet") });

    toggle.onclick = () => (this.request ? this.seek(Math.floor(this.time)) : this.play());
    back.onclick = () => this.step(Math.ceil(this.time), -1);
    forward.onclick = () => this.step(Math.floor(this.time), 1);
    this.scrubber.oninput = () => this.seek(this.scrubber.valueAsNumber);
    this.onRelease = () => this.waitingForRelease && this.begin();
    addEventListener("lab-released", this.onRelease);
  }

  show(json, { setTriggerValue }) {
    if (json !== this.json) this.load(json);
    for (const panel of this.panels) {
      panel.onPick = (point) => setTriggerValue("pick", point);
      panel.plot.onPoint = (value) => setTriggerValue("point", value);
    }
  }

  load(json) {
    this.json = json;
    const { iterations, target, note, colours, panels, plotly } = (this.film = JSON.parse(json));
    this.last = this.scrubber.max = iterations.length - 1;
    this.exact.textContent = target;
    this.note.textContent = note;
    for (const [name, colour] of Object.entries(colours)) this.root.style.setProperty(`--${name}`, colour);
    for (const spare of this.panels.splice(panels.length)) spare.plot.dispose();
    panels.forEach((panel, i) => (this.panels[i] ??= new Panel(this.grid)).load(panel, plotly));
    this.begin();
  }

  // While a slider is held the whole run shows, so that it can be seen to change.
  async begin() {
    const { film } = this;
    this.waitingForRelease = "dragging" in document.body.dataset;
    const still = this.waitingForRelease || matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.seek(still && !film.waits ? this.last : 0);
    await Promise.all(this.panels.map((panel) => panel.plot.draw()));
    if (!still && !film.waits && this.json && film === this.film) this.play();
  }

  // A long run has frames for only some of its iterations.
  step(from, by) {
    this.seek(from + by);
    const { iterations } = this.film;
    const skipped = Math.abs(iterations[this.time] - iterations[from]) - 1;
    if (skipped > 0) this.iteration.append(` (skipped ${skipped.toLocaleString("en")})`);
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
    for (const panel of this.panels) panel.paint(this.time);
    const { iterations, total, costs, models } = this.film;
    const frame = Math.floor(this.time);
    const place = `Iteration ${iterations[frame].toLocaleString("en")} of ${total.toLocaleString("en")}`;
    this.scrubber.value = frame;
    this.scrubber.ariaValueText = place;
    this.iteration.textContent = `${place}, ${costs[frame]}`;
    this.descent.textContent = models[frame];
  }

  dispose() {
    this.pause();
    this.json = null;
    removeEventListener("lab-released", this.onRelease);
    for (const panel of this.panels) panel.plot.dispose();
    this.root.remove();
  }
}
