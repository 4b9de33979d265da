// Checks flags as they are typed, adds scenarios, and shows that a form is being answered.
const TYPING_PAUSE_MS = 500;

// Other kinds of problem depend on the logged flags, which only the answer takes into account.
const OWN_FAULTS = ["misspelt", "removed", "deprecated", "bad-value"];

async function problemsOf(field) {
  if (!field.value.includes("-")) return [];
  const stated = field.form.elements.currentFlags?.value.match(/\bjdk=(\d+)/)?.[1];
  const fromJdk = stated ?? field.form.dataset.jdk;
  const response = await fetch("/api/flags", { method: "POST", body: JSON.stringify({ flags: [field.value], fromJdk }) });
  const review = await response.json();
  return response.ok ? review.problems.filter((problem) => OWN_FAULTS.includes(problem.kind)) : [{ severity: "error", message: review.error }];
}

async function check(field) {
  const text = field.value;
  const problems = await problemsOf(field).catch(() => []);
  if (field.value !== text) return;
  field.setAttribute("aria-invalid", problems.some((problem) => problem.severity === "error"));
  field.nextElementSibling.replaceChildren(
    ...problems.map(({ severity, message }) => Object.assign(document.createElement("p"), { className: severity === "error" ? "critical" : "warning", textContent: message })),
  );
}

function addScenario(button) {
  const list = button.form.querySelector(".scenarios");
  const added = list.appendChild(list.lastElementChild.cloneNode(true));
  const field = added.querySelector("textarea");
  added.querySelector("span").textContent = `Scenario ${list.children.length}`;
  field.value = "";
  field.focus();
  check(field);
  button.disabled = list.children.length >= Number(list.dataset.most);
}

const checks = new Map();
addEventListener("input", ({ target }) => {
  if (!target.matches("[data-flags]")) return;
  clearTimeout(checks.get(target));
  checks.set(target, setTimeout(check, TYPING_PAUSE_MS, target));
});
addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || !event.target.matches("[data-flags]")) return;
  event.preventDefault();
  event.target.form.requestSubmit();
});
document.querySelector("[data-add]")?.addEventListener("click", ({ target }) => addScenario(target));

for (const form of document.querySelectorAll("[data-busy]")) {
  const button = form.querySelector("button:not([type])");
  const label = button.textContent;
  form.addEventListener("submit", () => (button.textContent = `${form.dataset.busy}…`));
  addEventListener("pageshow", () => (button.textContent = label));
}
