import { type TemplateResult, html } from "lit";
import { type LikelihoodValues, likelihood, withObservations } from "../experiments/likelihood/experiment.ts";
import type { LikelihoodRun } from "../experiments/likelihood/run.ts";
import type { Pair } from "../experiments/parameters.ts";
import type { RemoteRun } from "../runtime/remote-run.ts";
import { across, extent } from "../ui/axis.ts";
import type { Host } from "../ui/element.ts";
import { pretty } from "../ui/format.ts";
import { columns, controls } from "../ui/layout.ts";
import { type Handle, Panel } from "../ui/panel.ts";
import type { LegendEntry, Plot } from "../ui/plot.ts";
import type { Sheet } from "../ui/files.ts";
import { type TableOf, Widget } from "../ui/widget.ts";
import { type Line, workingTemplate } from "../ui/working.ts";
import { ringMark } from "./parts/paths.ts";

interface LikelihoodScene {
  values: LikelihoodValues;
  result: ReturnType<LikelihoodRun["result"]>;
  domain: Pair;
  ts: number[];
  curves: ReturnType<LikelihoodRun["curves"]>;
}

const SYMBOLS = { bernoulli: "θ", poisson: "λ", normal: "μ" };
const RULES = { bernoulli: "h/θ − t/(1 − θ)", poisson: "Σx/λ − n", normal: "Σ(x − μ)/σ²" };
const DRAGGABLE = 30;

function domainOf({ model, data }: LikelihoodValues): Pair {
  if (model === "bernoulli") return [0, 1];
  const [low, high] = extent([data], { room: 0.35 });
  return [model === "poisson" ? 0 : low, model === "poisson" ? high + 1 : high];
}

/** The observations as stacks of dots along the bottom of the first plot. */
function dotsOf({ model, data }: LikelihoodValues): Pair[] {
  if (model === "bernoulli" || data.length > DRAGGABLE) return [];
  return data.map((x, i) => [
    x,
    0.05 + Math.min(0.1 * data.slice(0, i).filter((other) => other === x).length, 0.9),
  ]);
}

export default class LikelihoodWidget extends Widget<
  TableOf<typeof likelihood>,
  LikelihoodRun,
  LikelihoodScene
