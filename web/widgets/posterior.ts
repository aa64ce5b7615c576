import { type TemplateResult, html } from "lit";
import type { Pair } from "../experiments/parameters.ts";
import {
  COEFFICIENTS,
  type PosteriorValues,
  RATES,
  posterior,
  rowsOf,
} from "../experiments/posterior/experiment.ts";
import type { PosteriorResult, PosteriorRun } from "../experiments/posterior/run.ts";
import { workOf } from "../experiments/sampler/swarm-parameters.ts";
import type { RemoteRun } from "../runtime/remote-run.ts";
import { extent } from "../ui/axis.ts";
import type { Host } from "../ui/element.ts";
import { pretty } from "../ui/format.ts";
import { columns, controls, multiples } from "../ui/layout.ts";
import { Panel } from "../ui/panel.ts";
import type { LegendEntry } from "../ui/plot.ts";
import type { Sheet } from "../ui/files.ts";
import type { TableOf } from "../ui/widget.ts";
import { tableTemplate } from "../ui/working.ts";
import { ellipseOf } from "./parts/ellipse.ts";
import { DISTANCE, drawDistance, messagesOf, nameOf, runColour, swarmControls } from "./parts/swarm.ts";
import { TrainingWidget } from "./parts/training-widget.ts";

interface PosteriorScene {
  values: PosteriorValues;
  result: PosteriorResult;
}

const PAIRS: Pair[] = [
  [0, 1],
  [0, 2],
  [1, 2],
];
const SHAPES = ["dot", "square", "triangle"] as const;
const MOST_DRAWN = 1500;

const namesOf = (values: PosteriorValues | undefined) =>
  values?.imported
    ? ["intercept", ...values.imported.summary.features.map((name) => `${name}, standardised`)]
    : COEFFICIENTS;
const truthOf = ({ truth, imported }: PosteriorValues) => (imported ? [] : truth);

export default class PosteriorWidget extends TrainingWidget<
  TableOf<typeof posterior>,
  PosteriorRun,
  PosteriorScene
> {
  private readonly panels = PAIRS.map(() => new Panel("map"));
  private readonly distance = new Panel("strip");

  constructor(host: Host) {
    super(host, posterior);
  }

  protected override stepLimit({ values }: PosteriorScene): number {
    return values.steps;
  }

  protected override pace({ values, result }: PosteriorScene): number {
    return Math.min(
      1 + result.steps / 60,
      values.steps / 300,
      (result.backend === "webgpu" ? 2e7 : 1.2e6) / workOf(values, rowsOf(values)),
    );
  }

  protected override isLight(values: PosteriorValues): boolean {
    return workOf(values, rowsOf(values)) * values.steps <= 1e8;
  }

  protected override async compose(
    run: RemoteRun<PosteriorRun>,
    values: PosteriorValues,
  ): Promise<PosteriorScene> {
    return { values, result: await run.call("result") };
  }

  protected override template(scene: PosteriorScene | undefined): TemplateResult {
    const { form } = this;
    const settings = controls(
      ...swarmControls(form, posterior.parameters, RATES, (changes) => this.set(changes)),
      form.text("table") ? "" : form.control("rows"),
      form.control("prior"),
      form.more(["particles", "steps", "truth", "seed", "backend"]),
    );
    const plots = this.panels.map((panel, k) =>
      panel.template(
        `The particles' ${PAIRS[k]?.map((at) => namesOf(scene?.values)[at]).join(" and ") ?? ""}.`,
      ),
    );
    return html`${multiples(plots)} ${this.transport(scene)}
    ${columns([this.distance.template(DISTANCE)], [settings], { even: true })} ${table(scene)}
    ${this.verdict(messagesOf(scene?.result.runs))}`;
  }

  protected override draw({ values, result }: PosteriorScene): void {
    const { theme } = this;
    const { runs, exact } = result;
    const { sds } = result.exact;
    // The view holds most of each cloud, and closes in on the posterior as they do.
    const domainOf = (k: number) =>
      extent([
        [truthOf(values)[k] ?? NaN],
        ...[
          { mean: exact.mean[k] ?? NaN, sd: 1.3 * (sds[k] ?? NaN) },
          ...runs.flatMap(({ moments }) => moments[k] ?? []),
        ].map(({ mean, sd }) => [mean - 3 * sd, mean + 3 * sd]),
      ]);
    const clouds = runs.map((_, k): LegendEntry => ({
      label: nameOf(runs, k),
      colour: runColour(theme, k),
      shape: SHAPES[k % 3] ?? "dot",
      size: 1.6,
      width: 0,
      opacity: 0.65,
    }));
    const outline: LegendEntry = { label: "exact, 2 sd", colour: theme.ink, width: 1.2 };
    const truth: LegendEntry = {
      label: "truth",
      colour: theme.ink,
      shape: "cross",
      size: 5,
      width: 0,
      halo: true,
    };
    PAIRS.forEach((pair, at) => {
      const [i, j] = pair;
      const pick = (row: number[]) => pair.map((k) => row[k] ?? NaN);
      const [x, y] = pair.map((k) => ({ label: namesOf(values)[k] ?? "", domain: domainOf(k) }));
      const plot =
        x &&
        y &&
        this.panels[at]?.draw(theme, {
          x,
          y,
          map: true,
          legend: [clouds, [outline], values.imported ? [] : [truth]][at] ?? [],
        });
      clouds.forEach((style, k) =>
        plot?.marks(runs[k]?.solution.slice(0, MOST_DRAWN).map(pick) ?? [], style),
      );
      plot?.path(
        ellipseOf(
          pick(exact.mean),
          pick(sds),
          (exact.covariance[i]?.[j] ?? NaN) / (sds[i] ?? NaN) / (sds[j] ?? NaN),
        ),
        outline,
      );
      if (!values.imported) plot?.marks([pick(values.truth)], truth);
    });
    drawDistance(this.distance, theme, runs, values.steps);
  }

  protected override sheet({ values, result }: PosteriorScene): Sheet {
    return {
      columns: ["run", ...namesOf(values)],
      rows: result.runs.flatMap(({ solution }, k) => solution.map((row) => [k + 1, ...row])),
    };
  }
}

function table(scene: PosteriorScene | undefined): TemplateResult {
  const { runs = [], exact } = scene?.result ?? {};
  const cell = (mean?: number, sd?: number) =>
    mean === undefined || sd === undefined ? "–" : `${pretty(mean, 3)} ±\u00A0${pretty(sd, 2)}`;
  const rows = namesOf(scene?.values).map((name, k) => [
    `${name}, β${"₀₁₂".charAt(k)}`,
    scene?.values.imported ? "–" : pretty(scene?.values.truth[k] ?? NaN),
    cell(exact?.mean[k], exact?.sds[k]),
    ...runs.map(({ moments }) => cell(moments[k]?.mean, moments[k]?.sd)),
  ]);
  return tableTemplate(
    "Means and standard deviations",
    ["", "truth", "by quadrature", ...runs.map((_, k) => nameOf(runs, k))],
    rows,
  );
}
