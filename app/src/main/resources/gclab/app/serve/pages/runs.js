// A report on several runs: what belongs to the one that is open.
const openPart = () => document.querySelector(".part:not([hidden])");

/** Undefined on the view of all runs, and where the report has only one. */
const openRun = () => /^run-(\d+)$/.exec(document.querySelector(".tabs ~ .part:not([hidden])")?.id)?.[1];

/** A window numbers and names the runs anew, so a run is known again by its source and by when its JVM started. */
function reopenRun({ source, started, label }) {
  const distance = ({ dataset }) => Math.abs(dataset.started - started) + (dataset.label === label ? 0 : 0.5);
  const same = [...document.querySelectorAll(".tabs ~ [data-source]")].filter(({ dataset }) => dataset.source === source);
  const [nearest] = same.sort((a, b) => distance(a) - distance(b));
  if (nearest) location.replace(`#${nearest.id}`);
}

/** Only the foremost runs come with their charts and log lines. Any other is fetched when it is opened. */
async function completeRun(part, run) {
  const note = part.querySelector("section:last-child p");
  const address = new URL(location);
  address.searchParams.set("run", run);
  address.searchParams.set("wait", 1);
  delete part.dataset.brief;
  note.textContent = "Fetching its charts and log lines.";
  const page = await fetchPage(address).catch(() => null);
  const whole = page?.getElementById(part.id);
  if (!whole) {
    part.dataset.brief = "yes";
    note.textContent = page?.querySelector(".question .problem, .lines")?.textContent ?? BROKE_OFF;
    return;
  }
  part.replaceChildren(...whole.children);
  part.dispatchEvent(new Event("partadded", { bubbles: true }));
}

function followRun() {
  if (!document.querySelector(".tabs")) return;
  const run = openRun();
  for (const link of document.querySelectorAll("[data-result]")) {
    const address = new URL(link.href);
    if (run) address.searchParams.set("run", run);
    else address.searchParams.delete("run");
    link.setAttribute("href", address.pathname + address.search);
  }
  if (openPart().dataset.brief) completeRun(openPart(), run);
}

addEventListener("hashchange", followRun);
followRun();
