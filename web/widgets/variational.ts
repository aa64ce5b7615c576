import { type TemplateResult, html } from "lit";
import type { Pair } from "../experiments/parameters.ts";
import { type VariationalValues, variational } from "../experiments/variational/experiment.ts";
import type { VariationalRun } from "../experiments/variational/run.ts";
import { across, extent, stepAxis } from "../ui/axis.ts";
import type { Host } from "../ui/element.ts";
import { pretty, prettyPoint } from "../ui/format.ts";
import { columns, controls } from "../ui/layout.ts";
import { Panel } from "../ui/panel.ts";
import { squareAround } from "../ui/plane.ts";
import type { LegendEntry } from "../ui/plot.ts";
import type { Sheet } from "../ui/files.ts";
import { Ground, type Terrain } from "../ui/terrain.ts";
import type { Theme } from "../ui/theme.ts";
import { type Moment, TracedWidget } from "../ui/traced-widget.ts";
import type { TableOf } from "../ui/widget.ts";
import { type Line, tableTemplate, workingTemplate } from "../ui/working.ts";
import { ellipseOf } from "./parts/ellipse.ts";
import { ringMark } from "./parts/paths.ts";

type Result = ReturnType<VariationalRun["result"]>;

interface FitScene {
  values: VariationalValues;
  result: Result;
  frame: ReturnType<VariationalRun["frame"]>;
  mathML: string;
  /** Of one variable: the densities of p, q and the best q. */
  curves?: { domain: Pair; xs: number[]; heights: number[][] };
  terrain?: Terrain;
}

const OWN_SETTINGS = { mean: ["points"], coin: ["heads", "tails"], normal: ["correlation"], typed: [] };

const stylesOf = (theme: Theme) =>
  ({
    p: { label: "target p", colour: theme.series[1], width: 2 },
    q: { label: "q", colour: theme.series[0], width: 2.4 },
    best: { label: "best q nearby", colour: theme.ink, width: 1.1, dash: [5, 4] },
    draws: { label: "draws", colour: theme.series[0], shape: "dot", size: 2, width: 0, opacity: 0.7 },
  }) satisfies Record<string, LegendEntry>;

export default class VariationalWidget extends TracedWidget<
  TableOf<typeof variational>,
  Result,
  VariationalRun,
  FitScene
