// One panel, standing still.

import { Panel } from "./panel.js";
import { View } from "./view.js";

export default class Chart extends View {
  constructor(parent) {
    const panel = new Panel(parent);
    super(panel.plot.element);
    this.panel = panel;
  }

  show(json, { setTriggerValue }) {
    const { plot } = this.panel;
    const data = JSON.parse(json);
    plot.onPoint = (value) => data.listening && setTriggerValue("point", value);
    this.panel.load(data, data.plotly);
    plot.stage.style.height = `${plot.figure.height}px`;
    this.panel.paint(0);
    this.soon(() => plot.draw());
  }

  dispose() {
    super.dispose();
    this.panel.plot.dispose();
  }
}
