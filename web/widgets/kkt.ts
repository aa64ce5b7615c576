import { type TemplateResult, html } from "lit";
import type { Boundaries, KktCheck } from "#wasm/convex";
import { type KktValues, kkt } from "../experiments/kkt/experiment.ts";
import type { KktRun } from "../experiments/kkt/run.ts";
import type { Pair, Window } from "../experiments/parameters.ts";
import { textButton } from "../ui/buttons.ts";
import type { Host } from "../ui/element.ts";
import { pretty, prettyPoint } from "../ui/format.ts";
import { columns, controls } from "../ui/layout.ts";
import { Plane, squareAround } from "../ui/plane.ts";
import type { Sheet } from "../ui/files.ts";
import { Memo } from "../ui/memo.ts";
import { type Moment, TracedWidget } from "../ui/traced-widget.ts";
import type { TableOf } from "../ui/widget.ts";
import { type Line, tableTemplate, workingTemplate } from "../ui/working.ts";
import { endMark, ringMark } from "./parts/paths.ts";
import { type FeasiblePicture, drawFeasibleSet, veilOf } from "./parts/feasible-set.ts";

type KktResult = ReturnType<KktRun["result"]>;

interface KktScene {
  values: KktValues;
  result: KktResult;
  step: number;
  mathML: string;
  check: KktCheck;
  /** Only in two variables. */
  picture: FeasiblePicture | undefined;
}

/** A dragged point within this share of the view snaps to a boundary, or to the solution. */
const SNAP = 0.02;

function homeOf({ start }: KktValues, { solution, status }: KktResult): Window {
  const centre = ["unbounded", "diverged", "no-optimum"].includes(status) ? start : solution;
  const reach = 0.25 * Math.hypot(...centre);
  return squareAround(
    [[0, 0], start, ...[-1, 1].map((side) => centre.map((value) => value + side * Math.max(reach, 1)))],
    0.35,
  );
}

export default class KktWidget extends TracedWidget<TableOf<typeof kkt>, KktResult, KktRun, KktScene> {
  private readonly plane = new Plane({
    look: (view) => this.set({ view }),
    fit: () => "auto",
    tap: (to) => void this.move(to),
  });
  private readonly boundaries = new Memo<Boundaries>();

  constructor(host: Host) {
    super(host, kkt);
  }

  protected override stepLimit({ steps }: KktValues): number {
    return steps;
  }

  protected override async compose(
    { whole, result, now }: Moment<KktRun, KktResult>,
    values: KktValues,
  ): Promise<KktScene> {
    const { theme } = this;
    const step = now.progress.steps;
    const window = values.view ?? homeOf(values, result);
    const pictureOf = async () => {
      const [terrain, boundaries] = await Promise.all([
        this.plane.terrain(whole, values.formula, window, theme.terrain, theme),
        this.boundaries.get([values.constraints, window, theme.name], () =>
          whole.call("boundaries", window, veilOf(theme)),
        ),
      ]);
      return { terrain, boundaries };
    };
    const point = (step === result.steps ? values.point : undefined) ?? result.path[step] ?? result.solution;
    const [mathML, check, picture] = await Promise.all([
      whole.call("mathML"),
      whole.call("check", point, 0),
      values.start.length === 2 ? pictureOf() : undefined,
    ]);
    return { values, result: { ...result, atPoint: check }, step, mathML, check, picture };
  }

  protected override template(scene: KktScene | undefined): TemplateResult {
    const { form } = this;
    const handles = scene
      ? [{ label: "Point", at: scene.check.point as Pair, move: (to: Pair) => void this.move(to) }]
      : [];
    const picture =
      !scene || scene.picture
        ? this.plane.template(
            "The objective's contours over the feasible set, with the forces at the point.",
            handles,
          )
        : "";
    const isElsewhere = scene && (scene.values.point !== undefined || scene.step < scene.result.steps);
    const rows = scene?.result.constraints.map((text, i) => [
      text,
      ...[scene.check.values, scene.check.multipliers].map((list) =>
        list[i] === undefined ? "–" : pretty(list[i]),
      ),
    ]);
    return html`${form.formula(scene?.mathML)}
    ${columns(
      [picture, this.transport()],
      [
        controls(
          form.control("constraints"),
          form.control("maximise"),
          form.control("point"),
          form.shows("point") ? textButton("Back to the solution", () => this.set({ point: "optimum" })) : "",
        ),
        tableTemplate("Constraints at the point", ["At the point", "g", "multiplier"], rows ?? []),
        controls(form.more(["start", "steps", "view"])),
      ],
    )}
    ${workingTemplate(scene ? conditions(scene) : [])}
    ${this.verdict(html`${isElsewhere ? html`<b>The solver, at ◆.</b> ` : ""}${scene?.result.message}`)}`;
  }

