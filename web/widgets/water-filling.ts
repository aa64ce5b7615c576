import { type TemplateResult, html } from "lit";
import type { Pair } from "../experiments/parameters.ts";
import { type WaterFillingValues, waterFilling } from "../experiments/water-filling/experiment.ts";
import type { WaterFillingRun } from "../experiments/water-filling/run.ts";
import type { RemoteRun } from "../runtime/remote-run.ts";
import type { Host } from "../ui/element.ts";
import { pretty, typed } from "../ui/format.ts";
import { columns, controls } from "../ui/layout.ts";
import { type Handle, Panel } from "../ui/panel.ts";
import type { Sheet } from "../ui/files.ts";
import { type TableOf, Widget } from "../ui/widget.ts";
import { tableTemplate, workingTemplate } from "../ui/working.ts";

interface WaterScene {
  values: WaterFillingValues;
  result: ReturnType<WaterFillingRun["result"]>;
  top: number;
}

const MOST_DRAGGED = 16;

const rowsOf = ({ values, result }: WaterScene) =>
  values.noise.map((noise, i) => [
    i + 1,
    noise,
    result.solution[i] ?? NaN,
    result.floorMultipliers[i] ?? NaN,
  ]);

export default class WaterFillingWidget extends Widget<
  TableOf<typeof waterFilling>,
  WaterFillingRun,
  WaterScene
> {
  private readonly basin = new Panel("chart");

  constructor(host: Host) {
    super(host, waterFilling);
    this.basin.released = () => this.refresh(true);
  }

  protected override async present(
    run: RemoteRun<WaterFillingRun>,
    values: WaterFillingValues,
  ): Promise<void> {
    const result = await run.call("result");
    const held = this.basin.dragging ? this.scene?.top : undefined;
    this.show({ values, result, top: held ?? 1.25 * Math.max(result.level, ...values.noise) });
  }

  protected override template(scene: WaterScene | undefined): TemplateResult {
    const { form } = this;
    const { level = NaN, budgetMultiplier = NaN } = scene?.result ?? {};
    const rows = scene ? rowsOf(scene).map((row) => row.map((value) => pretty(value))) : [];
    return html`${columns(
      [
        this.basin.template(
          "Each channel's noise floor, with the power above it. The table has the numbers.",
          scene ? this.handles(scene) : [],
        ),
      ],
      [
        controls(form.control("budget"), form.control("noise")),
        tableTemplate("Channels", ["Channel", "noise", "power", "multiplier of p ≥ 0"], rows),
      ],
    )}
    ${this.verdict()}
    ${workingTemplate([
      ["Powers", "p = max(0, 1/μ − σ²),", `with the level 1/μ = ${pretty(level)}`],
      ["Budget", `its multiplier is μ = ${pretty(budgetMultiplier)},`, "the gain from a little more power"],
    ])}`;
  }

  protected override draw(scene: WaterScene): void {
    const { theme } = this;
    const { values, result, top } = scene;
    const floor = {
      label: "noise σ²",
      colour: theme.muted,
      shape: "square",
      width: 0,
      opacity: 0.45,
    } as const;
    const water = {
      label: "power p",
      colour: theme.series[1],
      shape: "square",
      width: 0,
      opacity: 0.6,
    } as const;
    const level = { label: "level 1/μ", colour: theme.series[1], width: 1.5, dash: [6, 4] };
    const plot = this.basin.draw(theme, {
      x: { label: "channel", domain: [0.5, 1.1 * values.noise.length + 0.5], whole: true },
      y: { label: "noise and power", domain: [0, top] },
      legend: [floor, water, level],
    });
    values.noise.forEach((noise, i) => {
      plot.box([i + 0.52, i + 1.48, 0, noise], floor);
      plot.box([i + 0.52, i + 1.48, noise, noise + (result.solution[i] ?? 0)], water);
    });
    plot.horizontal(result.level, level);
    plot.marks(
      this.handles(scene).map(({ at }) => at),
      { colour: theme.ink, shape: "ring", size: 5 },
    );
  }

  protected override sheet(scene: WaterScene): Sheet {
    return { columns: ["channel", "noise", "power", "floor_multiplier"], rows: rowsOf(scene) };
  }

  private handles({ values: { noise }, result, top }: WaterScene): Handle[] {
    const floors = (noise.length <= MOST_DRAGGED ? noise : []).map((value, i): Handle => ({
      label: `Noise ${i + 1}`,
      at: [i + 1, value],
      move: ([, to]) => this.set({ noise: noise.with(i, to || Number(typed(top / 200))).join(",") }),
    }));
    const fill = async ([, to]: Pair) =>
      this.set({ budget: typed((await this.run?.call("budgetFor", to)) ?? 0) });
    return [
      ...floors,
      { label: "Level", at: [1.05 * noise.length + 0.5, result.level], move: (to) => void fill(to) },
    ];
  }
}
