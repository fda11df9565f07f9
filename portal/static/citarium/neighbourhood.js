// The citation map of a work's page: references on the left, citing works on the right, each side by year.

const ROW = 32;
const LETTER = 7.2; // a generous width of one letter of a label

function shape(name, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.append(...children);
  return element;
}

function layOut(graph, width) {
  const rows = Math.max(graph.references.length, graph.citers.length, 3);
  const height = rows * ROW + 24;
  const room = Math.min(170, width * 0.3);
  const reach = width / 2 - room - 16;
  const places = new Map([[graph.work.id, { work: graph.work, side: 0, x: width / 2, y: height / 2 }]]);
  for (const [works, side] of [[graph.references, -1], [graph.citers, 1]]) {
    works.toSorted((a, b) => (a.year ?? 0) - (b.year ?? 0)).forEach((work, row) => {
      const down = (row - (works.length - 1) / 2) * ROW;
      const across = reach * (1 - 0.3 * (2 * down / height) ** 2);
      places.set(work.id, { work, side, x: width / 2 + side * across, y: height / 2 + down });
    });
  }
  return { places, height, letters: Math.floor(room / LETTER) };
}

function label(work, letters) {
  const year = work.year ? ` ${work.year}` : "";
  const room = letters - year.length;
  return (work.name.length > room ? `${work.name.slice(0, room - 1)}…` : work.name) + year;
}

// It stops short of the cited work's circle, where the arrowhead goes. Links within one side bow inwards.
function curve(from, to) {
  const pull = from.side === to.side ? from.x - from.side * (24 + Math.abs(from.y - to.y) / 4) : (from.x + to.x) / 2;
  const end = to.x + Math.sign(pull - to.x) * (to.radius + 2);
  return `M${from.x},${from.y} C${pull},${from.y} ${pull},${to.y} ${end},${to.y}`;
}

function start(section) {
  const svg = section.querySelector("svg");
  const part = (name) => section.querySelector(`[data-part=${name}]`);
  const trail = [];
  let drawnWidth = 0;

  function highlight(work) {
    part("title").textContent = work.title;
    part("title").href = work.url;
    part("description").textContent = work.description;
    for (const element of svg.querySelectorAll("[data-works]")) {
      element.classList.toggle("lit", element.dataset.works.split(" ").includes(String(work.id)));
    }
  }

  function node({ work, side, x, y, radius }, letters) {
    const kind = ["reference", "centre", "citer"][side + 1];
    const text = side
      ? shape("text", { x: side * (radius + 6), dy: "0.35em" }, label(work, letters))
      : shape("text", { y: radius + 18 }, label(work, letters));
    const element = shape(
      "g",
      {
        class: `node ${kind}${work.held ? "" : " hollow"}`,
        transform: `translate(${x},${y})`,
        role: "button",
        tabindex: 0,
        "aria-label": `${text.textContent}: ${work.title}`,
        "data-works": work.id,
      },
      shape("circle", { r: radius }),
      text,
    );
    const choose = () => side && load(section.dataset.address.replace(/\d+(?=\/graph)/, work.id));
    element.addEventListener("pointerenter", () => highlight(work));
    element.addEventListener("focus", () => highlight(work));
    element.addEventListener("click", choose);
    element.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      choose();
    });
    return element;
  }

  function draw() {
    const graph = trail.at(-1);
    drawnWidth = svg.clientWidth;
    const { places, height, letters } = layOut(graph, drawnWidth);
    const most = Math.max(1, ...[...places.values()].map(({ work }) => work.citations));
    for (const place of places.values()) place.radius = (place.side ? 4.5 : 8) + 8 * Math.sqrt(place.work.citations / most);
    const arrow = { id: "arrow", viewBox: "0 0 8 8", refX: 7, refY: 4, markerWidth: 7, markerHeight: 7, orient: "auto", markerUnits: "userSpaceOnUse" };
    svg.setAttribute("height", height);
    svg.replaceChildren(
      shape("marker", arrow, shape("path", { d: "M0,0 8,4 0,8z" })),
      ...graph.citations.map((pair) =>
        shape("path", { class: "edge", d: curve(...pair.map((id) => places.get(id))), "data-works": pair.join(" ") }),
      ),
      ...[...places.values()].map((place) => node(place, letters)),
    );
    part("back").hidden = trail.length < 2;
    highlight(graph.work);
  }

  const focusCentre = () => svg.querySelector(".centre").focus({ preventScroll: true });

  async function load(address) {
    const response = await fetch(address).catch(() => null);
    part("failure").hidden = Boolean(response?.ok);
    if (!response?.ok) return;
    trail.push(await response.json());
    draw();
    if (trail.length > 1) focusCentre();
  }

  part("back").addEventListener("click", () => {
    trail.pop();
    draw();
    focusCentre();
  });
  addEventListener("resize", () => trail.length && svg.clientWidth !== drawnWidth && draw());
  load(section.dataset.address);
}

document.querySelectorAll("#neighbourhood").forEach(start);
