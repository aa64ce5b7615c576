import { type TemplateResult, html } from "lit";
import { type TaylorValues, taylor } from "../experiments/taylor/experiment.ts";
import type { TaylorRun } from "../experiments/taylor/run.ts";
import type { CriticalPoint } from "#wasm/calculus";
import type { Pair } from "../experiments/parameters.ts";
import type { RemoteRun } from "../runtime/remote-run.ts";
import { extent } from "../ui/axis.ts";
import type { Host } from "../ui/element.ts";
import { pretty } from "../ui/format.ts";
import { columns, controls } from "../ui/layout.ts";
import { type Handle, Panel } from "../ui/panel.ts";
import type { Sheet } from "../ui/files.ts";
import { type TableOf, Widget } from "../ui/widget.ts";
import { type Line, tableTemplate, workingTemplate } from "../ui/working.ts";
import { derivativeSheet, graphOf, heightsOf, unjoined } from "./parts/graph.ts";
import { ringMark, runStyle } from "./parts/paths.ts";

interface TaylorScene {
  values: TaylorValues;
  result: ReturnType<TaylorRun["result"]>;
  mathML: string;
  xs: number[];
  curves: ReturnType<TaylorRun["curves"]>;
}

const SHAPES = { minimum: "dot", maximum: "triangle", saddle: "square" } as const;
const LISTED = 6;

export default class TaylorWidget extends Widget<TableOf<typeof taylor>, TaylorRun, TaylorScene> {
  private readonly graph = new Panel("chart");
  private readonly derivatives = new Panel("strip");
  private readonly differences = new Panel("strip");

  constructor(host: Host) {
    super(host, taylor);
  }

  protected override async present(run: RemoteRun<TaylorRun>, values: TaylorValues): Promise<void> {
    this.show({ values, ...(await graphOf(run, values.interval)) });
  }

  protected override template(scene: TaylorScene | undefined): TemplateResult {
    const { form } = this;
    const [min, max] = scene?.values.interval ?? [0, 1];
    const handles: Handle[] = scene
      ? [
          {
            label: "Point",
            at: spotOf(scene),
            horizontal: true,
            move: ([x]) => this.set({ point: String(x) }),
          },
        ]
      : [];
    const points = scene?.result.criticalPoints ?? [];
    const tidy = (value: number) => pretty(Math.abs(value) < 1e-12 * (max - min) ? 0 : value);
    const rows = points
      .slice(0, LISTED)
      .map((point) => [
        tidy(point.x),
        tidy(point.value),
        kindOf(point),
        point.testIsSilent ? "silent" : point.kind === "minimum" ? "f″ > 0" : "f″ < 0",
      ]);
    return html`${form.formula(scene?.mathML)}
    ${columns(
      [this.graph.template("The function, with its tangent and parabola at the point.", handles)],
      [
        controls(
          form.control("point", { slider: { min, max, step: Number(((max - min) / 200).toPrecision(1)) } }),
          form.control("interval"),
        ),
        tableTemplate(
          "Critical points",
          ["critical x", "f", "kind", "test"],
          points.length > LISTED ? [...rows, ["…", "", "", ""]] : rows,
        ),
      ],
    )}
    ${columns([this.derivatives.template("The first and second derivatives.")], [this.differences.template("The error of finite differences against their step.")], { even: true })}
    ${this.verdict()} ${workingTemplate(working(scene))}`;
  }

  protected override draw(scene: TaylorScene): void {
    const { theme } = this;
    const { values, xs, curves, result } = scene;
    const x = { label: "x", domain: values.interval };
    const heights = heightsOf(curves.value);
    const styles = [
      { label: "f", colour: theme.ink, width: 2.2 },
      runStyle(theme, 0, "tangent"),
      runStyle(theme, 1, "parabola"),
    ] as const;
    const kinds = Object.entries(SHAPES).filter(([kind]) =>
      result.criticalPoints.some((point) => point.kind === kind),
    );
    const marks = kinds.map(([kind, shape]) => ({
      kind,
      label: kind === "saddle" ? "neither" : kind,
      colour: theme.series[2],
      shape,
      width: 0,
      size: 4.5,
      halo: true,
    }));
    const plot = this.graph.draw(theme, {
      x,
      y: { label: "f", domain: heights },
      legend: [...styles, ...marks],
    });
    plot.curve(xs, unjoined(curves.value, heights), styles[0]);
    plot.curve(xs, curves.tangent, styles[1]);
    plot.curve(xs, curves.parabola, styles[2]);
    for (const mark of marks)
      plot.marks(
        result.criticalPoints.filter(({ kind }) => kind === mark.kind).map((point) => [point.x, point.value]),
        mark,
      );
    plot.marks([spotOf(scene)], ringMark(theme));

    const [slope, curvature] = [runStyle(theme, 0, "f′"), runStyle(theme, 1, "f″")];
    const range = extent([heightsOf(curves.slope, curves.curvature), [0]], { room: 0.02 });
    const lower = this.derivatives.draw(theme, {
      x,
      y: { label: "derivatives", domain: range },
      legend: [slope, curvature],
    });
    lower.horizontal(0, { colour: theme.muted, width: 1 });
    lower.vertical(values.point, { colour: theme.muted, width: 1, dash: [2, 3] });
    lower.curve(xs, unjoined(curves.slope, range), slope);
    lower.curve(xs, unjoined(curves.curvature, range), curvature);

    const { steps, forward, central } = curves.differences;
    const methods = [runStyle(theme, 3, "forward difference"), runStyle(theme, 2, "central")] as const;
    const errors = this.differences.draw(theme, {
      x: { label: "step h", domain: [1e-15, 1], log: true },
      y: { label: "error in f′", domain: extent([forward, central], { log: true }), log: true },
      legend: [...methods],
    });
    errors.curve(steps, forward, methods[0]);
    errors.curve(steps, central, methods[1]);
  }

  protected override sheet({ xs, curves }: TaylorScene): Sheet {
    return derivativeSheet(xs, curves);
  }
}

function kindOf({ kind, isSmooth }: CriticalPoint): string {
  return (kind === "saddle" ? "neither" : `local ${kind}`) + (isSmooth ? "" : ", at a kink");
}

/** On the graph, or at the picture's edge if the graph is beyond it. */
function spotOf({ values, result, curves }: TaylorScene): Pair {
  const [low, high] = heightsOf(curves.value);
  return [values.point, Math.min(Math.max(result.objective ?? low, low), high)];
}

function working(scene: TaylorScene | undefined): Line[] {
  const { objective = NaN, slope = NaN, curvature = NaN } = scene?.result ?? {};
  const signed = (value: number) => `${value < 0 ? "−" : "+"} ${pretty(Math.abs(value))}`;
  const gap = `(x ${signed(-(scene?.values.point ?? 0))})`;
  const line = [pretty(objective), `${signed(slope)} ${gap}`];
  return [
    ["Tangent", "f(a) + f′(a)(x − a) =", ...line],
    ["Parabola", "… + ½ f″(a)(x − a)² =", ...line, `${signed(curvature / 2)} ${gap}²`],
  ];
}
