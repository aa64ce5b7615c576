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
  const folded = document.querySelectorAll<HTMLDetailsElement>("details:not([open])");
  const unfold = (open: boolean) => folded.forEach((details) => (details.open = open));
  unfold(true);
  addEventListener("afterprint", () => unfold(false), { once: true });
});

const nextFrame = () => new Promise(requestAnimationFrame);
const PATIENCE_MS = 3000; // a widget that is playing never settles

/** A widget draws only while it is in view, so each is visited first, in the theme that suits paper. */
async function printWithFigures(): Promise<void> {
  const { scrollY } = window;
  const { theme } = root.dataset;
  root.dataset.theme = "light";
  const restore = () => (theme ? (root.dataset.theme = theme) : delete root.dataset.theme);
  addEventListener("afterprint", restore, { once: true });
  for (const widget of document.querySelectorAll("[state]")) {
    const deadline = performance.now() + PATIENCE_MS;
    const isBusy = () =>
      widget.matches('[state="loading"]') ||
      (widget.matches('[state="running"]') && performance.now() < deadline);
    for (let frame = 0; frame < 4 || isBusy(); frame++) {
      widget.scrollIntoView();
      await nextFrame();
    }
  }
  scrollTo(0, scrollY);
  print();
}

document.addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.matches("button.print")) void printWithFigures();
});
