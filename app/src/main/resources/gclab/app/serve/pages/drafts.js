// Keeps what is typed into a form, within this tab. Each entry of the history has its own copy, for Back and
// reload; the latest value of each field is also shared by a log's forms.
class Draft {
  constructor(form) {
    this.form = form;
    this.key = `draft ${form.dataset.draft}`;
    const handed = JSON.parse(sessionStorage.handover ?? "{}");
    delete sessionStorage.handover;
    const handover = handed.key === this.key ? handed : {};
    // What the result answers. That is more than the page was served with, where private values were typed.
    this.served = history.state?.served ?? handover.served ?? this.typed();
    if (handover.run) reopenRun(handover.run);
    // An address that puts a question shows its own values, unless a tab led there from a form.
    const own = history.state?.typed ?? handover.typed ?? handover.served;
    if (own || handover.byTab || !form.dataset.asked) this.fill(own ?? this.shared());
    else this.share(Object.fromEntries(Object.entries(this.served).filter(([, values]) => values.some(Boolean))));
    if (this.isChanged()) showProblem(form, "");
    this.keep();
    this.refocus(handover.focus);
    onEdit(form, ({ target }) => {
      this.share({ [target.name]: this.typed()[target.name] });
      this.keep();
    });
    for (const tab of document.querySelectorAll(".log-bar nav a")) {
      tab.addEventListener("click", () => {
        // Advice is asked for the run that was being read.
        if (openRun()) this.share({ run: [openRun()] });
        this.handOver({ byTab: true });
      });
    }
  }

  fields() {
    return [...this.form.elements].filter((field) => field.name);
  }

  /** The values of each name, in order. */
  typed() {
    const typed = {};
    for (const { name, value } of this.fields()) (typed[name] ??= []).push(value);
    return typed;
  }

  shared() {
    return JSON.parse(sessionStorage[this.key] ?? "{}");
  }

  share(typed) {
    sessionStorage[this.key] = JSON.stringify({ ...this.shared(), ...typed });
  }

  fill(typed) {
    const scenarios = this.form.querySelector(".scenarios");
    while (scenarios && scenarios.children.length < (typed.flags?.length ?? 0)) addScenario(this.form);
    for (const [name, values] of Object.entries(typed)) {
      this.fields().filter((field) => field.name === name).forEach((field, i) => {
        const value = values[i] ?? "";
        if (value && field.options && ![...field.options].some((option) => option.value === value)) field.add(new Option("A deleted log", value));
        field.value = value;
      });
    }
    if (this.isChanged()) this.form.querySelector("details")?.setAttribute("open", "");
  }

  isChanged() {
    const filled = (typed) => JSON.stringify(Object.values(typed).map((values) => values.filter(Boolean)));
    return filled(this.typed()) !== filled(this.served);
  }

  keep() {
    history.replaceState({ ...history.state, typed: this.typed(), served: this.served }, "");
    const unapplied = this.form.querySelector("[data-unapplied]");
    if (unapplied) unapplied.hidden = !this.isChanged();
  }

  /** Hands what was typed to the page of its result. Back then shows this page's own question, not the corrected one. */
  answered(typed) {
    const served = Object.fromEntries(Object.entries(typed).map(([name, values]) => [name, values.filter(Boolean)]));
    if (this.form.dataset.asked) history.replaceState({ ...history.state, typed: this.served }, "");
    this.handOver({ served, run: openPart()?.dataset.source && { ...openPart().dataset } });
  }

  /** Tells the next page how it was reached, and where the focus was. */
  handOver(facts) {
    const focused = document.activeElement;
    const named = this.fields().filter((field) => field.name === focused.name);
    const focus = this.form.contains(focused) && !facts.byTab ? { name: focused.name ?? "", index: named.indexOf(focused) } : undefined;
    sessionStorage.handover = JSON.stringify({ key: this.key, focus, ...facts });
  }

  refocus(focus) {
    if (!focus) return;
    const field = this.fields().filter(({ name }) => name === focus.name)[focus.index] ?? this.form.querySelector("button:not([type])");
    (field.closest("details:not([open])")?.querySelector("summary") ?? field).focus({ preventScroll: true });
  }
}
