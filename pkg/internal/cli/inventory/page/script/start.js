// start.js connects the search box, the keyboard and the printer to the overview and the panel.

// This runs before the body is read. The class keeps the browser from laying out thousands of rows that start folded.
document.documentElement.classList.add("starting");

document.addEventListener("DOMContentLoaded", () => {
  try {
    start();
  } finally {
    // If the script has failed, the reader still gets the markup.
    document.documentElement.classList.remove("starting");
  }
});

function start() {
  const estate = new Estate(JSON.parse(document.getElementById("data").textContent));
  const overview = new Overview(estate);
  const search = document.getElementById("search");
  const drawOverview = (onPaper) => overview.draw(new Query(search.value), onPaper);
  drawOverview(false);
  document.documentElement.classList.add("scripted");
  const panel = new Panel(estate);

  search.addEventListener("input", () => {
    drawOverview(false);
    // The answer is at the top, however far the reader had scrolled.
    const top = document.querySelector(".masthead").offsetHeight;
    if (window.scrollY > top) window.scrollTo(0, top);
  });
  document.addEventListener("keydown", (event) => {
    const isTyping = event.target instanceof HTMLInputElement;
    if (event.key !== "/" || event.ctrlKey || event.metaKey || isTyping || panel.isOpen) return;
    event.preventDefault();
    search.focus();
    search.select();
  });
  // A link to a section that the search has hidden would lead nowhere.
  document.querySelector("nav").addEventListener("click", ({ target }) => {
    if (!target.hash || !document.querySelector(target.hash).hidden) return;
    search.value = "";
    drawOverview(false);
  });
  // With the panel open, only the panel is printed.
  handlePrinting((onPaper) => (panel.isOpen ? panel.draw(onPaper) : drawOverview(onPaper)));
}

/** Paper cannot be unfolded. So the rows are drawn and the folds opened for it, and the screen is put back afterwards. */
function handlePrinting(draw) {
  let opened = null;
  const setOnPaper = (onPaper) => {
    if (onPaper === (opened !== null)) return;
    draw(onPaper);
    const folds = opened ?? [...document.querySelectorAll("details:not([open])")];
    for (const fold of folds) fold.open = onPaper;
    opened = onPaper ? folds : null;
  };
  window.addEventListener("beforeprint", () => setOnPaper(true));
  window.addEventListener("afterprint", () => setOnPaper(false));
  for (const print of document.querySelectorAll("button.print")) print.addEventListener("click", () => window.print());
}
