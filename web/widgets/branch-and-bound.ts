import { type TemplateResult, html } from "lit";
import type { Excerpt, TreeNode } from "#wasm/linear";
import { type BranchAndBoundValues, branchAndBound } from "../experiments/branch-and-bound/experiment.ts";
import type { BranchAndBoundRun } from "../experiments/branch-and-bound/run.ts";

import type { Window } from "../experiments/parameters.ts";
import { extent, stepAxis } from "../ui/axis.ts";
import type { Host } from "../ui/element.ts";
import { pretty, prettyPoint } from "../ui/format.ts";
import { columns, controls } from "../ui/layout.ts";
import { Panel } from "../ui/panel.ts";
import { GAP } from "../ui/pen.ts";
import type { Sheet } from "../ui/files.ts";
import { type Moment, TracedWidget } from "../ui/traced-widget.ts";
import type { TableOf } from "../ui/widget.ts";
import { type Line, listed, workingTemplate } from "../ui/working.ts";
import { branchText, drawTree } from "./branch-and-bound/tree.ts";
import { precise, readAs } from "./parts/model-tables.ts";
import { RegionView, levelStyle, optimumStyle } from "./parts/region.ts";

type SearchResult = ReturnType<BranchAndBoundRun["result"]>;

interface SearchScene {
  values: BranchAndBoundValues;
  result: SearchResult;
  /** At the step on show. */
  state: SearchResult;
  model: Excerpt;
  picture: ReturnType<BranchAndBoundRun["picture"]>;
}

/** A node and those above it, from the root's child down. */
function lineOf(tree: TreeNode[], node: TreeNode | undefined): TreeNode[] {
  return node && node.parent >= 0 ? [...lineOf(tree, tree[node.parent]), node] : [];
}

function boxOf(line: TreeNode[]): Window {
  const box: Window = [-Infinity, Infinity, -Infinity, Infinity];
  for (const { variable, isUp, limit } of line) box[2 * variable + (isUp ? 0 : 1)] = limit;
  return box;
}

const currentOf = ({ tree, steps }: SearchResult) => tree.find(({ step }) => step === steps && step > 0);

export default class BranchAndBoundWidget extends TracedWidget<
  TableOf<typeof branchAndBound>,
  SearchResult,
  BranchAndBoundRun,
  SearchScene
