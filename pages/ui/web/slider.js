// A slider that reports while it is dragged. One value is in flight, and only the newest waits.

import { gatherNextRun } from "./burst.js";

let made = 0;

// The server leaves the open tab until later while it is below the screen.
function isTabHidden() {
  return document.querySelector("[role=tablist]")?.getBoundingClientRect().bottom >= innerHeight;
}

export default class Slider {
  constructor(parent) {
    const id = `slider-${made++}`;
    this.root = parent.appendChild(document.createElement("div"));
    this.root.className = "slider";
    this.root.innerHTML = `
      <div class="head">
        <label for="${id}"></label>
        <input class="typed" type="text" autocomplete="off">
        <button type="button" aria-expanded="false"><span aria-hidden="true">?</span></button>
      </div>
      <input id="${id}" type="range" min="0" aria-describedby="${id}-help">
      <p id="${id}-help" hidden></p>
      <p role="alert"></p>`;
    [this.label, this.typed, this.ask, this.range, this.help, this.problem] =
      this.root.querySelectorAll("label, input, button, p");

    this.ask.onclick = () => (this.ask.ariaExpanded = !(this.help.hidden = !this.help.hidden));
    this.typed.onchange = () => this.offer(this.typed.value);
    this.typed.oninput = () => (this.typing = true);
    this.typed.onblur = () => (this.typing = false);
    this.range.oninput = () => {
      const stop = this.range.valueAsNumber;
      this.display(stop, this.data.texts[stop]);
      this.offer(this.data.stops[stop]);
    };
    this.range.onpointerdown = () => (document.body.dataset.dragging = this.held = true);

    this.listeners = new AbortController();
    const listen = (event, respond) => addEventListener(event, respond, { signal: this.listeners.signal });
    for (const event of ["pointerup", "pointercancel"]) listen(event, () => this.release());
    listen("lab-ran", () => {
      this.inFlight = false;
      this.send();
    });
  }

  show(json, { setStateValue }) {
    const { label, help, stops, value, text, seen, problem } = (this.data = JSON.parse(json));
    this.report = setStateValue;
    this.label.textContent = label;
    this.typed.ariaLabel = `Type a value: ${label}`;
    this.ask.ariaLabel = `Help for ${label}`;
    this.help.textContent = this.ask.title = help;
    this.problem.textContent = problem;
    this.typed.ariaInvalid = Boolean(problem);
    this.range.max = stops.length - 1;

    // An answer to an earlier position must not pull the handle back.
    if (this.held || this.typing || this.next || (this.sent && seen !== this.sent)) return;
    this.sent = null;
    const gaps = stops.map((stop) => Math.abs(stop - value));
    this.display(gaps.indexOf(Math.min(...gaps)), text);
  }

  display(stop, text) {
    this.range.value = stop;
    this.range.ariaValueText = this.typed.value = text;
    this.range.style.setProperty("--share", `${(100 * stop) / (this.range.max || 1)}%`);
  }

  offer(value) {
    this.typing = false;
    this.next = { value, id: performance.now() + Math.random(), tabHidden: isTabHidden() };
    this.send();
  }

  send() {
    if (this.next && !this.inFlight) {
      gatherNextRun();
      this.report("move", this.next);
      Object.assign(this, { inFlight: true, sent: this.next.id, next: null });
    }
    this.root.ariaBusy = Boolean(this.inFlight);
  }

  release() {
    if (!this.held) return;
    this.held = false;
    delete document.body.dataset.dragging;
    dispatchEvent(new Event("lab-released"));
  }

  dispose() {
    this.release();
    this.listeners.abort();
    this.root.remove();
  }
}
