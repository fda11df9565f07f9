// A manuscript that is dropped anywhere on the form is checked at once.
(() => {
  const form = document.querySelector("form.check");
  const zone = form.querySelector(".drop");
  const chooser = form.elements.manuscript;
  const carriesFiles = (event) => event.dataTransfer.types.includes("Files");

  form.addEventListener("dragover", (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    zone.classList.add("over");
  });
  form.addEventListener("dragleave", () => zone.classList.remove("over"));
  form.addEventListener("drop", (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    chooser.files = event.dataTransfer.files;
    form.requestSubmit();
  });
  form.addEventListener("submit", () => (form.querySelector("[role=status]").hidden = false));
  addEventListener("pageshow", () => (form.querySelector("[role=status]").hidden = true));
})();
