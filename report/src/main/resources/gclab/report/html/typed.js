// Reads a typed time in every form that gclab.analysis.window.MomentParser takes. A test holds the two together.
const MONTHS = "january february march april may june july august september october november december".split(" ");
const UNIT_SECONDS = [
  [/^[uµ]s$/, 1e-6],
  [/^(ms|msec|millis|milliseconds?)$/, 1e-3],
  [/^(s|secs?|seconds?)$/, 1],
  [/^(m|mins?|minutes?)$/, 60],
  [/^(h|hrs?|hours?)$/, 3600],
  [/^(d|days?)$/, DAY_SECONDS],
];
const DATE_FORMS = [
  /^(?<year>\d{4})[-/](?<month>\d\d?)[-/](?<day>\d\d?)$/,
  /^(?<day>\d\d?)\.(?<month>\d\d?)\.(?<year>\d{4})$/,
  /^(?<day>\d\d?)[ -](?<month>[a-z]+)(?:[ -](?<year>\d{4}))?$/,
  /^(?<month>[a-z]+) (?<day>\d\d?)(?: (?<year>\d{4}))?$/,
];
const TIME_FORM = /(?:^| )(?<hour>\d\d?)(?=:| ?[ap]m)(?::(?<minute>\d\d)(?::(?<second>\d\d(?:[.,]\d*)?))?)? ?(?<half>[ap]m\b)? ?(?<zone>\S*)$/;
const LOGGED_STAMP = /^\[?(\d{4}-\d\d-\d\dt[\d:.,]+(?:z|[+-]\d\d:?\d\d))/;

/**
 * Either { uptime, seconds } or { dates, time, zone, seconds }, or { problem } with its zone, or null if it is no time.
 * The seconds are how long a stretch was meant. Dates are empty if none was typed.
 */
function readMoment(typed) {
  const lower = typed.trim().toLowerCase();
  // Stamps are often copied from a log with their brackets, or with the rest of their line.
  const text = LOGGED_STAMP.exec(lower)?.[1] ?? lower.replace(/^\[|]$|:$/g, "").replace(/,? +/g, " ");
  return readUptime(/^\d{1,7}(\.\d+)?$/.test(text) ? `${text}s` : text) ?? readWallClock(text.replace(/(?<=\d)[t_](?=\d)/, " "));
}

function readUptime(text) {
  const part = / *(\d+(?:\.\d+|,\d\d?)?|\.\d+) *([a-zµ]+) */gy;
  const parts = [...text.matchAll(part)].map(([, amount, name]) => [Number(amount.replace(",", ".")), UNIT_SECONDS.find(([form]) => form.test(name))?.[1]]);
  if (text === "" || text.replace(part, "") !== "" || parts.some(([, unit]) => !unit)) return null;
  return { uptime: parts.reduce((sum, [amount, unit]) => sum + amount * unit, 0), seconds: 2 * Math.min(300, Math.max(1, parts.at(-1)[1])) };
}

function readWallClock(text) {
  const clock = TIME_FORM.exec(text);
  const date = clock ? text.slice(0, clock.index) : text;
  const dates = readDates(date);
  if (dates.length === 0 && (date !== "" || !clock)) return null;
  if (!clock) return { dates, time: 0, zone: null, seconds: DAY_SECONDS };
  const { hour, minute, second, half, zone: zoneName } = clock.groups;
  const { zone, problem } = zoneName ? readZone(zoneName) : {};
  const wholeSeconds = Number(second?.replace(",", ".") ?? 0);
  if (hour > (half ? 12 : 23) || minute > 59 || wholeSeconds >= 60) return null;
  if (problem) return { problem };
  const time = (half ? (hour % 12) + (half === "pm" ? 12 : 0) : hour) * 3600 + (minute ?? 0) * 60 + wholeSeconds;
  return second ? { dates, time: time - 5, zone, seconds: 10 } : { dates, time, zone, seconds: minute ? 60 : 3600 };
}

/** With slashes either the day or the month may come first, so there can be two. */
function readDates(text) {
  const [, first, second, year] = /^(\d\d?)\/(\d\d?)\/(\d{4})$/.exec(text) ?? [];
  const readings = year ? [{ year, month: first, day: second }, { year, month: second, day: first }] : DATE_FORMS.map((form) => form.exec(text)?.groups).filter(Boolean);
  return readings
    .map((date) => ({ year: date.year && Number(date.year), month: Number(date.month) || MONTHS.findIndex((name) => [name, name.slice(0, 3)].includes(date.month)) + 1, day: Number(date.day) }))
    .filter(({ month, day }) => month >= 1 && month <= 12 && day >= 1 && day <= 31);
}

/** As gclab.analysis.window.Zones. A browser has short names of its own, such as BST for Bangladesh, so none is left to it. */
function readZone(name) {
  const upper = name.toUpperCase();
  const meanings = ZONE_ABBREVIATIONS[upper] ?? [name];
  if (meanings.length > 1) return { problem: `${upper} could be ${meanings.join(" or ")}. Give one of these, or an offset.` };
  const fixed = /^(?:z|utc?|gmt)?([+-]\d\d?(?::?\d\d)?)?$/.exec(meanings[0]);
  const zone = fixed ? () => offsetIn(fixed[1] ?? "") : meanings[0].length > 3 && zoneNamed(meanings[0]);
  return zone ? { zone } : { problem: `${upper} is not a known time zone. Give an offset or a region, such as +01:00 or Europe/Berlin.` };
}
