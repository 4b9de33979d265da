// One request for long work, with its progress and its Cancel button. See ProgressStream.java for what the server says.
const NOT_STORED = "the upload was not stored. Sign in, and add it again";

class Work {
  /** The handlers are done, failed and cancelled. One is called, with an address or message, and whether Cancel had the focus. */
  constructor(box, address, body, handlers) {
    Object.assign(this, { box, handlers, news: {}, request: new XMLHttpRequest() });
    const { request } = this;
    const uploads = body instanceof FormData;
    this.lost = uploads ? NOT_STORED : undefined;
    if (uploads) {
      request.upload.onprogress = ({ loaded, total }) => this.show(`Uploading, ${Math.floor((100 * loaded) / total)}%`, loaded / total);
      request.upload.onload = () => {
        this.sent = true;
        this.show("Reading the log", 0);
      };
    }
    request.onprogress = () => this.listen();
    request.onload = () => this.finish();
    request.onerror = () => this.end("failed", uploads ? "The upload broke off. The server may have stopped, or the file changed while it was sent; copy a log that is still being written first." : BROKE_OFF);
    box.querySelector("button").onclick = () => this.cancel();
    addEventListener("pagehide", () => request.abort());
    box.hidden = false;
    this.show(uploads ? "Uploading" : "Starting", 0);
    request.open("POST", address);
    Object.entries(keyHeader()).forEach((header) => request.setRequestHeader(...header));
    request.send(body);
  }

  show(stage, share) {
    const [bar, status] = [this.box.querySelector("progress"), this.box.querySelector("[role=status]")];
    if (share > 0) bar.value = share;
    else bar.removeAttribute("value");
    if (status.textContent !== stage) status.textContent = stage;
  }

  /** Takes in the whole lines that have come since last time. */
  listen() {
    if (!this.request.getResponseHeader("Content-Type")?.includes("json")) return;
    const text = this.request.responseText;
    const end = text.lastIndexOf("\n") + 1;
    for (const line of text.slice(this.heard ?? 0, end).split("\n").filter(Boolean)) Object.assign(this.news, JSON.parse(line));
    this.heard = end;
    if (this.news.stage) this.show(this.news.stage, this.news.share);
    if (this.cancelling) this.cancel();
  }

  finish() {
    this.listen();
    const { status } = this.request;
    if (this.over) return;
    if (this.news.address) return this.end("done", this.news.address);
    const fromProxy = status === 413 ? "That is more than the server takes. Compress it." : BROKE_OFF;
    this.end("failed", status === 401 ? "You are no longer signed in." : (this.news.error ?? fromProxy));
    if (status === 401) signInAgain(this.lost);
  }

  /** Once all is sent, the server may store the log at any moment. Only its id can then undo that, so it is awaited. */
  cancel() {
    this.cancelling = true;
    if (this.sent && !this.news.id && this.request.readyState !== XMLHttpRequest.DONE) return this.show("Cancelling", 0);
    this.request.abort();
    if (this.news.id) request(`/api/logs/${this.news.id}`, { method: "DELETE", keepalive: true }).catch(() => {});
    this.end("cancelled");
  }

  end(outcome, text) {
    if (this.over) return;
    this.over = true;
    const hadFocus = this.box.contains(document.activeElement);
    if (outcome === "done") this.box.querySelector("button").disabled = true;
    else this.box.hidden = true;
    this.handlers[outcome](text, hadFocus);
  }
}

// A page that comes back from the browser's memory has lost its work, or lists logs as they were.
addEventListener("pageshow", (event) => event.persisted && document.querySelector(".progress") && location.reload());
