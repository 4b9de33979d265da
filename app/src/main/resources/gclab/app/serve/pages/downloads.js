// Saves what a link into the API leads to. A link alone could not send the browser's key.
const KEEP_BLOB_MS = 60_000;

async function save(address, body) {
  const box = document.querySelector(".saving");
  const progress = box.querySelector(".progress");
  const cancel = progress.querySelector("button");
  const stop = new AbortController();
  cancel.addEventListener("click", () => stop.abort(), { signal: stop.signal });
  showProblem(box, "");
  progress.querySelector("[role=status]").textContent = "Preparing the download";
  progress.hidden = false;
  try {
    const response = await request(address, { method: body ? "POST" : "GET", body, signal: stop.signal });
    if (!response) return;
    if (!response.ok) return showProblem(box, (await response.json()).error);
    const name = /filename\*=UTF-8''(.*)/.exec(response.headers.get("Content-Disposition"))?.[1] ?? "gclab.json";
    const href = URL.createObjectURL(await response.blob());
    Object.assign(document.createElement("a"), { href, download: decodeURIComponent(name) }).click();
    setTimeout(() => URL.revokeObjectURL(href), KEEP_BLOB_MS);
  } catch {
    if (!stop.signal.aborted) showProblem(box, BROKE_OFF);
  } finally {
    progress.hidden = true;
  }
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='/api/']");
  if (!link || event.defaultPrevented) return;
  event.preventDefault();
  save(link.href, link.closest("[data-body]")?.dataset.body);
});
document.querySelector("[data-save-at-once]")?.click();
