// Turning pages, and the other keys. It all happens in the browser, so a busy kernel delays none of it.

const slides = [...document.querySelectorAll(".slide")];
let place = 0;

function show(wanted) {
  place = Math.max(0, Math.min(wanted, slides.length - 1));
  slides.forEach((slide, number) => slide.classList.toggle("current", number === place));
  document.querySelector("#place").textContent = `${place + 1} / ${slides.length}`;
  // A reload comes back to this slide. The token, now in a cookie, stays off the projector.
  history.replaceState(null, "", `${location.pathname}#${place + 1}`);
  letGo();
}

function letGo() {
  document.activeElement.blur();
}

function pressPreset(index) {
  if (slides[place].matches(".covered")) return;
  [...slides[place].querySelectorAll(".presets button")].at(index)?.click();
}

const actions = {
  // A clicker has little but this key, so it lifts a cover before it turns the page.
  forward: () => (slides[place].matches(".covered") ? actions.cover() : actions.next()),
  next: () => show(place + 1),
  previous: () => show(place - 1),
  first: () => show(0),
  last: () => show(slides.length - 1),
  answer: () => slides[place].classList.toggle("answered"),
  cover: () => slides[place].classList.toggle("covered"),
  reset: () => pressPreset(-1),
  fullscreen: () =>
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen(),
  letGo,
};

// A clicker's "blank screen" button sends b or a full stop.
const COMMANDS = { a: "answer", c: "cover", b: "cover", ".": "cover", r: "reset", f: "fullscreen" };
// Its "start the show" button sends F5, which would reload the page in mid-lecture.
const CLICKER = { PageDown: "forward", PageUp: "previous", F5: "fullscreen" };
const ARROWS = {
  ArrowRight: "forward", ArrowDown: "forward", ArrowLeft: "previous", ArrowUp: "previous",
  Home: "first", End: "last",
};

function actionFor({ key, target }) {
  if (key in CLICKER) return actions[CLICKER[key]];
  if (target.isContentEditable) return; // a slider's value is being typed
  if (key === "Escape") return letGo;
  if (key in ARROWS) return target.matches(".noUi-handle, select") ? null : actions[ARROWS[key]];
  if (/^[1-9]$/.test(key)) return () => pressPreset(key - 1);
  return actions[COMMANDS[key.toLowerCase()]];
}

function onKey(event) {
  const action = !(event.ctrlKey || event.metaKey || event.altKey) && actionFor(event);
  if (!action) return;
  // Or a slider with the focus would take Page Down as a long step.
  event.preventDefault();
  event.stopPropagation();
  if (!event.repeat) action();
}

// Sliders and draggable pictures swallow the press that would have moved the focus.
function onPress({ target }) {
  const handle = target.closest(".slider-container")?.querySelector(".noUi-handle");
  if (handle) setTimeout(() => handle.focus());
  else if (target.closest(".picture")) letGo();
}

function showAddressedSlide() {
  show((parseInt(location.hash.slice(1)) || 1) - 1);
}

addEventListener("keydown", onKey, { capture: true });
addEventListener("pointerdown", onPress, { capture: true });
addEventListener("hashchange", showAddressedSlide);
for (const button of document.querySelectorAll("[data-action]")) {
  button.addEventListener("click", () => actions[button.dataset.action]());
}
document.querySelector("#waiting").remove();
showAddressedSlide();
