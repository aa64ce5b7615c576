import { type TemplateResult, html } from "lit";
import { type DualityValues, duality } from "../experiments/duality/experiment.ts";
import type { DualityRun } from "../experiments/duality/run.ts";
import type { Pair } from "../experiments/parameters.ts";
import type { RemoteRun } from "../runtime/remote-run.ts";
import { textButton } from "../ui/buttons.ts";
import type { Host } from "../ui/element.ts";
import { pretty } from "../ui/format.ts";
import { columns, controls } from "../ui/layout.ts";
import type { Sheet } from "../ui/files.ts";
import { type TableOf, Widget } from "../ui/widget.ts";
import { tableTemplate } from "../ui/working.ts";
import { ringMark } from "./parts/paths.ts";
import { RegionView, levelStyle, optimumStyle } from "./parts/region.ts";

interface DualityScene {
  values: DualityValues;
  result: ReturnType<DualityRun["result"]>;
  pictures: ReturnType<DualityRun["picture"]>[];
}

const SIDES = [
  { side: 0, program: "primal", point: "point", view: "view", label: "Plan" },
  { side: 1, program: "dual", point: "prices", view: "dual-view", label: "Prices" },
] as const;
const SNAP_PIXELS = 9;

export default class DualityWidget extends Widget<TableOf<typeof duality>, DualityRun, DualityScene> {
  private readonly sides = SIDES.map((side) => ({
    ...side,
    region: new RegionView(
      (view) => this.set({ [side.view]: view }),
      () => this.refresh(true),
      (to) => this.move(side.side, to),
    ),
  }));

  constructor(host: Host) {
    super(host, duality);
  }

  protected override async present(run: RemoteRun<DualityRun>, values: DualityValues): Promise<void> {
    const result = await run.call("result");
    const pictures = await Promise.all(
      this.sides.map(({ side, program, view }) =>
        run.call("picture", side, values[view], result[program].here.objective, result[program].objective),
      ),
    );
    this.show({ values, result, pictures });
  }

  protected override template(scene: DualityScene | undefined): TemplateResult {
    const { form } = this;
    const toOptima = { point: "optimum", prices: "optimum" };
    const [primal = [], dual = []] = this.sides.map(({ side, program, point, label, region }) => {
      const standing = scene?.result[program];
      const handles = standing
        ? [{ label, at: standing.point as Pair, move: (to: Pair) => this.move(side, to) }]
        : [];
      const isDrawn = !scene || scene.pictures.at(side)?.region;
      return [
        isDrawn ? region.template(`The ${program}'s feasible region, with its point.`, handles) : "",
        controls(form.control(point)),
      ];
    });
    const written = html`<div class="control lines">
      <span>Its dual</span>
      <pre tabindex="0" role="group" aria-label="The dual">
${scene?.result.dual.model.replaceAll("<=", "≤").replaceAll(">=", "≥")}</pre>
    </div>`;
    return html`${columns([controls(form.control("model", { set: (model) => this.set({ model, ...toOptima }) }))], [controls(written)], { even: true })}
    ${columns(primal, dual, { even: true })} ${this.verdict()} ${scene ? pairsTable(scene) : ""}
    ${controls(
      textButton("Go to the optima", () => this.set(toOptima)),
      form.more(["view", "dual-view"]),
    )}`;
  }

  protected override draw({ result, pictures }: DualityScene): void {
    const { theme } = this;
    for (const { side, program, label, region: view } of this.sides) {
      const { excerpt, region } = pictures[side] ?? {};
      if (!excerpt || !region) continue;
      const { point, here } = result[program];
      const mark = ringMark(theme, `${label.toLowerCase()}: ${pretty(here.objective, 5)}`);
      const keepClear = [point, ...region.optima];
      const plot = view.draw(theme, excerpt, region, [mark, optimumStyle(theme)], { keepClear });
      plot.path(region.level, levelStyle(theme));
      view.drawOptima(plot, region.optima);
      view.drawNames(plot);
      plot.marks([point], mark);
    }
  }

  protected override sheet(scene: DualityScene): Sheet {
    return { columns: ["row", "slack", "variable", "value", "product"], rows: pairsOf(scene) };
  }

  /** A point near a corner goes to it, which a hand could not do exactly. */
  private move(side: 0 | 1, to: Pair): void {
    const plot = this.sides[side]?.region.plane.panel.plot;
    const [x = 0, y = 0] = plot?.pixel(to) ?? [];
    const corner = this.scene?.pictures.at(side)?.region?.corners.find((at) => {
      const [atX = NaN, atY = NaN] = plot?.pixel(at) ?? [];
      return Math.hypot(atX - x, atY - y) < SNAP_PIXELS && this.sides[side]?.region.plane.panel.dragging;
    });
    this.set({ [SIDES[side].point]: (corner ?? to).map((value) => Number(value.toPrecision(11))).join(",") });
  }
}

/** Each row of either program, with the other's variable that prices it. */
function pairsOf({ result: { primal, dual } }: DualityScene): (string | number)[][] {
  return [primal, dual].flatMap(({ constraints, here }, side) => {
    const other = side === 0 ? dual : primal;
    return constraints.map((name, i) => [
      side === 0 ? name : `dual row of ${name}`,
      here.slacks[i] ?? NaN,
      other.variables[i] ?? "",
      other.point[i] ?? NaN,
      here.products[i] ?? NaN,
    ]);
  });
}

function pairsTable(scene: DualityScene): TemplateResult {
  const { primal, dual, gap } = scene.result;
  const size = Math.abs(primal.here.objective) + Math.abs(dual.here.objective);
  const shown = (cell: string | number | undefined) =>
    typeof cell === "number" ? pretty(Math.abs(cell) < 1e-10 * size ? 0 : cell) : cell;
  const rows = pairsOf(scene).map(([name, slack, variable, value, product]) => [
    name,
    shown(slack),
    `${variable ?? ""} = ${shown(value) ?? ""}`,
    shown(product),
  ]);
  const total = primal.here.isFeasible && dual.here.isFeasible ? pretty(gap) : "–";
  return tableTemplate(
    "Complementary slackness",
    ["Row", "slack", "partner", "product"],
    [...rows, ["their sum, the gap", "", "", total]],
  );
}