  protected override draw({ picture, check, result, step, values }: KktScene): void {
    if (!picture) return;
    const { theme } = this;
    const pull = { label: values.maximise ? "∇f" : "−∇f", colour: theme.series[0], width: 4.2, halo: true };
    const push = { label: "multiplier × ∇g", colour: theme.series[3], width: 1.8, halo: true };
    const rest = { label: "left over", colour: theme.ink, width: 1.4, dash: [3, 3] };
    const solution = endMark(theme.ink, "solver");
    const plot = this.plane.draw(theme, picture.terrain, "f", [pull, push, rest, solution]);
    drawFeasibleSet(plot, theme, picture.boundaries, check.binding);
    if (step < result.steps)
      plot.path(result.path.slice(0, step + 1), { colour: theme.ink, width: 1.2, dash: [2, 3] });
    plot.marks([result.solution], solution);

    // The pushes are laid end to end. They reach the tip of the pull just when the point is stationary.
    const { window } = picture.terrain;
    const longest = Math.max(...[check.pull, ...check.pushes].map((force) => Math.hypot(...force)));
    const along = (from: number[], force: number[]) =>
      from.map((value, axis) => value + ((force[axis] ?? 0) * (window[1] - window[0])) / 4.5 / longest);
    if (longest > 1e-8) {
      plot.arrow(check.point, along(check.point, check.pull), pull);
      const reached = check.binding.reduce((from, i) => {
        const tip = along(from, check.pushes[i] ?? []);
        plot.arrow(from, tip, { ...push, halo: false });
        return tip;
      }, check.point);
      if (!check.isStationary && check.binding.length > 0)
        plot.arrow(reached, along(check.point, check.pull), rest);
    }
    plot.marks([check.point], ringMark(theme));
  }

  protected override sheet({ result }: KktScene): Sheet {
    return {
      columns: ["name", "value", "multiplier"],
      rows: [
        ...result.solution.map((value, j) => [`x${j + 1}`, value, ""]),
        ...result.constraints.map((text, i) => [
          text,
          result.constraintValues[i] ?? NaN,
          result.multipliers?.[i] ?? "",
        ]),
      ],
    };
  }

  private async move(to: Pair): Promise<void> {
    const { scene, run } = this;
    if (!scene?.picture || !run?.usable) return;
    const [left, right] = scene.picture.terrain.window;
    // Arrow keys move less than the snap, and must be able to leave a boundary.
    const reach = (this.plane.panel.dragging ? SNAP : SNAP / 4) * (right - left);
    const isAtSolution =
      Math.hypot(...scene.result.solution.map((value, axis) => value - (to[axis] ?? 0))) < reach;
    const { point } = await run.call("check", to, reach);
    this.cursor = undefined;
    this.set({
      point: isAtSolution ? "optimum" : point.map((value) => Number(value.toPrecision(9))).join(","),
    });
  }
}

function conditions({ check, result: { constraints } }: KktScene): Line[] {
  const where = `${prettyPoint(check.point.slice(0, 6))}${check.point.length > 6 ? "…" : ""}`;
  if (!check.isDefined) return [["At the point", `${where},`, "something is undefined."]];
  const named = (indices: number[]) =>
    indices
      .slice(0, 3)
      .map((i) => constraints[i])
      .join(" and ");
  const line = (name: string, fault: string | false, fine: string): Line => [
    name,
    html`<b>${fault ? "✗ fails:" : "✓ holds:"}</b>`,
    ...(fault || fine).split(" "),
  ];
  return [
    ["At the point", `${where},`, `f = ${pretty(check.objective, 6)}`],
    line(
      "Feasibility",
      check.broken.length > 0 && `it breaks ${named(check.broken)}.`,
      "no constraint is broken.",
    ),
    line(
      "Stationarity",
      !check.isStationary && `a force of ${pretty(check.imbalance, 3)} is left over.`,
      "the forces cancel.",
    ),
    line(
      "Signs",
      check.wronglySigned.length > 0 && `${named(check.wronglySigned)} has a negative multiplier.`,
      "no inequality has a negative multiplier.",
    ),
    line("Slackness", false, "only constraints that bind are given multipliers."),
  ];
}
