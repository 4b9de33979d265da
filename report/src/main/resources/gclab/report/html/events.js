// The sortable table of the events that the time charts show.
const FIRST_ROWS = 12;
const MORE_ROWS = 100;

class EventTable {
  constructor(root) {
    const { total, words, ...columns } = dataOf(root);
    this.root = root;
    this.total = total;
    this.events = columns.x.map((x, i) => ({
      x,
      name: words[columns.name[i]],
      cause: words[columns.cause[i]],
      ms: columns.ms[i],
      stopped: columns.stops[i] ? columns.ms[i] : null,
      before: columns.before[i],
      after: columns.after[i],
      file: words[columns.file[i]],
      line: columns.line[i],
    }));
    this.manyFiles = new Set(columns.file).size > 1;
    this.order = { key: "stopped", sign: -1 };
    for (const button of root.querySelectorAll("[data-sort]")) {
      button.addEventListener("click", () => this.sortBy(button.dataset.sort));
    }
    root.querySelector("[data-more]").addEventListener("click", () => this.fill(this.limit + MORE_ROWS));
  }

  show([from, to], clock) {
    this.clock = clock;
    const end = (event) => event.x + (clock.kind === "none" ? 0 : event.ms / 1e3);
    this.inView = this.events.filter((event) => end(event) >= from && event.x <= to);
    this.fill(FIRST_ROWS);
  }

  sortBy(key) {
    const largestFirst = ["stopped", "before", "after"].includes(key);
    this.order = { key, sign: key === this.order.key ? -this.order.sign : largestFirst ? -1 : 1 };
    this.fill(this.limit);
  }

  fill(limit) {
    this.limit = limit;
    const { key, sign } = this.order;
    const rank = (event) => event[key] ?? sign * Infinity;
    this.inView.sort((a, b) => (rank(a) < rank(b) ? -sign : rank(a) > rank(b) ? sign : a.x - b.x));
    for (const button of this.root.querySelectorAll("[data-sort]")) {
      if (button.dataset.sort === key) button.parentElement.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
      else button.parentElement.removeAttribute("aria-sort");
    }
    this.root.querySelector("tbody").replaceChildren(...this.inView.slice(0, limit).map((event) => this.row(event)));
    this.root.querySelector("[data-more]").hidden = this.inView.length <= limit;
    const thinned = this.total > this.events.length ? " This report keeps the longest of each stretch; the CSV has all." : "";
    this.root.querySelector("p").textContent = `${number(this.inView.length)} of the run's ${number(this.total)}.${thinned}`;
  }

  row(event) {
    const row = document.createElement("tr");
    const bytes = (value) => (value === null ? "" : size(value));
    row.append(
      element("td", "", this.clock.moment(event.x)),
      element("td", "", event.name),
      element("td", "number", event.stopped === null ? "" : duration(event.stopped)),
      element("td", "cause", event.cause),
      element("td", "number", bytes(event.before)),
      element("td", "number", bytes(event.after)),
      element("td", "number", this.manyFiles ? `${event.file}:${event.line}` : event.line),
    );
    return row;
  }
}
