// Sends chosen and dropped files and folders, a few files to a request.
import { refresh } from "./progress.js";

const BATCH_FILES = 25;
const BATCH_BYTES = 20 << 20;

const form = document.querySelector("#drop");
const sending = document.querySelector("#sending");
const unsentNotice = document.querySelector("#unsent");
const waiting = []; // {file, path}
const unsent = [];
let total, sent, request;

function refuse(text) {
  const notice = Object.assign(document.createElement("p"), { className: "notice error", textContent: text });
  document.querySelector("#refused").append(notice);
}

function showProgress(bytesUnderWay = 0) {
  sending.querySelector("progress").value = (sent.bytes + bytesUnderWay) / (total.bytes || 1);
  sending.querySelector("output").value = `${sent.files} / ${total.files}`;
}

function showUnsent() {
  unsentNotice.hidden = !unsent.length;
  unsentNotice.querySelector("output").value = unsent.length;
}

const sizeOf = (items) => items.reduce((bytes, { file }) => bytes + file.size, 0);

function nextBatch() {
  const batch = [waiting.shift()];
  while (waiting.length && batch.length < BATCH_FILES && sizeOf([...batch, waiting[0]]) < BATCH_BYTES) {
    batch.push(waiting.shift());
  }
  return batch;
}

// Resolves to the server's answer, or to null. Unlike fetch, this reports how much has been sent.
function send(batch) {
  const body = new FormData();
  body.append("csrfmiddlewaretoken", form.elements.csrfmiddlewaretoken.value);
  for (const { file, path } of batch) {
    body.append("files", file);
    body.append("paths", path);
  }
  return new Promise((resolve) => {
    request = Object.assign(new XMLHttpRequest(), { responseType: "json" });
    request.upload.onprogress = ({ loaded }) => showProgress(loaded);
    request.onloadend = () => resolve(request.response);
    request.open("POST", form.action);
    request.setRequestHeader("Accept", "application/json");
    request.send(body);
  });
}

function fits({ file, path }) {
  if (file.size <= Number(form.dataset.limit) || /\.zip$/i.test(path)) return true;
  refuse(`${path}: ${form.dataset.tooLarge}`);
  return false;
}

async function add(items) {
  const idle = sending.hidden;
  if (idle) [total, sent] = [{ files: 0, bytes: 0 }, { files: 0, bytes: 0 }];
  for (const item of items.filter(fits)) {
    waiting.push(item);
    total.files += 1;
    total.bytes += item.file.size;
  }
  if (!idle) return;
  sending.hidden = false;
  sending.dataset.unfinished = 1;
  while (waiting.length) {
    showProgress();
    const batch = nextBatch();
    const answer = await send(batch);
    if (answer) answer.refused.forEach(refuse);
    else unsent.push(...batch);
    sent.files += batch.length;
    sent.bytes += sizeOf(batch);
    showUnsent();
  }
  sending.hidden = true;
  sending.dataset.unfinished = 0;
  await refresh();
}

async function collect(entry, items) {
  try {
    if (entry.isFile) {
      items.push({ file: await new Promise((...ends) => entry.file(...ends)), path: entry.fullPath.slice(1) });
      return;
    }
    const reader = entry.createReader();
    // A folder is listed a hundred entries at a time.
    for (let entries; (entries = await new Promise((...ends) => reader.readEntries(...ends))).length; ) {
      for (const inner of entries) if (!inner.name.startsWith(".")) await collect(inner, items);
    }
  } catch {
    refuse(`${entry.fullPath.slice(1)}: ${form.dataset.unreadable}`);
  }
}

async function addDropped({ items }) {
  // The browser forgets what was dropped at the first pause, so everything is taken hold of first.
  const dropped = [...items].filter(({ kind }) => kind === "file").map((it) => it.webkitGetAsEntry() ?? it.getAsFile());
  const found = [];
  for (const thing of dropped) {
    if (thing instanceof File) found.push({ file: thing, path: thing.name });
    else await collect(thing, found);
  }
  add(found);
}

form.addEventListener("change", ({ target }) => {
  add([...target.files].map((file) => ({ file, path: file.webkitRelativePath || file.name })));
  target.value = "";
});
for (const name of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(name, (event) => {
    event.preventDefault();
    form.classList.toggle("over", name === "dragover");
    if (name === "drop") addDropped(event.dataTransfer);
  });
}
// The browser's own control would say "No file chosen" all along, and in the browser's language.
const choosers = document.querySelector("#choosers");
[form.elements.files.hidden, choosers.hidden] = [true, false];
for (const button of choosers.children) button.addEventListener("click", () => form.elements[button.value].click());
sending.querySelector("button").addEventListener("click", () => {
  for (const item of waiting.splice(0)) unsent.push(item);
  request.abort();
});
unsentNotice.querySelector("button").addEventListener("click", () => {
  add(unsent.splice(0));
  showUnsent();
});
// Sent without leaving the page, which would end the sending.
document.querySelector("#control").addEventListener("submit", async (event) => {
  event.preventDefault();
  await fetch(event.target.action, { method: "POST", body: new FormData(event.target, event.submitter) });
  await refresh();
});
addEventListener("beforeunload", (event) => sending.hidden || event.preventDefault());
