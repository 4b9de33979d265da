// The flame graph: a click or Enter makes a box as wide as the page.
const flamePlaces = new WeakMap();

function placeOfFlame(box) {
  if (!flamePlaces.has(box)) flamePlaces.set(box, ["x", "width"].map((name) => parseFloat(box.getAttribute(name))));
  return flamePlaces.get(box);
}

function widenFlame(chosen) {
  const [left, span] = placeOfFlame(chosen);
  for (const box of chosen.parentNode.children) {
    const [x, width] = placeOfFlame(box);
    const [from, to] = [x, x + width].map((edge) => Math.max(0, Math.min(100, (100 * (edge - left)) / span)));
    box.setAttribute("x", `${from}%`);
    box.setAttribute("width", `${to - from}%`);
    box.setAttribute("display", to - from < 0.1 ? "none" : "inline");
  }
}

/** The box that a key leads to: its caller, its first callee, or a neighbour in its row. */
function nextFlame(box, key) {
  const row = (each) => each.y.baseVal.value / each.height.baseVal.value;
  const [left, span] = placeOfFlame(box);
  const x = (each) => placeOfFlame(each)[0];
  const shown = [...box.parentNode.children].filter((each) => each.getAttribute("display") !== "none");
  const inRow = (step) => shown.filter((each) => row(each) === row(box) + step).sort((a, b) => x(a) - x(b));
  return {
    ArrowUp: inRow(-1).findLast((each) => x(each) <= left),
    ArrowDown: inRow(1).find((each) => x(each) >= left && x(each) < left + span),
    ArrowLeft: inRow(0).findLast((each) => x(each) < left),
    ArrowRight: inRow(0).find((each) => x(each) > left),
    Escape: shown[0],
  }[key];
}

function chooseFlame(box) {
  box.parentNode.querySelector(".chosen")?.classList.remove("chosen");
  box.classList.add("chosen");
  box.closest(".flames").querySelector(".flame-chosen").textContent = box.querySelector("title").textContent;
}

document.addEventListener("click", (event) => {
  const box = event.target.closest?.(".flame-rows svg svg");
  if (box) [chooseFlame, widenFlame].forEach((step) => step(box));
});

document.addEventListener("keydown", (event) => {
  if (!event.target.matches?.(".flame-rows") || !/^(Arrow|Enter|Escape| )/.test(event.key) || event.altKey) return;
  event.preventDefault();
  const current = event.target.querySelector(".chosen") ?? event.target.querySelector("svg svg");
  const box = nextFlame(current, event.key) ?? current;
  chooseFlame(box);
  if (!event.key.startsWith("Arrow")) widenFlame(box);
  box.scrollIntoView({ block: "nearest" });
});
