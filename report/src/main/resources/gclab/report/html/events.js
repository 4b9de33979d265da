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
      kind: words[columns.kind[i]],
      name: words[columns.name[i]],
      cause: words[columns.cause[i]],
      ms: columns.ms[i],
      stopped: words[columns.stops[i]] === "NOBODY" ? null : columns.ms[i],
      stopsAll: words[columns.stops[i]] === "ALL_THREADS",
      before: columns.before[i],
      after: columns.after[i],
      file: words[columns.file[i]],
      line: columns.line[i],
    }));
    this.titles = [...root.querySelectorAll("th")].map((title) => title.textContent);
    this.order = { key: "stopped", sign: -1 };
    for (const button of root.querySelectorAll("[data-sort]")) {
      button.addEventListener("click", () => this.sortBy(button.dataset.sort));
    }
    root.querySelector("[data-more]").addEventListener("click", () => this.showMore());
  }

  /** The events that last into a view. */
  during([from, to], clock) {
    const end = (event) => event.x + (clock.kind === "none" ? 0 : event.ms / 1e3);
    return this.events.filter((event) => end(event) >= from && event.x <= to);
  }

  /** The hidden series are those that the reader has switched off in a legend. */
  show(view, clock, hidden) {
    this.clock = clock;
    this.hidden = hidden;
    this.inView = this.during(view, clock).filter((event) => !hidden.some((series) => series.eventKind === event.kind));
    this.fill(FIRST_ROWS);
  }

  /** The button moves down or goes, so the focus passes to the first new row. */
  showMore() {
    const shown = this.limit;
    this.fill(shown + MORE_ROWS);
    Object.assign(this.root.querySelector("tbody").rows[shown], { tabIndex: -1 }).focus();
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
    const without = this.hidden.length > 0 ? `, without ${this.hidden.map((series) => series.name).join(", ")}` : "";
    this.root.querySelector("p").textContent = `${number(this.inView.length)} of the run's ${number(this.total)}${without}.${thinned}`;
    fitTable(this.root.querySelector(".scroller"));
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
      element("td", "number place", [event.file, event.line].filter(Boolean).join(":")),
    );
    this.titles.forEach((title, i) => (row.cells[i].dataset.label = title));
    return row;
  }
}
