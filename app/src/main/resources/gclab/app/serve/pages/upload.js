// Sends dropped or chosen files as one log, with progress.
function wireUpload(form) {
  const input = form.querySelector("input");
  const sending = form.querySelector(".sending");
  const bar = sending.querySelector("progress");
  const status = sending.querySelector("[role=status]");
  const problem = form.querySelector(".problem");
  let request = null;

  function settle(message) {
    request = null;
    input.value = "";
    sending.hidden = true;
    problem.hidden = !message;
    problem.textContent = message;
  }

  function send(files) {
    if (request || files.length === 0) return;
    // A browser that is still sending does not hear a refusal, so the size is checked here too.
    if (files.reduce((sum, file) => sum + file.size, 0) > Number(form.dataset.room)) {
      return settle("That is more than the server takes, or has room for. Compress it, or delete some logs.");
    }
    const body = new FormData();
    for (const file of files) body.append("file", file);
    request = new XMLHttpRequest();
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) => {
      bar.value = loaded / total;
      status.textContent = `Uploading, ${Math.floor(100 * bar.value)}%`;
    };
    request.upload.onload = () => {
      bar.removeAttribute("value");
      status.textContent = "Reading the log";
    };
    request.onload = () => {
      if (request.status === 201) location.assign(`/logs/${request.response.id}`);
      else settle(request.response?.error ?? `The upload was refused with status ${request.status}.`);
    };
    request.onerror = () => settle("The upload broke off. The server may have stopped, or the file changed while it was sent; copy a log that is still being written first.");
    request.onabort = () => settle("");
    bar.value = 0;
    status.textContent = "Uploading";
    problem.hidden = true;
    sending.hidden = false;
    request.open("POST", "/api/logs");
    request.send(body);
  }

  async function filesIn(entry) {
    if (entry.isFile) return [await new Promise((found, failed) => entry.file(found, failed))];
    const reader = entry.createReader();
    const files = [];
    for (let batch; (batch = await new Promise((found, failed) => reader.readEntries(found, failed))).length > 0; ) {
      for (const child of batch) files.push(...(await filesIn(child)));
    }
    return files;
  }

  input.addEventListener("change", () => send([...input.files]));
  sending.querySelector("button").addEventListener("click", () => request?.abort());
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  addEventListener("dragover", (event) => {
    event.preventDefault();
    form.classList.add("over");
  });
  addEventListener("dragleave", () => form.classList.remove("over"));
  addEventListener("drop", (event) => {
    event.preventDefault();
    form.classList.remove("over");
    const dropped = [...event.dataTransfer.items].filter((item) => item.kind === "file").map((item) => {
      const entry = item.webkitGetAsEntry();
      return entry?.isDirectory ? filesIn(entry) : [item.getAsFile()];
    });
    Promise.all(dropped).then((files) => send(files.flat()), () => settle("That folder cannot be read."));
  });
}

document.querySelectorAll("[data-upload]").forEach(wireUpload);
