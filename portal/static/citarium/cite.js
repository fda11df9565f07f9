// The "Copy" buttons of a work's citations. Without a clipboard, as on plain HTTP, they stay hidden.
(() => {
  const box = document.getElementById("cite");
  if (!navigator.clipboard) return;
  for (const style of box.querySelectorAll("details")) {
    const button = style.querySelector("button");
    const label = button.textContent;
    button.hidden = false;
    button.addEventListener("click", async () => {
      await navigator.clipboard.writeText(style.querySelector("[data-citation]").textContent);
      button.textContent = box.dataset.copied;
      setTimeout(() => (button.textContent = label), 2000);
    });
  }
})();