> {
  private readonly main = new Panel("chart");
  private readonly logarithm = new Panel("strip");
  private readonly slope = new Panel("strip");

  constructor(host: Host) {
    super(host, likelihood);
    this.main.released = () => this.refresh(true);
  }

  protected override async present(run: RemoteRun<LikelihoodRun>, given: LikelihoodValues): Promise<void> {
    const values = withObservations(given);
    const result = await run.call("result");
    const domain = (this.main.dragging ? this.scene?.domain : undefined) ?? domainOf(values);
    // With much data the peak is narrower than a pixel, so it gets points of its own.
    const [estimate = 0] = result.solution;
    const reach = 5 * (result.standardError ?? 0);
    const peak = across([estimate - reach, estimate + reach], 60);
    const ts = [...across(domain, 240), ...peak.filter((t) => t > domain[0] && t < domain[1])].sort(
      (a, b) => a - b,
    );
    this.show({ values, result, domain, ts, curves: await run.call("curves", ts) });
  }

  protected override template(scene: LikelihoodScene | undefined): TemplateResult {
    const { form } = this;
    const [min, max] = scene?.domain ?? [0, 1];
    const data = form.text("table")
      ? []
      : form.text("model") === "bernoulli"
        ? [form.control("heads"), form.control("tails")]
        : [form.control("data")];
    return html`${columns(
      [
        this.main.template(
          "The likelihood, as a share of its greatest value.",
          scene ? this.handles(scene) : [],
        ),
      ],
      [
        controls(
          form.control("model"),
          ...data,
          form.control("point", { slider: { min, max, step: Number(((max - min) / 200).toPrecision(1)) } }),
        ),
        workingTemplate(working(scene)),
      ],
    )}
    ${columns([this.logarithm.template("The log-likelihood.")], [this.slope.template("The slope of the log-likelihood.")], { even: true })}
    ${this.verdict()}`;
  }

  protected override draw({ values, result, domain, ts, curves }: LikelihoodScene): void {
    const { theme } = this;
    const x = { label: SYMBOLS[values.model], domain };
    const line = { colour: theme.series[0], width: 2.2 };
    const estimate = { label: "estimate", colour: theme.series[1], width: 1.5, dash: [6, 4] };
    const guess = ringMark(theme, "guess");
    const dots: LegendEntry = {
      label: "data",
      colour: theme.series[2],
      shape: "dot",
      size: 5,
      width: 0,
      halo: true,
    };
    const finish = (plot: Plot, ys: number[], atGuess = NaN) => {
      plot.vertical(result.solution[0] ?? NaN, estimate);
      plot.curve(ts, ys, line);
      plot.marks([[values.point, atGuess]], guess);
    };

    const main = this.main.draw(theme, {
      x,
      y: { label: "likelihood / greatest", domain: [-0.03, 1.08] },
      legend: [estimate, guess, ...(dotsOf(values).length > 0 ? [dots] : [])],
    });
    main.marks(dotsOf(values), dots);
    finish(main, curves.share, result.atPoint?.share ?? 0);

    // Both curves plunge at the edges of the domain, so the axes are set by its middle.
    const middle = (ys: number[]) =>
      ys.filter(
        (_, i) => Math.abs((ts[i] ?? 0) - (domain[0] + domain[1]) / 2) < 0.4 * (domain[1] - domain[0]),
      );
    const logarithm = this.logarithm.draw(theme, {
      x,
      y: {
        label: "log-likelihood ℓ",
        domain: extent([middle(curves.logLikelihood), [result.objective ?? NaN]], { room: 0.1 }),
      },
    });
    finish(logarithm, curves.logLikelihood, result.atPoint?.logLikelihood);
    const slope = this.slope.draw(theme, {
      x,
      y: { label: "slope ℓ′", domain: extent([middle(curves.slope), [0]]) },
    });
    slope.horizontal(0, { colour: theme.muted, width: 1 });
    finish(slope, curves.slope, result.atPoint?.slope);
  }

  protected override sheet({ ts, curves }: LikelihoodScene): Sheet {
    return {
      columns: ["parameter", "log_likelihood", "slope"],
      rows: ts.map((t, i) => [t, curves.logLikelihood[i] ?? NaN, curves.slope[i] ?? NaN]),
    };
  }

  private handles({ values, result }: LikelihoodScene): Handle[] {
    const observations = (values.imported ? [] : dotsOf(values)).map((at, i): Handle => ({
      label: `Observation ${i + 1}`,
      at,
      horizontal: true,
      ...(values.model === "poisson" && { unit: 1 }),
      move: ([x]) => this.set({ data: values.data.with(i, x).join(",") }),
    }));
    return [
      ...observations,
      {
        label: "Guess",
        at: [values.point, result.atPoint?.share ?? 0],
        horizontal: true,
        move: ([x]) => this.set({ point: String(x) }),
      },
    ];
  }
}

function working(scene: LikelihoodScene | undefined): Line[] {
  const {
    solution: [estimate = NaN, sd] = [],
    standardError,
    objective = NaN,
    atPoint,
  } = scene?.result ?? {};
  const model = scene?.values.model ?? "bernoulli";
  return [
    ["Slope", `ℓ′ = ${RULES[model]}`],
    [
      "Estimate",
      `${SYMBOLS[model]} = ${pretty(estimate)}${sd === undefined ? "" : `, σ = ${pretty(sd)}`},`,
      `ℓ = ${pretty(objective, 5)}`,
    ],
    ["Standard error", standardError ? pretty(standardError, 3) : "none, at an edge"],
    ["Guess", `ℓ = ${pretty(atPoint?.logLikelihood ?? NaN, 5)},`, `ℓ′ = ${pretty(atPoint?.slope ?? NaN)}`],
  ];
}