> {
  private readonly ground = new Ground(new Panel("map"));
  private readonly chart = new Panel("strip");

  constructor(host: Host) {
    super(host, variational);
    this.ground.panel.released = () => this.refresh(true);
  }

  protected override stepLimit({ steps }: VariationalValues): number {
    return steps;
  }

  protected override async compose(
    { whole, result, now }: Moment<VariationalRun, Result>,
    values: VariationalValues,
  ): Promise<FitScene> {
    const { theme } = this;
    const [frame, { bulk, mathML }] = await Promise.all([now.call("frame"), whole.call("backdrop")]);
    const [left, right, bottom, top] = bulk;
    const held = this.ground.panel.dragging ? this.scene : undefined;
    const scene = { values, result, frame, mathML };
    if (values.start.length === 2) {
      const window =
        held?.terrain?.window ?? squareAround([[left, bottom], [right, top], values.start], 0.05);
      const subject = [values.model, values.formula, values.correlation];
      return {
        ...scene,
        terrain: await this.ground.shade(subject, window, theme.quiet, theme, (...args) =>
          whole.call("contours", ...args),
        ),
      };
    }
    const domain =
      held?.curves?.domain ??
      extent([[left, right], [-2, 2].map((sds) => (values.start[0] ?? 0) + sds * values.spread)], {
        room: 0.12,
      });
    // A narrow peak gets points of its own.
    const normals = result.best ? [frame.q, result.best] : [frame.q];
    const peaks = normals.flatMap(({ mean: [mean = 0], sd: [sd = 0] }) =>
      across([mean - 4 * sd, mean + 4 * sd], 40),
    );
    const xs = [...across(domain, 160), ...across([left, right], 80), ...peaks]
      .filter(Number.isFinite)
      .sort((a, b) => a - b);
    return { ...scene, curves: { domain, xs, heights: await whole.call("densities", xs, normals) } };
  }

  protected override template(scene: FitScene | undefined): TemplateResult {
    const { form } = this;
    const { model = "mean", start = [] } = scene?.values ?? {};
    const move = (to: Pair) => this.set({ start: to.slice(0, start.length).join(",") });
    const handles = scene
      ? [{ label: "Start", at: [start[0] ?? 0, start[1] ?? 0] as Pair, horizontal: start.length === 1, move }]
      : [];
    const limit = scene?.result.stabilityLimit;
    const settings = controls(
      ...[...OWN_SETTINGS[model], ...(start.length > 1 ? ["family"] : []), "direction"].map((name) =>
        form.control(name),
      ),
      form.control("rate", { mark: limit ? { value: limit, label: "limit" } : undefined }),
      form.control("samples"),
      form.more(["model", "method", "steps", "start", "spread", "seed"]),
    );
    return html`${form.text("model") === "typed" ? form.formula(scene?.mathML) : ""}
    ${columns([this.ground.panel.template("The target p, and the normal q.", handles), this.transport()], [this.chart.template("The ELBO and the KL divergence at each step."), settings])}
    ${table(scene)} ${this.verdict()} ${workingTemplate(working(scene))}`;
  }

  protected override draw(scene: FitScene): void {
    const { theme } = this;
    const { values, result, frame, curves, terrain } = scene;
    const { p, q, best, draws } = stylesOf(theme);
    const start = ringMark(theme);
    if (terrain) {
      const outlined = values.model === "normal" ? result.exact : undefined;
      const plot = this.ground.draw(theme, terrain, { height: "V" }, [
        { ...q, label: "q, at 1 and 2 sd" },
        ...(outlined ? [{ ...p, label: "p, at 2 sd" }] : []),
        best,
        draws,
      ]);
      plot.path(
        result.history.filter(([step = 0]) => step <= frame.step).map((row) => row.slice(3, 5)),
        { ...q, width: 0.8 },
      );
      if (outlined) plot.path(ellipseOf(outlined.mean, outlined.sd, outlined.correlation), p);
      plot.marks(frame.draws, draws);
      for (const reach of [1, 2])
        plot.path(ellipseOf(frame.q.mean, frame.q.sd, frame.q.correlation, reach), {
          ...q,
          width: 3.4 - reach,
        });
      if (result.best) plot.path(ellipseOf(result.best.mean, result.best.sd, result.best.correlation), best);
      plot.marks([values.start], start);
    } else if (curves) {
      const [target = [], , ideal = []] = curves.heights;
      const top = 1.15 * Math.max(...target, ...ideal);
      const label = { mean: "the mean", coin: "logit of the chance of heads", normal: "x", typed: "x" }[
        values.model
      ];
      const plot = this.ground.panel.draw(theme, {
        x: { label, domain: curves.domain },
        y: { label: "density", domain: [-0.05 * top, top] },
        legend: [p, q, best, draws],
      });
      [p, q, best].forEach((style, k) => plot.curve(curves.xs, curves.heights[k] ?? [], style));
      plot.marks(
        frame.draws.map(([x = NaN]) => [x, -0.025 * top]),
        draws,
      );
      plot.marks([[values.start[0] ?? 0, 0]], start);
    }
    this.drawProgress(scene);
  }

  protected override sheet({ values, result }: FitScene): Sheet {
    const each = (name: string) => values.start.map((_, k) => `${name}_${k + 1}`);
    return { columns: ["step", "elbo", "kl", ...each("mean"), ...each("sd")], rows: result.history };
  }

  /** The KL is the gap between the ELBO and the log evidence. Where that is known, the gap goes on a log scale. */
  private drawProgress({ values, result, frame }: FitScene): void {
    const { theme } = this;
    const log = result.exact !== undefined;
    const points = result.history.map((row) => [row[0] ?? NaN, row[log ? 2 : 1] ?? NaN]);
    const label = !log
      ? "ELBO"
      : values.direction === "forward"
        ? "KL(p ‖ q)"
        : "KL(q ‖ p) = log evidence − ELBO";
    const style = { label, colour: theme.series[0], width: 1.8 };
    const floor = result.best && log && result.best.kl > 1e-9 ? [result.best.kl] : [];
    const least = { ...stylesOf(theme).best, label: "best" };
    const plot = this.chart.draw(theme, {
      x: stepAxis(result.steps),
      y: {
        label: log ? "log scale" : "",
        domain: extent([points.map(([, height = NaN]) => height), floor], { log }),
        log,
      },
      legend: floor.length > 0 ? [style, least] : [style],
    });
    for (const level of floor) plot.horizontal(level, least);
    plot.path(points, style);
    plot.marks([[frame.step, log ? frame.q.kl : frame.q.elbo]], { ...style, size: 3.5 });
  }
}

