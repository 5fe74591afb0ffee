// The three things that Python can put on a page: a chart, a table and the player.

import { Panel } from "./panel.js";
import { Player } from "./player.js";

const LATER = 120; // milliseconds: what is out of sight waits until what is in sight is painted
const ROWS_IN_SIGHT = 16; // a table scrolls after fewer rows than this

class View {
  constructor(element) {
    this.element = element;
    this.inSight = true;
    this.watcher = new IntersectionObserver((all) => (this.inSight = all.at(-1).isIntersecting));
    this.watcher.observe(element);
  }

  later(job) {
    clearTimeout(this.timer);
    this.timer = setTimeout(job, LATER);
  }

  dispose() {
    clearTimeout(this.timer);
    this.watcher.disconnect();
    this.element.remove();
  }
}

class Chart extends View {
  constructor(parent, plotlyUrl) {
    const panel = new Panel(parent, plotlyUrl);
    super(panel.plot.element);
    this.panel = panel;
  }

  show(json) {
    const { plot } = this.panel;
    this.panel.load(JSON.parse(json));
    plot.stage.style.height = `${plot.figure.height}px`;
    this.panel.paint(0);
    if (this.inSight) plot.draw();
    else this.later(() => plot.draw());
  }

  dispose() {
    super.dispose();
    this.panel.plot.dispose();
  }
}

class Table extends View {
  constructor(parent) {
    super(parent.appendChild(document.createElement("div")));
  }

  // Python has escaped every cell.
  show(json) {
    if (json === this.json) return;
    this.json = json;
    const [shell, rows] = JSON.parse(json);
    const add = (count) =>
      this.element.querySelector("tbody").insertAdjacentHTML("beforeend", rows.splice(0, count).join(""));
    const begin = () => {
      this.element.innerHTML = shell;
      add(ROWS_IN_SIGHT);
      this.element.ariaBusy = "false";
      this.later(() => add(rows.length));
    };
    this.element.ariaBusy = "true";
    if (this.inSight) begin();
    else this.later(begin);
  }
}

const KINDS = { chart: Chart, table: Table, player: Player };
const views = new WeakMap();

export function mount({ name, parentElement, data, setTriggerValue }, plotlyUrl) {
  if (!views.has(parentElement)) views.set(parentElement, new KINDS[name](parentElement, plotlyUrl));
  views.get(parentElement).show(data, setTriggerValue);
  return () => {
    views.get(parentElement)?.dispose();
    views.delete(parentElement);
  };
}
