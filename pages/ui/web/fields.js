// The fields of one new row. Every edit is reported along with those before it, so none is lost.

const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

export default class Fields {
  edits = {};

  constructor(parent) {
    this.root = parent.appendChild(make("div", { className: "fields" }));
  }

  show(json, { setStateValue }) {
    const { fields, texts, wrong, seen } = JSON.parse(json);
    this.report = setStateValue;
    if (JSON.stringify(fields) !== this.built) {
      this.built = JSON.stringify(fields);
      this.root.classList.toggle("many", fields.length > 8);
      this.root.replaceChildren(...fields.map((field) => this.field(field)));
    }
    if (seen === this.sent) this.edits = {};
    this.root.querySelectorAll("input, select").forEach((input, i) => {
      if (!(fields[i].key in this.edits) && !input.typing) input.value = texts[i];
      input.ariaInvalid = wrong[i];
    });
  }

  field({ key, name, hint, kind, levels, step }) {
    const input = make(kind === "category" ? "select" : "input", { autocomplete: "off", title: hint });
    if (kind === "category") input.append(...levels.map((level) => new Option(level, level)));
    else input.type = kind === "date" ? "date" : "text";
    input.oninput = () => (input.typing = true);
    input.onblur = () => (input.typing = false);
    input.onchange = () => {
      input.typing = false;
      this.edits[key] = input.value;
      this.sent = performance.now() + Math.random();
      this.report("typed", { edits: { ...this.edits }, id: this.sent });
    };
    input.onkeydown = (event) => {
      const nudged = Number(input.value) + step * { ArrowUp: 1, ArrowDown: -1 }[event.key];
      if (kind !== "number" || Number.isNaN(nudged)) return;
      event.preventDefault();
      input.value = Number(nudged.toPrecision(12));
      input.onchange();
    };
    const label = make("label");
    label.append(make("span", { textContent: name }), " ", make("small", { textContent: hint }), input);
    return label;
  }

  dispose() {
    this.root.remove();
  }
}
