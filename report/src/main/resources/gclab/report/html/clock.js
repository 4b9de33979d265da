// Tells the time of a point on a run's axis: by uptime, as logged, or in any time zone.
const UPTIME = "uptime";
const LOGGED = "logged";
const DAY_SECONDS = 86400;
const SECONDS_IN = { ms: 0.001, s: 1, m: 60, min: 60, h: 3600, d: DAY_SECONDS };

class Clock {
  constructor({ clock, anchors, startsOnWallClock }) {
    this.kind = clock;
    this.anchors = anchors;
    this.use(startsOnWallClock ? LOGGED : UPTIME);
  }

  /** Pairs of a mode and its name. */
  modes() {
    const modes = [[UPTIME, this.kind === "uptime" ? "Uptime" : "Since the log began"]];
    if (this.anchors.length > 0) {
      const own = Intl.DateTimeFormat().resolvedOptions().timeZone;
      const zones = new Set([own, "UTC", ...Intl.supportedValuesOf("timeZone")]);
      modes.push([LOGGED, `As logged (${this.anchors[0].zone})`], ...[...zones].map((zone) => [zone, zone]));
    }
    return modes;
  }

  use(mode) {
    this.mode = mode;
    const zoned = mode !== UPTIME && mode !== LOGGED;
    this.zone = zoned && new Intl.DateTimeFormat("en-US", { timeZone: mode, timeZoneName: "longOffset" });
  }

  /** What the chosen wall clock showed, in seconds since it showed 1970. */
  local(x) {
    const anchor = this.anchors.findLast((candidate) => candidate.x <= x) ?? this.anchors[0];
    const epoch = anchor.epochSeconds + x - anchor.x;
    if (!this.zone) return epoch + anchor.offsetSeconds;
    const [, sign, hours, minutes] = /([+-])(\d\d):(\d\d)/.exec(this.zone.format(epoch * 1e3)) ?? [0, "+", 0, 0];
    return epoch + (sign === "-" ? -1 : 1) * (hours * 3600 + minutes * 60);
  }

  iso(x) {
    return new Date(Math.round(this.local(x) * 1e3)).toISOString();
  }

  /** A moment in full. */
  moment(x) {
    if (this.kind === "none") return `Pause ${grouped.format(Math.round(x))}`;
    return this.mode === UPTIME ? uptime(x) : this.iso(x).slice(0, 23).replace("T", " ");
  }

  /** Round moments within a range, as pairs of a place and its label. */
  ticks(from, to, count) {
    if (this.kind === "none") {
      return multiples(from, to, stepFor("count", to - from, count)).map((x) => [x, `#${number(x)}`]);
    }
    const step = timeStep((to - from) / count);
    if (this.mode === UPTIME) return multiples(from, to, step).map((x) => [x, uptime(x).replace(/^(\S+ \S+) /, "$1\n")]);
    let lastDay;
    return multiples(from, to, step, this.local(from) - from).map((x) => {
      const iso = this.iso(x);
      const [day, time] = [iso.slice(0, 10), iso.slice(11, step < 1 ? 23 : step < 60 ? 19 : 16)];
      const label = step >= DAY_SECONDS ? day : day === lastDay ? time : `${time}\n${day}`;
      lastDay = day;
      return [x, label];
    });
  }

  /** The stretch that a typed "14:03", "2026-03-04 14:03:07" or "1h 30m" means, at or after a place. */
  find(typed, after) {
    const text = typed.trim().toLowerCase();
    const wall = /^(?:(\d{4}-\d\d-\d\d)[ t])?(\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))?$/.exec(text);
    if (wall && this.mode !== UPTIME) {
      const [, date, hours, minutes, seconds] = wall;
      const [lead, length] = seconds ? [5, 10] : [0, 60];
      let target = hours * 3600 + minutes * 60 + Number(seconds ?? 0) - lead;
      const days = Math.ceil((this.local(after) - length - target) / DAY_SECONDS);
      target += date ? Date.parse(date) / 1e3 : days * DAY_SECONDS;
      if (Number.isNaN(target)) return null;
      // A second step corrects for a change of offset on the way.
      let x = after + target - this.local(after);
      x += target - this.local(x);
      return [x, x + length];
    }
    const part = /(\d+(?:\.\d+)?) *(ms|min|[smhd]|$) */g;
    if (text === "" || text.replace(part, "") !== "") return null;
    const parts = [...text.matchAll(part)].map(([, amount, unit]) => [amount, SECONDS_IN[unit || "s"]]);
    const x = parts.reduce((sum, [amount, unit]) => sum + amount * unit, 0);
    const reach = Math.min(300, Math.max(1, parts.at(-1)[1]));
    return [x - reach, x + reach];
  }
}

/** "12.5s", "3m 20s", "2d 4h". */
function uptime(seconds) {
  let ms = Math.round(Math.abs(seconds) * 1e3);
  const parts = [];
  for (const unit of ["d", "h", "m"]) {
    const length = SECONDS_IN[unit] * 1e3;
    if (ms >= length) parts.push(Math.floor(ms / length) + unit);
    ms %= length;
  }
  if (ms > 0 || parts.length === 0) parts.push(`${ms / 1e3}s`);
  return (seconds < 0 ? "-" : "") + parts.join(" ");
}