> {
  private readonly region = new RegionView(
    (view) => this.set({ view }),
    () => undefined,
  );
  private readonly tree = new Panel("map");
  private readonly chart = new Panel("strip");

  constructor(host: Host) {
    super(host, branchAndBound);
  }

  protected override stepLimit({ nodes }: BranchAndBoundValues): number {
    return nodes;
  }

  protected override async compose(
    { whole, result, now }: Moment<BranchAndBoundRun, SearchResult>,
    values: BranchAndBoundValues,
  ): Promise<SearchScene> {
    const state = now === whole ? result : await now.call("result");
    const open = state.variables.length === 2 ? state.tree.filter(({ fate }) => fate === "open") : [];
    const boxes = open.map((node) => boxOf(lineOf(state.tree, node)));
    const [model, picture] = await Promise.all([
      whole.call("excerpt"),
      whole.call("picture", values.view, boxes, state.objective ?? NaN),
    ]);
    return { values, result, state, model, picture };
  }

  protected override template(scene: SearchScene | undefined): TemplateResult {
    const { form } = this;
    const chart = this.chart.template("The bound and the best whole point's objective, node by node.");
    const isPlanar = !scene || scene.picture !== undefined;
    const model = [controls(form.control("model")), readAs(scene?.model, scene?.result.variables.length)];
    const settings = controls(
      form.control("order"),
      form.control("branching"),
      form.more(["nodes", "seconds", "view"]),
    );
    return html`${columns(
      [this.tree.template("The tree of nodes. The lines below describe the one on show."), this.transport()],
      isPlanar
        ? [this.region.template("The lattice, and the parts of the region that are still open."), ""]
        : ["", chart, settings],
      { even: true },
    )}
    ${this.verdict(scene?.state.message)} ${workingTemplate(scene ? working(scene) : [])}
    ${columns(model, isPlanar ? [settings, chart] : [], { even: true })}`;
  }

  protected override draw(scene: SearchScene): void {
    const { theme } = this;
    const { result, state } = scene;
    drawTree(this.tree, theme, state.tree, result.tree, state.steps, state.variables);
    this.drawLattice(scene);
    const [steps = [], bounds = [], incumbents = []] = [0, 1, 2].map((k) =>
      result.history.map((row) => row[k] ?? NaN),
    );
    const bound = { label: "bound", colour: theme.series[1], dash: [5, 3] };
    const best = { label: "best whole point", colour: theme.series[0] };
    const plot = this.chart.draw(theme, {
      x: stepAxis(result.steps, "nodes solved"),
      y: { label: "objective", domain: extent([bounds, incumbents], { room: 0.12 }) },
      legend: [bound, best],
    });
    const stairs = (values: number[]) =>
      values.flatMap((value, k) => [
        [steps[k] ?? NaN, value],
        [steps[k + 1] ?? 1.02 * result.steps, value],
      ]);
    plot.vertical(state.steps, { colour: theme.rule, width: 1 });
    plot.path(stairs(incumbents), best);
    plot.path(stairs(bounds), bound);
  }

  protected override sheet({ result: { variables, solution } }: SearchScene): Sheet {
    return { columns: ["variable", "value"], rows: variables.map((name, j) => [name, solution?.[j] ?? ""]) };
  }

  private drawLattice({ picture, model, state }: SearchScene): void {
    if (!picture) return;
    const { theme } = this;
    const relaxed = {
      label: "this node",
      colour: theme.series[1],
      shape: "ring",
      size: 5,
      width: 0,
    } as const;
    const open = {
      label: "open",
      colour: theme.regions[1] ?? "",
      shape: "square",
      size: 5,
      width: 0,
    } as const;
    const plot = this.region.draw(theme, model, picture, [open, relaxed, optimumStyle(theme, "best")], {
      opacity: 0.2,
      keepClear: [state.solution ?? [], ...picture.pieces.flat()].filter(({ length }) => length > 0),
    });
    for (const piece of picture.pieces) this.region.fill(plot, piece, 0.8);
    const lattice = { colour: theme.ink, width: 2, size: 2 };
    plot.path(
      picture.lattice.flatMap((ends) => [ends.slice(0, 2), ends.slice(2), GAP]),
      lattice,
    );
    plot.marks(picture.lattice, lattice);
    plot.path(picture.level, levelStyle(theme));
    this.region.drawNames(plot);
    plot.marks([currentOf(state)?.point ?? []], relaxed);
    plot.marks([state.solution ?? []], optimumStyle(theme));
  }
}

function working({ state }: SearchScene): Line[] {
  const { tree, variables, solution, objective } = state;
  const node = currentOf(state);
  const child = node && tree.find(({ parent }) => parent === tree.indexOf(node));
  const reasons = {
    open: [],
    branched: child
      ? [`${variables[child.variable] ?? ""} is not whole,`, "so split there."]
      : ["It is split."],
    integer: ["That is whole,", "so look no further here."],
    infeasible: ["No point is feasible."],
    pruned: ["Nothing whole here", `can beat ${precise(objective)}.`],
  };
  const point = node && node.point.length > 0 ? [`at ${prettyPoint(node.point)}.`] : [];
  const relaxation =
    node && node.fate !== "infeasible" ? [`The relaxation has ${pretty(node.bound, 6)}`, ...point] : [];
  const branches = lineOf(tree, node)
    .slice(-6)
    .map((each, k, all) => branchText(each, variables) + (k + 1 < all.length ? "," : "."));
  const used = variables.flatMap((name, j) =>
    solution?.[j] || variables.length <= 6 ? [`${name} = ${precise(solution?.[j])}`] : [],
  );
  return [
    [
      `Node ${state.steps}`,
      ...(node
        ? [...branches, ...relaxation, ...reasons[node.fate]]
        : [state.steps > 0 ? "It is beyond the recorded tree." : "Nothing is solved yet."]),
    ],
    ["Best so far", ...(solution ? [`${precise(objective)}, at`, ...listed(used, 40)] : ["none"])],
    [
      "Bound",
      precise(state.bound),
      // Below an objective of 1, the gap is not a share of it.
      state.gap === undefined
        ? ""
        : `(a gap of ${Math.abs(objective ?? 0) < 1 ? pretty(state.gap, 3) : `${pretty(100 * state.gap, 3)}%`})`,
    ],
  ];
}
