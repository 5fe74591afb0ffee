// Keeps one Plotly figure, sent from Python as JSON, drawn at the size of its element.

import { canSketch, sketch } from "./sketch.js";

const FAILED = "The chart library could not be downloaded. Trying again…";

let library, Plotly, failed;

const pause = (time) => new Promise((done) => setTimeout(done, time));

async function loadPlotly(url) {
  // Starting Plotly holds the page up, so the sketches and the controls go first.
  for (let looks = 0; looks < 10; looks++) {
    await pause(60);
    if (!document.querySelector("[data-testid=stSkeleton]")) break;
  }
  for (let wait = 500; !Plotly; wait = Math.min(2 * wait, 8000)) {
    const script = Object.assign(document.createElement("script"), { src: new URL(url, document.baseURI) });
    const { type } = await new Promise((done) => (document.head.appendChild(script).onload = script.onerror = done));
    script.remove();
    Plotly = type === "load" && window.Plotly;
    failed = !Plotly;
    dispatchEvent(new Event("lab-plotly"));
    if (failed) await pause(wait);
  }
}

export class Plot {
  constructor(parent, onResize) {
    this.element = document.createElement("figure");
    this.element.className = "plot";
    this.element.innerHTML = '<figcaption></figcaption><div class="stage" role="img"><div></div></div>';
    [this.caption, this.stage] = this.element.children;
    this.graph = this.stage.firstChild;
    this.likeness = Object.assign(document.createElement("canvas"), { className: "sketch" });
    parent.append(this.element);
    this.observer = new ResizeObserver(([{ contentRect }]) => {
      this.size = { width: Math.round(contentRect.width), height: Math.round(contentRect.height) };
      onResize();
      this.draw();
    });
    this.observer.observe(this.stage);
    this.problem = Object.assign(document.createElement("p"), { className: "notice", role: "alert", textContent: FAILED });
    this.listeners = new AbortController();
    const { signal } = this.listeners;
    for (const event of ["lab-released", "lab-plotly"]) addEventListener(event, () => this.draw(), { signal });
  }

  show(json, plotlyUrl) {
    this.plotlyUrl = plotlyUrl;
    if (json !== this.json) {
      this.json = json;
      this.figure = JSON.parse(json);
      this.caption.textContent = this.stage.ariaLabel = this.figure.title;
      this.stage.ariaBusy = "true";
    }
  }

  // A sketch stands in until Plotly has arrived, and while a slider is held.
  async draw() {
    const { width = 0, height = 0 } = this.size ?? {};
    const state = `${width} ${height} ${this.json}`;
    if (!this.json || width < 50 || height < 50) return;
    library ??= loadPlotly(this.plotlyUrl);
    if (failed) this.stage.after(this.problem);
    else this.problem.remove();
    const hurried = state !== this.drawn && (!Plotly || "dragging" in document.body.dataset) && canSketch(this.figure);
    if (!hurried) this.likeness.remove();
    else if (!this.likeness.isConnected) this.graph.before(this.likeness);
    if (hurried) sketch(this.likeness, this.figure, this.size, getComputedStyle(this.stage).color);
    if (!Plotly) return library; // a player waits for this, so that its first steps run smoothly
    if (!hurried && state !== this.drawn) {
      this.drawn = state;
      const { data, layout, config } = JSON.parse(this.json); // Plotly changes what it is given
      await Plotly.react(this.graph, data, { ...layout, width, height }, config);
      this.graph.removeAllListeners?.("plotly_click");
      this.graph.on?.("plotly_click", ({ points }) => this.onPoint(points[0].customdata));
    }
    this.stage.ariaBusy = "false";
  }

  dispose() {
    this.observer.disconnect();
    this.listeners.abort();
    this.json = null;
    this.element.remove();
    if (Plotly) Plotly.purge(this.graph);
  }
}
