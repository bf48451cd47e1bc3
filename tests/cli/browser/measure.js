// Lays out each of `pages` in a frame as wide as a small phone, and prints its faults on a line.

const SLACK = 0.5;
const inside = (a, b) =>
  a.left >= b.left - SLACK && a.right <= b.right + SLACK &&
  a.top >= b.top - SLACK && a.bottom <= b.bottom + SLACK;
const meet = (a, b) =>
  Math.min(a.right, b.right) - Math.max(a.left, b.left) > SLACK &&
  Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > SLACK;

function* pictureFaults(svg) {
  const frame = svg.getBoundingClientRect();
  const boxes = (selector) => [...svg.querySelectorAll(selector)].map((shape) =>
    ({ name: shape.textContent || shape.tagName, box: shape.getBoundingClientRect() }));
  const texts = boxes("text");
  if (!svg.querySelector("title")?.textContent) yield "no text alternative";
  if (!texts.length || texts.some(({ box }) => box.height < 8)) yield "text too small";
  for (const { name, box } of boxes("text, rect, circle, polygon, path")) {
    if (!inside(box, frame)) yield `${name} is clipped`;
  }
  for (const [index, { name, box }] of texts.entries()) {
    for (const other of texts.slice(0, index)) {
      if (meet(box, other.box)) yield `${name} overlaps ${other.name}`;
    }
    if (boxes("rect").some((rect) => meet(box, rect.box) && !inside(box, rect.box))) {
      yield `${name} crosses an edge`;
    }
  }
}

function* pageFaults(page) {
  const root = page.documentElement;
  if (root.scrollWidth > root.clientWidth) yield "scrolls sideways";
  if (page.querySelector("script, link, [src], [href]")) yield "not self-contained";
  if (!page.querySelector("svg")) yield "no picture";
  for (const svg of page.querySelectorAll("svg")) yield* pictureFaults(svg);
}

const frames = pages.map((srcdoc) =>
  document.body.appendChild(Object.assign(document.createElement("iframe"), { srcdoc, width: 320 })));
onload = () => {
  const lines = frames.map((frame) => `faults: [${[...pageFaults(frame.contentDocument)].join("; ")}]`);
  document.body.textContent = `\n${lines.join("\n")}\n`;
};
