// What is out of sight waits until what is in sight is painted.

const LATER = 120; // milliseconds

export class View {
  constructor(element) {
    this.element = element;
    this.inSight = true;
    this.watcher = new IntersectionObserver((all) => (this.inSight = all.at(-1).isIntersecting));
    this.watcher.observe(element);
  }

  soon(job) {
    if (this.inSight) job();
    else this.later(job);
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
