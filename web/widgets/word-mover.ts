import { type TemplateResult, html } from "lit";
import { CREDITS } from "../experiments/data/credits.ts";
import { type WordMoverValues, wordMover } from "../experiments/word-mover/experiment.ts";
import type { WordMoverRun } from "../experiments/word-mover/run.ts";
import type { RemoteRun } from "../runtime/remote-run.ts";
import type { Host } from "../ui/element.ts";
import { pretty } from "../ui/format.ts";
import { columns, controls } from "../ui/layout.ts";
import { Panel } from "../ui/panel.ts";
import type { Sheet } from "../ui/files.ts";
import type { Task } from "../ui/task.ts";
import { type TableOf, Widget } from "../ui/widget.ts";
import { tableTemplate } from "../ui/working.ts";
import { drawPlan } from "./transport/histograms.ts";

interface WordScene {
  values: WordMoverValues;
  result: ReturnType<WordMoverRun["result"]>;
}

const cut = (text: string, most: number) => (text.length > most ? `${text.slice(0, most - 1)}…` : text);
const shownIn = ({ values, result: { comparisons } }: WordScene) =>
  comparisons[Math.min(values.shown, comparisons.length) - 1];

export default class WordMoverWidget extends Widget<TableOf<typeof wordMover>, WordMoverRun, WordScene> {
  private readonly flows = new Panel("map");
  private readonly plan = new Panel("map");

  constructor(host: Host) {
    super(host, wordMover);
  }

  protected override firstTarget(): number {
    return Infinity;
  }

  protected override async present(
    run: RemoteRun<WordMoverRun>,
    values: WordMoverValues,
    task: Task,
  ): Promise<void> {
    await task.advance(run, Infinity, () => Promise.resolve(run.progress.steps / values.steps));
    this.show({ values, result: await run.call("result") });
  }

  protected override template(scene: WordScene | undefined): TemplateResult {
    const { form } = this;
    const rows = scene?.result.comparisons.map((each, k) => [
      html`<button
        type="button"
        class="chip"
        aria-pressed=${each === shownIn(scene) ? "true" : "false"}
        @click=${() => this.set({ shown: String(k + 1) })}
      >
        ${cut(each.text, 28)}
      </button>`,
      pretty(each.distance),
      pretty(each.sinkhorn.cost),
    ]);
    return html`${columns(
        [controls(form.control("text"), form.control("others"))],
        [
          tableTemplate("Distances", ["compared with", "exact", "Sinkhorn"], rows ?? []),
          controls(form.control("epsilon"), form.more(["common", "steps", "tolerance", "vectors"])),
        ],
        { even: true },
      )}
      ${columns([this.flows.template("The exact plan, as flows from word to word.")], [this.plan.template("Sinkhorn's plan, as a heat map.")], { even: true })}
      ${this.verdict()}
      <p class="note">${form.text("vectors").trim() ? "" : CREDITS.glove}</p>`;
  }

  protected override draw(scene: WordScene): void {
    const { theme } = this;
    const { words = [], plan = [], sinkhorn } = shownIn(scene) ?? {};
    const sides = [scene.result.words, words];
    const pen = this.flows.blank(theme);
    const [margin, height] = [Math.min(100, this.flows.width / 3.4), this.flows.height - 24];
    const placeOf = (side: number, k: number): [number, number] => [
      side === 0 ? margin : this.flows.width - margin,
      24 + (height * (k + 0.5)) / (sides[side]?.length ?? 1),
    ];
    pen.text("exact plan: a line's width is its mass", [0, 8], "left", theme.ink);
    plan.forEach((row, i) =>
      row.forEach((mass, j) => {
        if (mass > 0)
          pen.line([placeOf(0, i), placeOf(1, j)], {
            colour: theme.series[2],
            width: Math.max(0.5, 40 * mass),
            opacity: 0.55,
          });
      }),
    );
    sides.forEach((names, side) =>
      names.forEach((name, k) => {
        const [x, y] = placeOf(side, k);
        if (k % Math.ceil((14 * names.length) / height) === 0)
          pen.text(cut(name, 13), [x + (side === 0 ? -10 : 10), y], side === 0 ? "right" : "left", theme.ink);
      }),
    );
    const room = Math.max(3, Math.floor((this.plan.width - 100) / words.length / 7) - 1);
    const names = {
      from: scene.result.words.map((word) => cut(word, 9)),
      to: words.map((word) => cut(word, room)),
    };
    drawPlan(this.plan, theme, sinkhorn?.plan ?? [], "Sinkhorn's plan", theme.series[3], names);
  }

  protected override sheet(scene: WordScene): Sheet {
    const { words = [], plan = [], sinkhorn } = shownIn(scene) ?? {};
    const rows = plan.flatMap((row, i) =>
      row.map((mass, j) => [
        scene.result.words[i] ?? "",
        words[j] ?? "",
        mass,
        sinkhorn?.plan[i]?.[j] ?? NaN,
      ]),
    );
    return { columns: ["from", "to", "exact", "sinkhorn"], rows };
  }
}
