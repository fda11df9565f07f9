// One key presses the control that names it in aria-keyshortcuts.
let leaving = false;
addEventListener("pageshow", () => (leaving = false));

addEventListener("keydown", (event) => {
  const typing = event.target.closest("input, textarea, select");
  if (typing || leaving || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  // Under a Cyrillic layout, the key counts as the Latin letter that is printed on it.
  const key = /^[a-z0-9]$/i.test(event.key) ? event.key.toUpperCase() : event.code.replace(/^(Key|Digit)/, "");
  const control = document.querySelector(`[aria-keyshortcuts="${CSS.escape(key)}"]`);
  if (control) {
    event.preventDefault();
    leaving = true;
    control.click();
  }
});

for (const mark of document.querySelectorAll(".desk-text mark")) {
  mark.parentElement.scrollTop = mark.offsetTop - mark.parentElement.clientHeight / 3;
}
