// Sends dropped files one request at a time, and keeps the table of outcomes fresh.
const form = document.querySelector("#drop");
const sending = document.querySelector("#sending");
const bar = sending.querySelector("progress");
const progress = document.querySelector("#progress");
const waiting = [];
let sent = 0;
let shown = "";

function refuse(text) {
  const notice = Object.assign(document.createElement("p"), { className: "notice error", textContent: text });
  document.querySelector("#refused").append(notice);
}

async function send(file) {
  const body = new FormData();
  body.append("csrfmiddlewaretoken", form.elements.csrfmiddlewaretoken.value);
  body.append("files", file);
  try {
    const reply = await fetch(form.action, { method: "POST", body, headers: { Accept: "application/json" } });
    (await reply.json()).refused.forEach(refuse);
  } catch {
    refuse(`${file.name} ${form.dataset.unsent}`);
  }
}

async function add(files) {
  waiting.push(...files);
  if (!sending.hidden) return;
  sending.hidden = false;
  for (sent = 0; sent < waiting.length; sent++) {
    Object.assign(bar, { max: waiting.length, value: sent });
    await send(waiting[sent]);
  }
  await refresh();
  waiting.length = 0;
  sending.hidden = true;
}

async function refresh() {
  const reply = await fetch(progress.dataset.url + location.search).catch(() => null);
  const html = reply?.ok && !reply.redirected ? await reply.text() : shown;
  if (html !== shown) progress.innerHTML = shown = html;
}

async function watch() {
  if (!sending.hidden || Number(progress.querySelector(".tally")?.dataset.unfinished)) await refresh();
  setTimeout(watch, 1000);
}

form.elements.files.addEventListener("change", ({ target }) => {
  add([...target.files]);
  target.value = "";
});
for (const name of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(name, (event) => {
    event.preventDefault();
    form.classList.toggle("over", name === "dragover");
    if (name === "drop") add([...event.dataTransfer.files]);
  });
}
addEventListener("beforeunload", (event) => sending.hidden || event.preventDefault());
watch();
