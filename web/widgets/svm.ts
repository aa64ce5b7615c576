import { type TemplateResult, html } from "lit";
import type { Window } from "../experiments/parameters.ts";
import { type SvmValues, svm } from "../experiments/svm/experiment.ts";
import type { SvmRun } from "../experiments/svm/run.ts";
import type { RemoteRun } from "../runtime/remote-run.ts";
import type { Host } from "../ui/element.ts";
import { pretty, prettyPoint } from "../ui/format.ts";
import { columns, controls } from "../ui/layout.ts";
import { Panel } from "../ui/panel.ts";
import { Plane } from "../ui/plane.ts";
import type { Sheet } from "../ui/files.ts";
import { type TableOf, Widget } from "../ui/widget.ts";
import { type Line, workingTemplate } from "../ui/working.ts";
import { fitsTable } from "./parts/coefficients.ts";
import { MOST_DRAGGED, PointEditor, classStyles, homeOf } from "./parts/points.ts";

interface SvmScene {
  values: SvmValues;
  result: ReturnType<SvmRun["result"]>;
  shown: ReturnType<SvmRun["shown"]>;
  window: Window;
  lines: number[][][];
}

const CLASSES: [string, string] = ["−1", "+1"];

export default class SvmWidget extends Widget<TableOf<typeof svm>, SvmRun, SvmScene> {
  private readonly editor = new PointEditor(
    CLASSES,
    () => this.scene?.values.points ?? [],
    (points) => this.set({ points }),
    () => this.render(),
  );
  private readonly plane = new Plane({
    look: (view) => this.set({ view }),
    fit: () => "auto",
    tap: (at) => this.scene?.values.imported ?? this.editor.tap(at),
  });
  private readonly multipliers = new Panel("chart");

  constructor(host: Host) {
    super(host, svm);
    this.plane.panel.released = () => this.refresh(true);
  }

  protected override async present(run: RemoteRun<SvmRun>, values: SvmValues): Promise<void> {
    const [result, shown] = await Promise.all([run.call("result"), run.call("shown")]);
    const window =
      values.view ?? (this.plane.panel.dragging ? this.scene?.window : undefined) ?? homeOf(shown.points);
    this.show({ values, result, shown, window, lines: await run.call("lines", window) });
  }

  protected override template(scene: SvmScene | undefined): TemplateResult {
    const { form } = this;
    const imported = scene?.values.imported;
    return html`${columns(
      [
        this.plane.template(
          "The points, the boundary and its margin. Support vectors are ringed.",
          imported ? [] : this.editor.handles(),
        ),
        imported ? "" : this.editor.template(),
      ],
      [
        this.multipliers.template("Each point's multiplier against its margin."),
        controls(
          form.control("margin"),
          form.text("margin") === "soft" ? form.control("cost") : "",
          form.more(imported ? ["view"] : ["points", "view"]),
        ),
      ],
    )}
    ${this.verdict()}
    ${imported ? fitsTable(imported, { boundary: scene.result.solution }, "The margin and the plots are for standardised features.") : workingTemplate(working(scene))}`;
  }

  protected override draw({
    values: { margin, cost, imported },
    shown: { points, alphas, margins },
    window,
    lines,
  }: SvmScene): void {
    const { theme } = this;
    const isCrowded = points.length > MOST_DRAGGED;
    const classes = classStyles(theme, CLASSES).map((style) =>
      isCrowded ? { ...style, size: 2.2, halo: false } : style,
    );
    const ring = {
      label: "support",
      colour: theme.ink,
      shape: "ring",
      size: isCrowded ? 4 : 8.5,
      width: 0,
    } as const;
    const edge = { label: "margin", colour: theme.muted, width: 1.2, dash: [5, 4] };
    const [x = "x₁", y = imported ? "" : "x₂"] =
      imported?.summary.features.map((name) => `${name.slice(0, 16)}, in sd`) ?? [];
    const plot = this.plane.axes(theme, window, { x, y }, [...classes, ring, edge]);
    const [below = [], boundary = [], above = []] = lines;
    plot.path(below, edge);
    plot.path(above, edge);
    plot.path(boundary, { colour: theme.ink });
    plot.marks(
      points.filter((_, i) => alphas[i]),
      ring,
    );

    const top = margin === "soft" ? Math.min(cost, 3 * Math.max(...alphas)) : Math.max(1e-300, ...alphas);
    const chart = this.multipliers.draw(theme, {
      x: {
        label: "y (w · x + b), which is 1 on the margin",
        domain: [Math.min(0, ...margins) - 0.3, Math.max(2, ...margins) + 0.3],
      },
      y: { label: "multiplier α", domain: alphas.length > 0 ? [-0.08 * top, 1.1 * top] : [0, 1] },
    });
    const cap = margin === "soft" ? cost : 2 * top;
    const [from, to] = chart.x.axis.domain;
    if (alphas.length > 0)
      chart.path(
        [
          [from, cap],
          [1, cap],
          [1, 0],
          [to, 0],
        ],
        edge,
      );
    classes.forEach((style, label) => {
      const own = [...points.keys()].filter((i) => (points[i]?.[2] === 1) === (label === 1));
      plot.marks(
        own.map((i) => points[i] ?? []),
        style,
      );
      chart.marks(
        own.map((i) => [margins[i] ?? NaN, alphas[i] ?? NaN]),
        style,
      );
    });
  }

  protected override sheet({ values, result }: SvmScene): Sheet {
    if (values.imported)
      return {
        columns: ["alpha", "margin"],
        rows: result.alphas?.map((alpha, i) => [alpha, result.margins?.[i] ?? ""]) ?? [],
      };
    return {
      columns: ["x", "y", "class", "alpha", "margin"],
      rows: values.points.map((point, i) => [...point, result.alphas?.[i] ?? "", result.margins?.[i] ?? ""]),
    };
  }
}

function working(scene: SvmScene | undefined): Line[] {
  const { weights, intercept = NaN, alphas = [], support = [] } = scene?.result ?? {};
  if (!scene || !weights)
    return [
      ["Weights", "none"],
      ["Intercept", "none"],
    ];
  const terms = support.slice(0, 6).map((i, k) => {
    const [x = 0, y = 0, label] = scene.values.points[i] ?? [];
    return `${label === 1 ? (k > 0 ? "+ " : "") : "− "}${pretty(alphas[i] ?? NaN, 3)} ${prettyPoint([x, y], 3)}`;
  });
  return [
    ["Weights", "w = Σ α y x =", ...terms, support.length > 6 ? "…" : "", `= ${prettyPoint(weights)}`],
    ["Intercept", `b = ${pretty(intercept)}`],
  ];
}
