// Keeps one Plotly figure, sent from Python as JSON, drawn at the size of its element.

import { canSketch, sketch } from "./sketch.js";

let library;

function loadPlotly(url) {
  library ??= new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: new URL(url, document.baseURI), onerror: reject });
    script.onload = () => resolve(window.Plotly);
    document.head.append(script);
  });
  return library;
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
    this.onRelease = () => this.likeness.isConnected && this.draw();
    addEventListener("lab-released", this.onRelease);
  }

  show(json, plotlyUrl) {
    this.plotly = loadPlotly(plotlyUrl);
    if (json !== this.json) {
      this.json = json;
      this.figure = JSON.parse(json);
      this.caption.textContent = this.stage.ariaLabel = this.figure.title;
      this.stage.ariaBusy = "true";
    }
  }

  async draw() {
    const Plotly = await this.plotly;
    const { width = 0, height = 0 } = this.size ?? {};
    const state = `${width} ${height} ${this.json}`;
    if (!this.json || width < 50 || height < 50) return;
    const hurried = state !== this.drawn && "dragging" in document.body.dataset && canSketch(this.figure);
    if (!hurried) this.likeness.remove();
    else if (!this.likeness.isConnected) this.graph.before(this.likeness);
    if (hurried) sketch(this.likeness, this.figure, this.size, getComputedStyle(this.stage).color);
    else if (state !== this.drawn) {
      this.drawn = state;
      const { data, layout, config } = JSON.parse(this.json); // Plotly changes what it is given
      await Plotly.react(this.graph, data, { ...layout, width, height }, config);
      this.graph.removeAllListeners?.("plotly_click");
      this.graph.on?.("plotly_click", ({ points }) => this.onPoint(points[0].customdata));
    }
    this.stage.ariaBusy = "false";
  }

  async dispose() {
    this.observer.disconnect();
    removeEventListener("lab-released", this.onRelease);
    this.json = null;
    this.element.remove();
    (await this.plotly)?.purge(this.graph);
  }
}
