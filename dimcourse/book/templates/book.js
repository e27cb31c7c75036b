// The pages work without this; it only saves the reader some scrolling and clicking.
const menu = document.querySelector(".menu");
const language = document.querySelector(".language");

document.addEventListener("click", (event) => {
  if (menu && !event.target.closest(".menu > summary")) menu.open = false;
});

// The other language opens at the section being read.
language?.addEventListener("click", () => {
  const isAbove = (heading) => heading.getBoundingClientRect().top < innerHeight / 3;
  language.hash = [...document.querySelectorAll("h2[id]")].filter(isAbove).pop()?.id ?? "";
});
