// Runs in the head of every page, so that a chosen theme is in place before the first paint.
const root = document.documentElement;
root.classList.add("scripted");

/** Storage is refused in sandboxes and some private windows; the choice then lasts for the page. */
function withStorage(use: (storage: Storage) => void): void {
  try {
    use(localStorage);
  } catch {
    return;
  }
}

withStorage((storage) => {
  const saved = storage.getItem("optlab-theme");
  if (saved) root.dataset.theme = saved;
});

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element && target.closest(".theme-switch"))) return;
  const isDark = root.dataset.theme
    ? root.dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  const theme = (root.dataset.theme = isDark ? "light" : "dark");
  withStorage((storage) => storage.setItem("optlab-theme", theme));
});

// A printed page has no way to unfold anything.
addEventListener("beforeprint", () => {
  for (const details of document.querySelectorAll("details")) details.open = true;
});

/** A widget draws only once it has been in view, so each is visited first. */
async function printWithFigures(): Promise<void> {
  const { scrollY } = window;
  for (const widget of document.querySelectorAll("[state]")) {
    while (widget.getAttribute("state") === "loading") {
      widget.scrollIntoView();
      await new Promise(requestAnimationFrame);
    }
  }
  scrollTo(0, scrollY);
  print();
}

document.addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.matches("button.print")) void printWithFigures();
});
