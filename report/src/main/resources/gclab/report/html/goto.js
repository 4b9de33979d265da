// The Go to field: finds every place in a run that a typed time can mean.
const MOST_CHOICES = 40;
const weekday = new Intl.DateTimeFormat("en-US", { weekday: "short", timeZone: "UTC" });

class GoTo {
  constructor(controls, timeline) {
    this.timeline = timeline;
    this.part = controls.closest(".part");
    this.clock = timeline.clock;
    this.range = timeline.lead.x.range;
    this.input = controls.querySelector("[data-go]");
    this.answer = controls.querySelector("[data-answer]");
    this.input.form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.go();
    });
    this.input.addEventListener("input", () => this.say(""));
    addEventListener("clockchange", () => this.reset());
    this.reset();
  }

  /** What was said about a time holds only for the clock that it was read by. */
  reset() {
    const middle = (this.range[0] + this.range[1]) / 2;
    this.input.placeholder = this.clock.mode === UPTIME ? uptime(Math.round(middle)) : this.clock.iso(middle).slice(11, 16);
    this.say("");
  }

  say(text, choices = []) {
    this.input.setAttribute("aria-invalid", text !== "" && choices.length === 0);
    this.answer.replaceChildren(...(text ? [element("span", choices.length > 0 ? "" : "critical", text)] : []), ...choices);
  }

  go() {
    const typed = this.input.value.trim();
    const moment = readMoment(typed);
    if (moment?.problem) return this.say(moment.problem);
    if (!moment) return this.say(typed && `That is not a time. Try ${this.input.placeholder}, a date and time, or a stamp from the log.`);
    if (moment.dates && this.clock.anchors.length === 0) return this.say(`This log has no dates. Give an uptime, such as ${this.input.placeholder}.`);
    if (moment.dates && this.clock.mode === UPTIME) chosenClock.set(LOGGED);
    const [first, last] = this.range;
    const starts = (moment.dates ? startsOf(moment, this.clock, this.range) : [moment.uptime - moment.seconds / 2]).filter((x) => x <= last && x + moment.seconds > first);
    if (starts.length === 0) return this.leave(typed, moment, `That is outside this run, which lasts from ${this.clock.moment(first)} to ${this.clock.moment(last)}.`);
    if (starts.length > 1) return this.offer(starts, moment);
    this.say("");
    this.timeline.zoom(starts[0], starts[0] + moment.seconds);
  }

  /** Leads to the run that has the time: a restart of this pod if there is one, and else any. Several are a choice. */
  leave(typed, moment, outside) {
    const others = [...document.querySelectorAll(".part[data-source]")].filter((part) => {
      const data = dataOf(part);
      const [first, last] = data.range;
      return part !== this.part && moment.dates && data.anchors.length > 0 && startsOf(moment, new Clock(data), data.range).some((x) => x <= last && x + moment.seconds > first);
    });
    const pod = (part) => part.dataset.label.replace(/ \(run \d+\)$/, "");
    const restarts = others.filter((part) => pod(part) === pod(this.part));
    const open = (part) => {
      part.dataset.goTo = typed;
      location.hash = part.id;
    };
    const found = restarts.length > 0 ? restarts : others;
    if (found.length === 1) return open(found[0]);
    const buttons = found.slice(0, MOST_CHOICES).map((part) => Object.assign(element("button", "", part.dataset.label), { onclick: () => open(part) }));
    this.say(found.length === 0 ? outside : `${outside} It lies in ${found.length} others:`, buttons);
  }

  /** Goes to the time that another run has led here for, once this one has its charts. */
  static resume(part) {
    const input = part.querySelector("[data-go]");
    if (!input || !part.dataset.goTo) return;
    input.value = part.dataset.goTo;
    delete part.dataset.goTo;
    input.form.requestSubmit();
    input.closest("section").scrollIntoView();
    input.focus({ preventScroll: true });
  }

  offer(starts, { seconds, zone }) {
    const choices = starts.slice(0, MOST_CHOICES).map((x) => {
      const { epoch, offset } = this.clock.at(x + seconds / 2, zone ?? chosenClock.zone());
      const day = `${weekday.format((epoch + offset) * 1e3)} ${isoOf(epoch + offset).slice(0, 10)}`;
      return { x, day, offset };
    });
    const repeats = new Set(choices.map(({ day }) => day)).size < choices.length;
    const buttons = choices.map(({ x, day, offset }) => {
      const button = element("button", "", repeats ? `${day} ${offsetName(offset)}` : day);
      button.addEventListener("click", () => {
        for (const other of buttons) other.setAttribute("aria-pressed", other === button);
        this.timeline.zoom(x, x + seconds);
      });
      return button;
    });
    this.say(`That comes ${starts.length} times in this run. Choose one${starts.length > MOST_CHOICES ? ", or add the date" : ""}:`, buttons);
  }
}

/** In order. A time comes once a day, and twice in the hour when summer time ends. */
function startsOf({ dates, time, zone: typedZone, seconds }, clock, range) {
  const zone = typedZone ?? chosenClock.zone();
  const [firstDay, lastDay] = range.map((x) => Math.floor(clock.at(x).epoch / DAY_SECONDS));
  const logged = clock.anchors.map((anchor) => anchor.offsetSeconds);
  const starts = [];
  for (let day = firstDay - 1; day <= lastDay + 1; day++) {
    const date = new Date(day * DAY_SECONDS * 1e3);
    const isMeant = ({ year, month, day: ofMonth }) => (year ?? date.getUTCFullYear()) === date.getUTCFullYear() && month === date.getUTCMonth() + 1 && ofMonth === date.getUTCDate();
    if (dates.length > 0 && !dates.some(isMeant)) continue;
    const local = day * DAY_SECONDS + time;
    for (const offset of new Set(zone ? [zone(local - DAY_SECONDS), zone(local + DAY_SECONDS)] : logged)) {
      starts.push(...clock.placesOf(local - offset, seconds).filter((x) => clock.at(x + seconds / 2, zone).offset === offset));
    }
  }
  // A clock that drifts gives the same place again, a second or so apart.
  return starts.sort((a, b) => a - b).filter((x, i) => i === 0 || x - starts[i - 1] > seconds / 2);
}
