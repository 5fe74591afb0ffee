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

export class Player {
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
    this.panels = [0, 1, 2].map(() => new Panel(find(".panels"), plotlyUrl));

    toggle.onclick = () => (this.request ? this.seek(Math.floor(this.time)) : this.play());
    back.onclick = () => this.seek(Math.ceil(this.time) - 1);
    forward.onclick = () => this.seek(Math.floor(this.time) + 1);
    this.scrubber.oninput = () => this.seek(this.scrubber.valueAsNumber);
  }

  async show(json, setTriggerValue) {
    for (const panel of this.panels) panel.onPick = (point) => setTriggerValue("pick", point);
    if (json === this.json) return;
    this.json = json;
    this.film = JSON.parse(json);
    this.last = this.scrubber.max = this.film.readouts.length - 1;
    this.exact.textContent = this.film.exact;
    for (const [name, colour] of Object.entries(this.film.colours)) {
      this.root.style.setProperty(`--${name}`, colour);
    }
    this.panels.forEach((panel, i) => panel.load(this.film.panels[i]));
    const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.seek(still && !this.film.waits ? this.last : 0);
    await Promise.all(this.panels.map((panel) => panel.plot.draw()));
    if (!still && !this.film.waits && json === this.json) this.play();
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
