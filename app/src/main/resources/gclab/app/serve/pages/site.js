// What every page of the server needs.
const BROKE_OFF = "The server did not answer. It may have stopped.";

const here = () => location.pathname + location.search + location.hash;

/** See loader.js. */
const keyHeader = () => ({ "X-Gclab-Key": localStorage.signInKey ?? "none" });

/** The sign-in form then says what was lost. */
function signInAgain(lost = "nothing was done") {
  sessionStorage.signInNews = `You were no longer signed in, so ${lost}.`;
  location.assign(`/sign-in?${new URLSearchParams({ next: here() })}`);
}

/** As fetch, with the browser's key. Null if the sign-in has lapsed. */
async function request(address, options = {}, lost) {
  const response = await fetch(address, { ...options, headers: { ...options.headers, ...keyHeader() } });
  if (response.status !== 401) return response;
  signInAgain(lost);
  return null;
}

/** Fetches one of the server's pages, for a part of it to replace this one's. */
async function fetchPage(address, options) {
  const response = await request(address, { ...options, headers: { Accept: "text/html" } });
  return response && new DOMParser().parseFromString(await response.text(), "text/html");
}

/** Typing and choosing. Some ways of picking from a list, such as a driver's, give only the second event. */
function onEdit(form, listener) {
  form.addEventListener("input", listener);
  form.addEventListener("change", (event) => event.target.matches("select") && listener(event));
}

function showProblem(form, message) {
  Object.assign(form.querySelector(".problem"), { textContent: message, hidden: !message });
}

// These say how the page was reached, and are no part of its address.
const ARRIVAL_KEYS = ["wait", "deleted", "renamed"];
const arrival = new URL(location);
if (ARRIVAL_KEYS.some((key) => arrival.searchParams.has(key))) {
  ARRIVAL_KEYS.forEach((key) => arrival.searchParams.delete(key));
  history.replaceState(history.state, "", arrival);
}

for (const form of document.querySelectorAll("[data-post]")) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const action = event.submitter?.getAttribute("formaction") ?? form.action;
    const answer = await request(action, { method: "POST", body: new URLSearchParams(new FormData(form)) })
      .then((response) => response?.json())
      .catch(() => ({ error: BROKE_OFF }));
    if (answer?.address) location.assign(answer.address);
    else if (answer) showProblem(form.querySelector(".problem") ? form : document, answer.error);
  });
}

// A dialog leads back to the very place that opened it, whose run or section the server never sees.
document.addEventListener("click", ({ target }) => {
  if (target.matches(".row-actions a")) target.search = new URLSearchParams({ next: here() });
});

// A double click's second half would repeat its action, or land on whatever the next page has there.
addEventListener("click", (event) => event.detail > 1 && event.target.closest("a[href^='/'], label.button, form:not(.go) button:not([type])") && event.preventDefault(), true);

// Going back, unlike following the link, also restores the place on the page and what was typed.
document.querySelector("[data-return]")?.addEventListener("click", (event) => {
  if (history.length < 2 || document.referrer !== event.target.href.split("#")[0]) return;
  event.preventDefault();
  history.back();
});
document.querySelector("[data-select]")?.select();
document.querySelector(".sign-out")?.addEventListener("submit", () => sessionStorage.clear());

// The server never sees which run or section was open.
const afterSignIn = document.querySelector("[data-sign-in] [name=next]");
if (afterSignIn && !afterSignIn.value.includes("#")) afterSignIn.value += location.hash;
if (afterSignIn && sessionStorage.signInNews) showProblem(afterSignIn.form, sessionStorage.signInNews);
if (afterSignIn) delete sessionStorage.signInNews;
