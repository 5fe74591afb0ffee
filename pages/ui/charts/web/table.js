// A table whose cells Python has escaped. Its caption says when there is more to scroll to.

import { View } from "./view.js";

const ROWS_IN_SIGHT = 16; // a table scrolls after fewer rows than this
const ROWS_AT_FIRST = 120; // any more wait until it is scrolled or has the focus

export default class Table extends View {
  constructor(parent) {
    super(parent.appendChild(document.createElement("div")));
    this.sizes = new ResizeObserver(() => this.pointToMore());
    this.sizes.observe(this.element);
    for (const event of ["scroll", "focus"]) this.element.addEventListener(event, () => this.add(Infinity), true);
  }

  show(json) {
    if (json === this.json) return;
    this.json = json;
    const [shell, rows] = JSON.parse(json);
    this.element.ariaBusy = "true";
    this.soon(() => {
      this.element.innerHTML = shell;
      this.rows = rows;
      this.add(ROWS_IN_SIGHT, false);
      this.element.ariaBusy = "false";
      this.later(() => this.add(ROWS_AT_FIRST));
    });
  }

  add(count, measure = true) {
    this.element.querySelector("tbody").insertAdjacentHTML("beforeend", this.rows.splice(0, count).join(""));
    if (measure) this.pointToMore();
  }

  pointToMore() {
    const box = this.element.querySelector("[role=group]");
    if (!box) return;
    const right = box.scrollWidth - box.clientWidth - box.scrollLeft > 2 ? "→" : "";
    const down = box.scrollHeight - box.clientHeight - box.scrollTop > 2 ? "↓" : "";
    box.previousElementSibling.dataset.more = (right || down) && `scroll ${down}${right}`;
  }

  dispose() {
    super.dispose();
    this.sizes.disconnect();
  }
}
