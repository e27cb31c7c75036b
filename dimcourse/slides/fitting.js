// Demos differ in shape, controls and readout, so each gets the layout that suits it on this screen.

// The layouts of slides.css, and how well each reads: a column breaks up the readout's lines.
const LAYOUTS = { beside: 1, below: 0.95, "wide-column": 0.9, column: 0.85 };
const TEXT_SCALES = [1, 0.9, 0.8, 0.7];

function pictureWidth(demo) {
  const { width, height } = demo.querySelector(".picture").getBoundingClientRect();
  const image = demo.querySelector("img");
  return Math.floor(Math.min(width, (height * image.naturalWidth) / image.naturalHeight));
}

function overflows(demo) {
  const floor = demo.getBoundingClientRect().bottom + 1;
  return [...demo.querySelectorAll(".readout, .controls, .presets")].some(
    (part) => part.getBoundingClientRect().bottom > floor || part.scrollWidth > part.clientWidth + 4,
  );
}

function arrange(demo, { layout, scale }) {
  demo.dataset.layout = layout;
  demo.style.fontSize = `${scale}rem`;
}

// Smaller text is worth it only for a picture that is larger by as much.
function merit(demo, choice) {
  arrange(demo, choice);
  return overflows(demo) ? -choice.scale : pictureWidth(demo) * choice.scale * LAYOUTS[choice.layout];
}

function fit(demo) {
  demo.querySelector(".readout").style.minHeight = "";
  const choices = TEXT_SCALES.flatMap((scale) =>
    Object.keys(LAYOUTS).map((layout) => ({ layout, scale })),
  );
  const merits = choices.map((choice) => merit(demo, choice));
  arrange(demo, choices[merits.indexOf(Math.max(...merits))]);
  settle(demo);
  askForPixels(demo);
}

function settle(demo) {
  // A readout keeps the most room it has needed, or the picture would jump as a slider moves.
  const readout = demo.querySelector(".readout");
  readout.style.minHeight = `${readout.offsetHeight}px`;
  // Dragging measures the mouse against the image's box, so that box must hug the picture.
  demo.style.setProperty("--picture-width", `${pictureWidth(demo)}px`);
}

function askForPixels(demo) {
  const field = demo.querySelector(".pixels input");
  field.value = Math.round(pictureWidth(demo) * devicePixelRatio);
  field.dispatchEvent(new Event("change", { bubbles: true }));
}

function isDrawn(demo) {
  const parts = [".readout div", ".controls > *", ".presets button", ".pixels input"];
  return parts.every((part) => demo?.querySelector(part)) && demo.querySelector("img")?.naturalWidth;
}

async function keepFitted(stage) {
  while (!isDrawn(stage.querySelector(".demo"))) await new Promise((wake) => setTimeout(wake, 100));
  const demo = stage.querySelector(".demo");
  new ResizeObserver(() => fit(demo)).observe(stage);
  new MutationObserver(() => (overflows(demo) ? fit(demo) : settle(demo))).observe(
    demo.querySelector(".readout"), { childList: true, subtree: true },
  );
}

document.querySelectorAll(".stage").forEach(keepFitted);
