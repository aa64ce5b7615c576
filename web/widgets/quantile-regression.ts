import { type TemplateResult, html } from "lit";
import { CREDITS } from "../experiments/data/credits.ts";
import type { Pair, Window } from "../experiments/parameters.ts";
import {
  type QuantileRegressionValues,
  quantileRegression,
} from "../experiments/quantile-regression/experiment.ts";
import type { QuantileRegressionRun } from "../experiments/quantile-regression/run.ts";
import { coefficientNames } from "../experiments/table/imported.ts";
import type { RemoteRun } from "../runtime/remote-run.ts";
import { extent } from "../ui/axis.ts";
import type { Host } from "../ui/element.ts";
import { pretty, subscript } from "../ui/format.ts";
import { columns, controls } from "../ui/layout.ts";
import { type Handle, Panel } from "../ui/panel.ts";
import type { Sheet } from "../ui/files.ts";
import { type TableOf, Widget } from "../ui/widget.ts";
import { tableTemplate } from "../ui/working.ts";
import { drawCoefficients } from "./parts/coefficients.ts";
import { MOST_DRAGGED, writtenPoints } from "./parts/points.ts";

interface QuantileScene {
  values: QuantileRegressionValues;
  result: ReturnType<QuantileRegressionRun["result"]>;
  rows: ReturnType<QuantileRegressionRun["rows"]>;
  window: Window;
}

export default class QuantileRegressionWidget extends Widget<
  TableOf<typeof quantileRegression>,
  QuantileRegressionRun,
  QuantileScene
> {
  private readonly fit = new Panel("map");
  private readonly loss = new Panel("strip");

  constructor(host: Host) {
    super(host, quantileRegression);
    this.fit.released = () => this.refresh(true);
  }

  protected override async present(
    run: RemoteRun<QuantileRegressionRun>,
    values: QuantileRegressionValues,
  ): Promise<void> {
    const [result, rows] = await Promise.all([run.call("result"), run.call("rows")]);
    const held = this.fit.dragging ? this.scene?.window : undefined;
    this.show({
      values,
      result,
      rows,
      window: held ?? [...extent([rows.xs], { room: 0.1 }), ...extent([rows.ys], { room: 0.2 })],
    });
  }

  protected override template(scene: QuantileScene | undefined): TemplateResult {
    const { form } = this;
    const { points = [], imported } = scene?.values ?? {};
    const data = imported ? "table" : (scene?.values.data ?? "points");
    const handles = (data === "points" && points.length <= MOST_DRAGGED ? points : []).map(
      (at, i): Handle => ({
        label: `Point ${i + 1}`,
        at: at as Pair,
        move: (to) => this.set({ points: writtenPoints(points.with(i, to)) }),
      }),
    );
    const { solution = [NaN, NaN], leastSquares = [], truth = [] } = scene?.result ?? {};
    const lists = [solution, leastSquares, ...(truth.length > 0 ? [truth] : [])];
    const names =
      truth.length > 0
        ? truth.map((_, j) => `β${subscript(j + 1)}`)
        : (coefficientNames(imported) ?? ["intercept", "slope"]);
    const table = tableTemplate(
      "Coefficients",
      ["", "quantile", "least squares", "truth"].slice(0, lists.length + 1),
      names.map((name, j) => [name, ...lists.map((list) => pretty(list[j] ?? NaN))]),
    );
    return html`${columns(
      [
        this.fit.template(
          "The quantile fit beside least squares. The table has their coefficients.",
          handles,
        ),
        data === "engel" ? html`<p class="note">${CREDITS.engel}</p>` : "",
      ],
      [
        controls(form.control("tau"), data === "simulated" ? form.control("outlier") : ""),
        this.loss.template("The check loss, with each row at its residual."),
        table,
        imported ? "" : controls(form.more(["data", "points", "seed"])),
      ],
    )}
    ${this.verdict()}`;
  }

  protected override draw({ values, result, rows, window }: QuantileScene): void {
    const { theme } = this;
    const quantile = { label: `quantile ${pretty(values.tau)}`, colour: theme.series[0] };
    const squares = { label: "least squares", colour: theme.series[1], dash: [7, 4] };
    const size = rows.xs.length > MOST_DRAGGED ? 2.2 : 4;
    const { features = [], target = "" } = values.imported?.summary ?? {};
    if (values.data === "simulated" && !values.imported) {
      drawCoefficients(this.fit, theme, result.truth, [
        { style: { ...quantile, shape: "dot", size: 5, width: 0 }, values: result.solution },
        { style: { ...squares, shape: "triangle", width: 0 }, values: result.leastSquares },
      ]);
    } else {
      const through = {
        label: "on the line",
        colour: theme.series[0],
        shape: "ring",
        size: 5,
        width: 0,
      } as const;
      const isLine = features.length < 2;
      const [x, y] = values.imported
        ? [isLine ? (features[0] ?? "") : "fitted quantile", target]
        : values.data === "engel"
          ? ["income, francs", "spending on food, francs"]
          : ["x", "y"];
      const plot = this.fit.draw(theme, {
        x: { label: x, domain: [window[0], window[1]] },
        y: { label: y, domain: [window[2], window[3]] },
        legend: isLine ? [quantile, squares, through] : [quantile, through],
      });
      const line = ([intercept = 0, slope = 0]: number[]) =>
        window.slice(0, 2).map((at) => [at, intercept + slope * at]);
      const points = rows.xs.map((at, i) => [at, rows.ys[i] ?? NaN]);
      plot.marks(points, { colour: theme.ink, size, opacity: 0.7 });
      if (isLine) plot.path(line(result.leastSquares), squares);
      plot.path(line(isLine ? result.solution : [0, 1]), quantile);
      plot.marks(
        points.filter((_, i) => rows.residuals[i] === 0),
        through,
      );
    }
    const plot = this.loss.draw(theme, {
      x: { label: "residual", domain: [rows.curve.residuals[0] ?? -1, rows.curve.residuals[2] ?? 1] },
      y: { label: "check loss", domain: extent([rows.curve.losses]) },
    });
    plot.curve(rows.curve.residuals, rows.curve.losses, quantile);
    plot.marks(
      rows.residuals.map((residual, i) => [residual, rows.losses[i] ?? NaN]),
      { colour: theme.ink, size: size - 1, opacity: 0.7 },
    );
  }

  protected override sheet({ values, result }: QuantileScene): Sheet {
    return {
      columns: ["coefficient", "quantile", "least_squares"],
      rows: result.solution.map((value, j) => [
        coefficientNames(values.imported)?.[j] ?? j,
        value,
        result.leastSquares[j] ?? NaN,
      ]),
    };
  }
}
