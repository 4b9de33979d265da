// A question's form: remarks on flags as they are typed, more scenarios, and the work that answers it.
const TYPING_PAUSE_MS = 500;

async function remarkOn(field) {
  const { value, form } = field;
  const body = new URLSearchParams({ flags: value, currentFlags: form.elements.currentFlags.value, fromJdk: form.dataset.jdk ?? "" });
  const response = value.includes("-") && (await fetch("/flags/remarks", { method: "POST", body, headers: keyHeader() }).catch(() => null));
  const remarks = response?.ok ? await response.json() : [];
  if (field.value !== value) return;
  field.setAttribute("aria-invalid", remarks.some(({ tone }) => tone === "critical"));
  field.nextElementSibling.replaceChildren(...remarks.map(({ tone, message }) => Object.assign(document.createElement("p"), { className: tone, textContent: message })));
}

function addScenario(form) {
  const list = form.querySelector(".scenarios");
  const added = list.appendChild(list.lastElementChild.cloneNode(true));
  const field = added.querySelector("textarea");
  added.querySelector("span").textContent = `Scenario ${list.children.length}`;
  field.value = "";
  remarkOn(field);
  form.querySelector("[data-add]").disabled = list.children.length >= Number(list.dataset.most);
  return field;
}

/** The server reads a bare time as the log's own, so one that was read off another clock says which. */
function addZone(field) {
  const clock = document.documentElement.dataset.clock;
  const isBare = /(^|[^-+\d])\d\d?(:\d\d(:\d\d([.,]\d+)?)?| ?[ap]m|:[\d:]+ ?[ap]m)$/i.test(field.value.trim());
  if (isBare && !["", "uptime", "logged"].includes(clock)) field.value = `${field.value.trim()} ${clock}`;
}

function wireQuestion(form, draft) {
  const timers = new Map();
  for (const field of form.querySelectorAll("[data-flags]")) remarkOn(field);
  form.addEventListener("input", ({ target }) => {
    if (!target.matches("[data-flags]")) return;
    clearTimeout(timers.get(target));
    timers.set(target, setTimeout(remarkOn, TYPING_PAUSE_MS, target));
  });
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || !event.target.matches("[data-flags]")) return;
    event.preventDefault();
    form.requestSubmit();
  });
  form.querySelector("[data-add]")?.addEventListener("click", () => addScenario(form).focus());
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (form.dataset.dated) [form.elements.from, form.elements.to].forEach(addZone);
    const typed = draft.typed();
    draft.share(typed);
    startWork(form.action, new URLSearchParams(new FormData(form)), form, (address) => {
      draft.answered(typed);
      location.assign(address);
    });
  });
  const { work } = document.querySelector(".working").dataset;
  if (!work) return;
  startWork(work, null, form, (address) => {
    draft.handOver({ typed: draft.typed() });
    location.replace(address + location.hash);
  });
}

let runningWork;

function startWork(address, body, form, done) {
  runningWork?.cancel();
  const box = document.querySelector(".working");
  const stopped = box.querySelector("[data-stopped]");
  const again = stopped.querySelector("button");
  const stop = (words, hadFocus) => {
    stopped.hidden = false;
    stopped.querySelector("span").textContent = words;
    if (hadFocus) again.focus();
  };
  stopped.hidden = true;
  showProblem(form, "");
  runningWork = new Work(box.querySelector(".progress"), address, body, {
    done,
    failed(message, hadFocus) {
      showProblem(form, message);
      form.querySelector("details")?.setAttribute("open", "");
      // The form's own button sends it again.
      if (!body) stop("", hadFocus);
    },
    cancelled: (_, hadFocus) => stop("Cancelled.", hadFocus),
  });
  again.onclick = () => {
    startWork(address, body, form, done);
    box.querySelector("button").focus();
  };
}

/** The answer is put into this page, so that Back and reload need not post the form again. */
function wireReview(form) {
  async function review() {
    history.replaceState({ ...history.state, reviewed: true }, "");
    try {
      const asked = Object.fromEntries(new FormData(form));
      const page = await fetchPage(form.action, { method: "POST", body: new URLSearchParams(asked) });
      if (!page) return;
      const result = page.querySelector(".part");
      document.querySelector(".part")?.remove();
      showProblem(form, page.querySelector(".problem, .lines").textContent);
      const downloads = form.querySelector("[data-body]");
      downloads.hidden = !result;
      downloads.dataset.body = JSON.stringify({ ...asked, flags: [asked.flags] });
      if (!result) return;
      form.after(result);
      result.dispatchEvent(new Event("partadded", { bubbles: true }));
      document.querySelector("[data-status]").textContent = result.querySelector("h1").textContent;
    } catch {
      showProblem(form, BROKE_OFF);
    }
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    review();
  });
  if (history.state?.reviewed) review();
}

for (const form of document.querySelectorAll("[data-draft]")) {
  const draft = new Draft(form);
  if (form.matches("[data-review]")) wireReview(form);
  else wireQuestion(form, draft);
}
