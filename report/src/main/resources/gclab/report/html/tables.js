// A table that does not fit would cut its numbers at the edge, so each of its rows is set as a block of labelled values.
function fitTable(scroller) {
  scroller.classList.remove("stacked");
  scroller.classList.toggle("stacked", scroller.scrollWidth > scroller.clientWidth);
}

const tableWidths = new WeakMap();
const tableWatch = new ResizeObserver((entries) => {
  for (const { target, contentRect } of entries) {
    // In the next frame, since a change of height now would call this again.
    if (tableWidths.get(target) !== contentRect.width) requestAnimationFrame(() => fitTable(target));
    tableWidths.set(target, contentRect.width);
  }
});

function fitTables(part) {
  for (const scroller of part.querySelectorAll(".scroller")) {
    // Measuring a folded table would lay out all its rows. The observer fits it once it is opened.
    if (!scroller.closest("details:not([open])")) fitTable(scroller);
    tableWatch.observe(scroller);
  }
}
