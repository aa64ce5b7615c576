import { type TemplateResult, html } from "lit";
import { type BestSubsetValues, bestSubset } from "../experiments/best-subset/experiment.ts";
import type { BestSubsetRun } from "../experiments/best-subset/run.ts";
import { coefficientNames } from "../experiments/table/imported.ts";
import type { RemoteRun } from "../runtime/remote-run.ts";
import type { Host } from "../ui/element.ts";
import { pretty } from "../ui/format.ts";
import { columns, controls } from "../ui/layout.ts";
import { Panel } from "../ui/panel.ts";
import type { Sheet } from "../ui/files.ts";
import type { Task } from "../ui/task.ts";
import { type TableOf, Widget } from "../ui/widget.ts";
import { type Line, listed, workingTemplate } from "../ui/working.ts";
import { drawCoefficients, fitsTable } from "./parts/coefficients.ts";

interface SubsetScene {
  values: BestSubsetValues;
  result: ReturnType<BestSubsetRun["result"]>;
}

export default class BestSubsetWidget extends Widget<TableOf<typeof bestSubset>, BestSubsetRun, SubsetScene> {
  private readonly chart = new Panel("chart");

  constructor(host: Host) {
    super(host, bestSubset);
  }

  protected override firstTarget(): number {
    return Infinity;
  }

  protected override async present(
    run: RemoteRun<BestSubsetRun>,
    values: BestSubsetValues,
    task: Task,
  ): Promise<void> {
    await task.advance(run, Infinity, async () => {
      this.show({ values, result: await run.call("result") }, true);
      return 0;
    });
    this.show({ values, result: await run.call("result") });
  }

  protected override template(scene: SubsetScene | undefined): TemplateResult {
    const { form } = this;
    const line = (name: string, fit: { support: number[]; objective: number } | undefined): Line => [
      name,
      `${form.text("loss")} loss ${pretty(fit?.objective ?? NaN)},`,
      "with features",
      ...listed(
        fit?.support.map((j) => scene?.values.imported?.summary.features[j] ?? String(j + 1)) ?? [],
        40,
      ),
    ];
    return html`${columns(
      [this.chart.template("The coefficients of the best subset and of the lasso, over the true ones.")],
      [
        controls(
          form.control("size"),
          form.control("loss"),
          form.text("loss") === "absolute" ? form.control("big-m") : "",
          form.text("table")
            ? form.more(["nodes", "seconds"])
            : [
                form.control("correlation"),
                form.control("noise"),
                form.more(["points", "features", "seed", "nodes", "seconds"]),
              ],
        ),
      ],
    )}
    ${this.verdict()}
    ${workingTemplate([line("Best subset", scene?.result), line("Lasso", scene?.result.lasso)])}
    ${fitsTable(scene?.values.imported, { "best subset": scene?.result.solution, lasso: scene?.result.lasso.solution }, "The plot is for standardised features.")}`;
  }

  protected override draw({ values, result }: SubsetScene): void {
    const { theme } = this;
    const plot = drawCoefficients(this.chart, theme, result.truth, [
      {
        style: { label: "best subset", colour: theme.series[0], shape: "dot", width: 0 },
        values: result.scaled,
      },
      {
        style: { label: "lasso", colour: theme.series[1], shape: "triangle", size: 3.5, width: 0 },
        values: result.lasso.scaled,
      },
    ]);
    if (values.loss !== "absolute") return;
    for (const sign of [1, -1]) {
      plot.horizontal(sign * result.bigM, { colour: theme.ink, width: 1, dash: [5, 4] });
      plot.pen.text(
        sign > 0 ? "M" : "−M",
        plot.pixel([result.scaled.length, sign * result.bigM]),
        "right",
        theme.ink,
        true,
      );
    }
  }

  protected override sheet({ values, result }: SubsetScene): Sheet {
    return {
      columns: ["feature", "truth", "best_subset", "lasso"],
      rows: result.solution.map((value, j) => [
        coefficientNames(values.imported)?.[j] ?? j + 1,
        result.truth[j] ?? "",
        value,
        result.lasso.solution[j] ?? NaN,
      ]),
    };
  }
}
