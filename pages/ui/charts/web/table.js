// A table whose cells Python has escaped. Its caption says when there is more to scroll to.

import { View } from "./view.js";

const ROWS_IN_SIGHT = 16; // a table scrolls after fewer rows than this

export default class Table extends View {
  constructor(parent) {
    super(parent.appendChild(document.createElement("div")));
    this.sizes = new ResizeObserver(() => this.pointToMore());
    this.sizes.observe(this.element);
    this.element.addEventListener("scroll", () => this.pointToMore(), true);
  }

  show(json) {
    if (json === this.json) return;
    this.json = json;
    const [shell, rows] = JSON.parse(json);
    const add = (count) =>
      this.element.querySelector("tbody").insertAdjacentHTML("beforeend", rows.splice(0, count).join(""));
    this.element.ariaBusy = "true";
    this.soon(() => {
      this.element.innerHTML = shell;
      add(ROWS_IN_SIGHT);
      this.element.ariaBusy = "false";
      this.later(() => {
        add(rows.length);
        this.pointToMore();
      });
    });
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
