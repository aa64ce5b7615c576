import type { TreeNode } from "#wasm/linear";
import type { Pair } from "../../experiments/parameters.ts";
import { pretty } from "../../ui/format.ts";
import type { Panel } from "../../ui/panel.ts";
import { GAP } from "../../ui/pen.ts";
import type { LegendEntry } from "../../ui/plot.ts";
import type { Theme } from "../../ui/theme.ts";

export const branchText = ({ variable, isUp, limit }: TreeNode, names: string[]) =>
  `${names[variable]?.slice(0, 8) ?? ""} ${isUp ? "≥" : "≤"} ${pretty(limit, 7)}`;

function fateStyles(theme: Theme): Record<TreeNode["fate"], LegendEntry> {
  const mark = { width: 0, halo: true };
  return {
    branched: { ...mark, label: "split", colour: theme.series[1], shape: "dot" },
    integer: { ...mark, label: "whole", colour: theme.series[0], shape: "diamond" },
    pruned: { ...mark, label: "no better", colour: theme.series[3], shape: "square" },
    infeasible: { ...mark, label: "infeasible", colour: theme.ink, shape: "cross" },
    open: { ...mark, label: "open", colour: theme.muted, shape: "ring" },
  };
}

/** Leaves stand side by side, and a parent above the middle of its children. A place is (across, depth). */
function placesOf(tree: TreeNode[]): Pair[] {
  const children = tree.map((): number[] => []);
  tree.forEach(({ parent }, i) => children[parent]?.push(i));
  const places: Pair[] = [];
  let leaves = 0;
  const place = (node: number, depth: number): number => {
    const below = children[node]?.map((child) => place(child, depth + 1)) ?? [];
    const across = below.length === 0 ? leaves++ : ((below[0] ?? 0) + (below.at(-1) ?? 0)) / 2;
    places[node] = [across, depth];
    return across;
  };
  place(0, 0);
  return places;
}

/** `tree` is as it stands at `step`. It is laid out as `final`, so that nothing moves while it grows. */
export function drawTree(
  panel: Panel,
  theme: Theme,
  tree: TreeNode[],
  final: TreeNode[],
  step: number,
  names: string[],
): void {
  const styles = fateStyles(theme);
  const places = placesOf(final.length > tree.length ? final : tree);
  const [widest = 0, deepest = 0] = [0, 1].map((axis) =>
    Math.max(...places.map((place) => place[axis] ?? 0)),
  );
  const plot = panel.draw(theme, {
    x: { label: "", domain: [-0.7, widest + 0.7] },
    y: { label: "", domain: [deepest + 0.45, -0.35] },
    bare: true,
    legend: Object.values(styles),
  });
  const { pen, area } = plot;
  const at = (node: number) => plot.pixel(places[node] ?? []);
  const hasRoom = area.width / (widest + 1.4) > 32 && area.height / (deepest + 0.8) > 36;
  pen.line(
    tree.flatMap(({ parent }, i) => (parent < 0 ? [] : [at(parent), at(i), GAP])),
    { colour: theme.rule, width: 1.2 },
  );
  const current = tree.findIndex((node) => node.step === step);
  if (step > 0 && current >= 0)
    pen.marks([at(current)], { colour: theme.series[0], size: hasRoom ? 13 : 8, opacity: 0.25 });
  for (const [fate, style] of Object.entries(styles))
    pen.marks(
      tree.flatMap((node, i) => (node.fate === fate ? [at(i)] : [])),
      { ...style, size: hasRoom ? 5 : 2.8 },
    );
  if (!hasRoom) return;
  tree.forEach((node, i) => {
    const [x, y] = at(i);
    const [fromX, fromY] = node.parent < 0 ? [x, y] : at(node.parent);
    if (node.parent >= 0)
      pen.text(
        branchText(node, names),
        [x + 0.3 * (fromX - x) + (node.isUp ? 8 : -8), (y + fromY) / 2],
        "center",
        theme.muted,
        true,
      );
    if (node.step === 0 || node.fate === "infeasible") return;
    const isLeaf = node.fate !== "branched";
    const spot: Pair = isLeaf ? [x, y + 15] : [x + (node.isUp || node.parent < 0 ? 9 : -9), y - 3];
    pen.text(
      pretty(node.bound),
      spot,
      isLeaf ? "center" : node.isUp || node.parent < 0 ? "left" : "right",
      theme.ink,
      true,
    );
  });
}
