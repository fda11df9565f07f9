// Keeps the #progress part of a page fresh while something in it is unfinished.
const part = document.querySelector("#progress");
let shown = "";

export async function refresh() {
  const reply = await fetch(part.dataset.url + location.search).catch(() => null);
  const html = reply?.ok && !reply.redirected ? await reply.text() : shown;
  if (html === shown) return;
  const focused = part.contains(document.activeElement) && document.activeElement.id;
  part.innerHTML = shown = html;
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

async function watch() {
  if (!document.hidden && document.querySelector("[data-unfinished]:not([data-unfinished='0'])")) await refresh();
  setTimeout(watch, 1000);
}

watch();
