import { type TemplateResult, html } from "lit";
import type { Sides } from "#wasm/calculus";
import { type ConvexFunctionValues, convexFunction } from "../experiments/convex-function/experiment.ts";
import type { ConvexFunctionRun } from "../experiments/convex-function/run.ts";
import type { Pair } from "../experiments/parameters.ts";
import type { RemoteRun } from "../runtime/remote-run.ts";
import { extent } from "../ui/axis.ts";
import { textButton } from "../ui/buttons.ts";
import type { Host } from "../ui/element.ts";
import { pretty, typed } from "../ui/format.ts";
import { columns, controls } from "../ui/layout.ts";
import { type Handle, Panel } from "../ui/panel.ts";
import type { LegendEntry } from "../ui/plot.ts";
import type { Sheet } from "../ui/files.ts";
import { type TableOf, Widget } from "../ui/widget.ts";
import { type Line, workingTemplate } from "../ui/working.ts";
import { derivativeSheet, graphOf, heightsOf, unjoined } from "./parts/graph.ts";
import { ringMark, runStyle } from "./parts/paths.ts";

interface ChordScene {
  values: ConvexFunctionValues;
  result: ReturnType<ConvexFunctionRun["result"]>;
  mathML: string;
  xs: number[];
  curves: ReturnType<ConvexFunctionRun["curves"]>;
}

/** The chord's two ends, kept within the picture. */
function endsOf({ values, curves }: ChordScene): Pair[] {
  const [low, high] = heightsOf(curves.value);
  const within = (y = NaN) => (Number.isNaN(y) ? low : Math.min(Math.max(y, low), high));
  return values.chord.map((x, i) => [x, within(curves.onChord.ends[i])]);
}

export default class ConvexFunctionWidget extends Widget<
  TableOf<typeof convexFunction>,
  ConvexFunctionRun,
  ChordScene
> {
  private readonly graph = new Panel("chart");
  private readonly curvature = new Panel("strip");

  constructor(host: Host) {
    super(host, convexFunction);
  }

  protected override async present(
    run: RemoteRun<ConvexFunctionRun>,
    values: ConvexFunctionValues,
  ): Promise<void> {
    this.show({ values, ...(await graphOf(run, values.interval)) });
  }

  protected override template(scene: ChordScene | undefined): TemplateResult {
    const { form } = this;
    const handles = (scene ? endsOf(scene) : []).map((at, i): Handle => ({
      label: `End ${i + 1} of the chord`,
      at,
      horizontal: true,
      move: ([x]) => this.set({ chord: scene?.values.chord.with(i, x).join(",") ?? "" }),
    }));
    const found = scene?.result.chordFails ? undefined : scene?.result.counterexample;
    const reveal = found
      ? textButton("Show the counterexample", () =>
          this.set({ chord: `${typed(found.from, 10)},${typed(found.to, 10)}` }),
        )
      : "";
    return html`${form.formula(scene?.mathML)}
    ${columns(
      [this.graph.template("The function, with a chord and a tangent.", handles)],
      [
        controls(form.control("chord"), form.control("interval")),
        this.curvature.template("The second derivative."),
        html`<div class="chips">${reveal}</div>`,
      ],
    )}
    ${this.verdict()} ${workingTemplate(working(scene))}`;
  }

  protected override draw(scene: ChordScene): void {
    const { theme } = this;
    const { values, xs, curves, result } = scene;
    const x = { label: "x", domain: values.interval };
    const heights = heightsOf(curves.value);
    const [graph, chord, tangent] = [
      { label: "f", colour: theme.ink, width: 2.2 },
      runStyle(theme, 3, "chord"),
      runStyle(theme, 0, "tangent"),
    ];
    const above: LegendEntry = {
      label: "above the chord",
      colour: theme.series[5],
      shape: "triangle",
      size: 5,
      width: 0,
      halo: true,
    };
    const plot = this.graph.draw(theme, {
      x,
      y: { label: "f", domain: heights },
      legend: [graph, chord, tangent, ...(result.chordFails ? [above] : [])],
    });
    const [first = NaN, second = NaN] = curves.onChord.ends;
    plot.curve(xs, curves.tangent, tangent);
    plot.curve(xs, unjoined(curves.value, heights), graph);
    plot.curve(values.chord, [first, second], chord);
    if (result.chordFails && result.counterexample) {
      const { x: at, from, to, excess = NaN } = result.counterexample;
      plot.marks([[at, first + ((second - first) * (at - from)) / (to - from) + excess]], above);
    }
    plot.marks(endsOf(scene), ringMark(theme));

    const range = extent([heightsOf(curves.curvature), [0]]);
    const bend = this.curvature.draw(theme, { x, y: { label: "curvature f″", domain: range } });
    bend.horizontal(0, { colour: theme.muted, width: 1 });
    bend.curve(xs, unjoined(curves.curvature, range), runStyle(theme, 1, "f″"));
  }

  protected override sheet({ xs, curves }: ChordScene): Sheet {
    return derivativeSheet(xs, curves);
  }
}

function working(scene: ChordScene | undefined): Line[] {
  const line = (name: string, left: string, right: string, sides?: Sides): Line => [
    name,
    `${left} = ${pretty(sides?.left ?? NaN)}`,
    `${["<", "=", ">"][1 + (sides?.sign ?? NaN)] ?? "against"} ${right} = ${pretty(sides?.right ?? NaN)}`,
  ];
  return [
    line("Chord", "f((a + b)/2)", "(f(a) + f(b))/2", scene?.curves.onChord.middle),
    line("Tangent", "f(b)", "f(a) + f′(a)(b − a)", scene?.curves.onChord.tangent),
  ];
}