/** A normal puts mass where this target has none. */
const isInfinite = (scene: FitScene | undefined) => scene?.result.status === "no-optimum";

function table(scene: FitScene | undefined): TemplateResult {
  const isPlane = scene?.values.start.length === 2;
  const show = (values: number[] = [NaN]) => (isPlane ? prettyPoint(values, 3) : pretty(values[0] ?? NaN, 5));
  const row = (name: string, fit?: { mean: number[]; sd: number[]; correlation: number; kl?: number }) => [
    name,
    ...(fit
      ? [
          show(fit.mean),
          show(fit.sd),
          ...(isPlane ? [pretty(fit.correlation, 2)] : []),
          fit.kl === undefined ? "" : pretty(isInfinite(scene) ? Infinity : fit.kl < 1e-9 ? 0 : fit.kl, 3),
        ]
      : ["–"]),
  ];
  return tableTemplate(
    "The fit",
    ["", "mean", "sd", ...(isPlane ? ["correlation"] : []), "KL"],
    [
      row("q", scene?.frame.q),
      row("best q nearby", scene?.result.best),
      row("target p", scene?.result.exact),
    ],
  );
}

function working(scene: FitScene | undefined): Line[] {
  const { step = 0, q, gradient = [], draws = [] } = scene?.frame ?? {};
  const { start = [], direction, method, rate = NaN } = scene?.values ?? {};
  const evidence = scene?.result.exact?.logEvidence;
  const elbo = pretty(q?.elbo ?? NaN, 6);
  const parts = [
    `${prettyPoint(gradient.slice(0, start.length), 3)} in the mean,`,
    `${prettyPoint(gradient.slice(start.length, 2 * start.length), 3)} in log sd`,
  ];
  if (isInfinite(scene)) return [["ELBO", "−∞,", "since KL(q ‖ p) = ∞"]];
  const [mean, slope] = [q?.mean ?? [], gradient.slice(0, start.length)].map((list) => prettyPoint(list));
  const rule =
    method === "adam"
      ? [`Adam's step along ${slope ?? ""},`, `at rate ${pretty(rate)};`]
      : [`${pretty(rate)} × ${slope ?? ""};`];
  return [
    direction === "reverse" && evidence !== undefined
      ? [
          "ELBO + KL",
          elbo,
          `+ ${pretty(q?.kl ?? NaN, 6)}`,
          `= ${pretty(Math.abs(evidence) < 1e-9 ? 0 : evidence, 6)},`,
          "the log evidence",
        ]
      : ["ELBO", elbo],
    [draws.length > 0 ? "From the draws" : "By quadrature", "the gradient is", ...parts],
    [`After step ${step}`, `mean ← ${mean ?? ""} +`, ...rule, "and log sd likewise"],
  ];
}
