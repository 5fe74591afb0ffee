// What is out of sight waits until what is in sight is painted, and any slider is let go.

const LATER = 120; // milliseconds

export class View {
  constructor(element) {
    this.element = element;
    this.inSight = true;
    this.watcher = new IntersectionObserver((all) => (this.inSight = all.at(-1).isIntersecting));
    this.watcher.observe(element);
  }

  soon(job) {
    clearTimeout(this.timer);
    if (this.inSight) job();
    else this.later(job);
  }

  later(job) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => ("dragging" in document.body.dataset ? this.later(job) : job()), LATER);
  }

  dispose() {
    clearTimeout(this.timer);
    this.watcher.disconnect();
    this.element.remove();
  }
}
