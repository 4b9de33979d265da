// Sends dropped or chosen files as one log. Each keeps its folders, which tell one JVM's logs from another's.
function wireUpload(form) {
  const problem = form.querySelector(".problem");
  let busy = false;

  function say(message, tone = "critical") {
    problem.className = `problem ${tone}`;
    showProblem(form, message);
  }

  function settle(message, hadFocus, tone) {
    busy = false;
    say(message, tone);
    if (hadFocus) form.querySelector("input").focus();
  }

  /** Takes a promise of pairs of a path and a file. */
  async function take(finding, ifNone) {
    if (busy) return say("One upload is still under way, so that was not taken. Add it afterwards, or cancel this one.", "warning");
    busy = true;
    say("");
    const files = await finding.catch(() => null);
    if (!files || files.length === 0) return settle(files ? ifNone : "That folder cannot be read.");
    // A browser that is still sending does not hear a refusal, so the server is asked first.
    const bytes = files.reduce((sum, [, file]) => sum + file.size, 0);
    const refusal = await request(`/upload/room?bytes=${bytes}`, {}, NOT_STORED)
      .then(async (response) => (response ? !response.ok && (await response.json()).error : "You are no longer signed in."))
      .catch(() => BROKE_OFF);
    if (refusal) return settle(refusal);
    const body = new FormData();
    // In the order in which gclab reads a folder, so that runs get the same numbers.
    for (const [path, file] of files.sort(([a], [b]) => (a < b ? -1 : 1))) body.append("file", file, path);
    new Work(form.querySelector(".progress"), "/upload", body, {
      done(address) {
        busy = false;
        location.assign(address);
      },
      failed: settle,
      cancelled: (_, hadFocus) => settle("Cancelled. Nothing was stored.", hadFocus, "info"),
    });
  }

  async function filesIn(entry) {
    if (entry.isFile) return [[entry.fullPath.slice(1), await new Promise((found, failed) => entry.file(found, failed))]];
    const reader = entry.createReader();
    const files = [];
    for (let batch; (batch = await new Promise((found, failed) => reader.readEntries(found, failed))).length > 0; ) {
      for (const child of batch) files.push(...(await filesIn(child)));
    }
    return files;
  }

  for (const input of form.querySelectorAll("input")) {
    input.addEventListener("change", () => {
      take(Promise.resolve([...input.files].map((file) => [file.webkitRelativePath || file.name, file])), "That folder holds no files.");
      input.value = "";
    });
  }
  // Browsers report an empty folder as they do a dialog that was closed.
  form.querySelector("#folder").addEventListener("cancel", () => busy || say("No folder was chosen, or it holds no files.", "info"));
  addEventListener("beforeunload", (event) => busy && event.preventDefault());
  addEventListener("dragover", (event) => {
    event.preventDefault();
    form.classList.add("over");
  });
  addEventListener("dragleave", () => form.classList.remove("over"));
  addEventListener("drop", (event) => {
    event.preventDefault();
    form.classList.remove("over");
    form.scrollIntoView({ block: "nearest" });
    const dropped = [...event.dataTransfer.items].filter((item) => item.kind === "file").map((item) => {
      const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
      return entry?.isDirectory ? filesIn(entry) : [[file.name, file]];
    });
    take(Promise.all(dropped).then((files) => files.flat()), dropped.length > 0 ? "That folder holds no files." : "That is not a file. Drop a log's file or folder.");
  });
}

document.querySelectorAll("[data-upload]").forEach(wireUpload);
