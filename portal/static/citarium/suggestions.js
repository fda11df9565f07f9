// Suggestions under the search box: an ARIA combobox. The box works as a plain form without it.
(() => {
  const PAUSE_MS = 120;
  const form = document.currentScript.previousElementSibling;
  const input = form.elements.q;
  const list = form.querySelector("[role=listbox]");
  let timer, asking, active = -1;

  Object.assign(input, { role: "combobox", ariaAutoComplete: "list", ariaExpanded: "false", autocomplete: "off" });
  input.setAttribute("aria-controls", list.id);

  function activate(place) {
    active = place;
    [...list.children].forEach((option, at) => (option.ariaSelected = String(at === place)));
    if (place < 0) input.removeAttribute("aria-activedescendant");
    else input.setAttribute("aria-activedescendant", list.children[place].id);
  }

  function option({ label, detail, url }, place) {
    const item = Object.assign(document.createElement("li"), { id: `${list.id}-${place}`, role: "option" });
    item.dataset.url = url;
    item.append(
      Object.assign(document.createElement("span"), { textContent: label }),
      Object.assign(document.createElement("small"), { textContent: detail }),
    );
    return item;
  }

  function show(suggestions) {
    list.replaceChildren(...suggestions.map(option));
    list.hidden = !suggestions.length;
    input.ariaExpanded = String(!list.hidden);
    activate(-1);
  }

  function cancel() {
    clearTimeout(timer);
    asking?.abort();
  }

  function close() {
    cancel();
    show([]);
  }

  async function ask() {
    asking = new AbortController();
    try {
      const reply = await fetch(`${form.dataset.suggest}?${new URLSearchParams({ q: input.value })}`, asking);
      show((await reply.json()).suggestions);
    } catch (error) {
      if (error.name !== "AbortError") show([]);
    }
  }

  input.addEventListener("input", () => {
    cancel();
    activate(-1);
    timer = setTimeout(ask, PAUSE_MS);
  });
  input.addEventListener("blur", close);
  input.addEventListener("keydown", (event) => {
    if (list.hidden) return;
    const stops = list.children.length + 1; // the box itself is one
    if (event.key === "ArrowDown") activate(((active + 2) % stops) - 1);
    else if (event.key === "ArrowUp") activate(((active + stops) % stops) - 1);
    else if (event.key === "Escape") close();
    else if (event.key === "Enter" && active >= 0) location.assign(list.children[active].dataset.url);
    else return;
    event.preventDefault();
  });
  list.addEventListener("mousedown", (event) => event.preventDefault()); // or the box would blur before the click
  list.addEventListener("click", (event) => {
    const chosen = event.target.closest("[role=option]");
    if (chosen) location.assign(chosen.dataset.url);
  });
})();
