import type { MdpRun } from "../../experiments/mdp/run.ts";
import type { Pair } from "../../experiments/parameters.ts";
import type { Handle, Panel } from "../../ui/panel.ts";
import type { Theme } from "../../ui/theme.ts";

const KINDS = ".#+-";
const NAMES = ["floor", "wall", "good exit", "bad exit"];
const MOVES: Pair[] = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
];

const nameOf = (c: number, r: number) => `${String.fromCharCode(97 + c)}${r + 1}`;
const cellsOf = (grid: string[]) => grid.flatMap((row, r) => Array.from(row, (kind, c) => ({ kind, r, c })));

/** A press turns a cell into the next kind. */
export function cellHandles(grid: string[], set: (grid: string) => void): Handle[] {
  return cellsOf(grid).map(({ kind, r, c }) => {
    const row = grid[r] ?? "";
    const next = KINDS.charAt((KINDS.indexOf(kind) + 1) % KINDS.length);
    const label = `Cell ${nameOf(c, r)}, ${NAMES[KINDS.indexOf(kind)] ?? ""}. Press to change it`;
    return {
      label,
      at: [c, r],
      press: () => set(grid.with(r, row.slice(0, c) + next + row.slice(c + 1)).join("; ")),
    };
  });
}

export function drawGrid(
  panel: Panel,
  theme: Theme,
  grid: string[],
  { values, isBest }: ReturnType<MdpRun["frame"]>,
  episode: number[],
): void {
  const [width, height] = [grid[0]?.length ?? 1, grid.length];
  const walk = { label: "one episode", colour: theme.series[3], width: 2.5, opacity: 0.5 };
  // The cells are square in a panel about 1.5 times as wide as it is high.
  const across = Math.max(width, 1.6 * height);
  const plot = panel.draw(theme, {
    x: { label: "", domain: [(width - 1 - across) / 2, (width - 1 + across) / 2] },
    y: { label: "", domain: [(height - 1 + across / 1.6) / 2, (height - 1 - across / 1.6) / 2] },
    bare: true,
    legend: [walk],
  });
  const side = plot.area.width / across;
  const largest = Math.max(1, ...values.map(Math.abs));
  const states = cellsOf(grid).filter(({ kind }) => kind !== "#");
  const square = (c: number, r: number) => [c - 0.48, c + 0.48, r - 0.48, r + 0.48] as const;
  for (const { kind, r, c } of cellsOf(grid))
    plot.box(square(c, r), { colour: kind === "#" ? theme.muted : theme.grid });
  states.forEach(({ kind, r, c }, s) => {
    const value = kind === "." ? (values[s] ?? 0) / largest : kind === "+" ? 1 : -1;
    plot.box(square(c, r), { colour: theme.regions[value > 0 ? 1 : 0] ?? "", opacity: Math.abs(value) });
  });
  plot.path(
    episode.map((s) => [states[s]?.c ?? NaN, states[s]?.r ?? NaN]),
    walk,
  );
  plot.marks(
    episode.slice(0, 1).map((s) => [states[s]?.c ?? NaN, states[s]?.r ?? NaN]),
    { ...walk, size: side / 5, opacity: 0.3 },
  );
  states.forEach(({ kind, r, c }, s) => {
    const hasRoom = side > 44;
    if (kind !== ".")
      plot.pen.text(kind === "+" ? "+1" : "−1", plot.pixel([c, r]), "center", theme.ink, true);
    else if (hasRoom)
      plot.pen.text(
        (values[s] ?? 0).toFixed(2).replace("-", "−"),
        plot.pixel([c, r]),
        "center",
        theme.ink,
        true,
      );
    if (hasRoom) plot.pen.text(nameOf(c, r), plot.pixel([c - 0.44, r - 0.35]));
    const best = MOVES.filter((_, action) => kind === "." && isBest[action]?.[s]);
    if (best.length === MOVES.length) return;
    const from = hasRoom ? 0.24 : -0.2;
    plot.arrows(
      best.map(([dx, dy]) => [
        [c + from * dx, r + from * dy * 0.7],
        [c + 0.44 * dx, r + 0.42 * dy],
      ]),
      { colour: theme.ink, width: 1.6 },
    );
  });
}
