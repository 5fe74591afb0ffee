// Asks for the page again in a moment, once no slider is held, to collect work that was left running.

const PAUSE = 300; // milliseconds

export default class Later {
  show(json, { setTriggerValue }) {
    this.dispose();
    this.timer = setInterval(() => {
      if ("dragging" in document.body.dataset) return;
      this.dispose();
      setTriggerValue("back", json);
    }, PAUSE);
  }

  dispose() {
    clearInterval(this.timer);
  }
}
