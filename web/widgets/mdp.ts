import { type TemplateResult, html } from "lit";
import { type MdpValues, mdp } from "../experiments/mdp/experiment.ts";
import type { MdpRun } from "../experiments/mdp/run.ts";
import { extent } from "../ui/axis.ts";
import { textButton } from "../ui/buttons.ts";
import type { Host } from "../ui/element.ts";
import { pretty } from "../ui/format.ts";
import { columns, controls } from "../ui/layout.ts";
import { Panel } from "../ui/panel.ts";
import type { Sheet } from "../ui/files.ts";
import { type Moment, TracedWidget } from "../ui/traced-widget.ts";
import type { TableOf } from "../ui/widget.ts";
import { type Line, tableTemplate, workingTemplate } from "../ui/working.ts";
import { editorTemplate } from "./mdp/editor.ts";
import { cellHandles, drawGrid } from "./mdp/grid.ts";
import { drawProgress, runStyle } from "./parts/paths.ts";

type MdpResult = ReturnType<MdpRun["result"]>;

interface MdpScene {
  values: MdpValues;
  result: MdpResult;
  frame: ReturnType<MdpRun["frame"]>;
  episodes: ReturnType<MdpRun["episodes"]>;
}

export default class MdpWidget extends TracedWidget<TableOf<typeof mdp>, MdpResult, MdpRun, MdpScene> {
  private readonly world = new Panel("chart");
  private readonly errors = new Panel("strip");

  constructor(host: Host) {
    super(host, mdp);
  }

  protected override stepLimit({ steps }: MdpValues): number {
    return steps;
  }

  protected override async compose(
    { result, now }: Moment<MdpRun, MdpResult>,
    values: MdpValues,
  ): Promise<MdpScene> {
    const [frame, episodes] = await Promise.all([now.call("frame"), now.call("episodes")]);
    return { values, result, frame, episodes };
  }

  protected override template(scene: MdpScene | undefined): TemplateResult {
    const { form } = this;
    const isGrid = form.text("world") === "grid";
    const cells =
      scene?.values.world === "grid" && form.shows("grid")
        ? cellHandles(scene.values.grid, (grid) => this.set({ grid, start: startAfter(scene, grid) }))
        : [];
    const editor = isGrid ? "" : editorTemplate(form, (settings) => this.set(settings));
    const again = textButton("New episodes", () =>
      this.set({ seed: String(((scene?.values.seed ?? 0) + 1) % 2 ** 32) }),
    );
    return html`${columns(
      [
        this.world.template("Each state's value and best action. The table has the numbers.", cells),
        this.transport(),
      ],
      [
        this.errors.template("The largest error and the largest change at each step."),
        controls(
          form.control("discount"),
          form.control("method"),
          isGrid ? [form.control("slip"), form.control("floor")] : form.control("once"),
        ),
      ],
    )}
    ${this.verdict()} ${scene ? qTable(scene) : ""} ${workingTemplate(scene ? working(scene) : [])} ${editor}
    ${controls(form.shows("seed") ? again : "", form.more(["world", ...(isGrid ? ["grid"] : ["states", "actions", "rewards", "transitions"]), "threshold", "steps", "start", "episodes", "seed"]))}`;
  }

  protected override draw(scene: MdpScene): void {
    const { theme } = this;
    const { values, result, frame, episodes } = scene;
    if (values.world === "grid") drawGrid(this.world, theme, values.grid, frame, episodes.sample);
    else this.drawValues(scene);
    const steps = result.history.map(([step = 0]) => step);
    const series = ["largest error", "largest change"].map((label, k) => {
      const ys = result.history.map((row) => row[2 - k] ?? NaN);
      return {
        style: runStyle(theme, k, label),
        xs: steps,
        ys,
        now: [frame.steps, ys[steps.indexOf(frame.steps)] ?? NaN],
      };
    });
    drawProgress(this.errors, theme, series, {
      x: values.method === "value" ? "sweep" : "round",
      y: "size",
      linear: values.method === "policy",
    });
  }

  protected override sheet({ result, frame }: MdpScene): Sheet {
    return {
      columns: ["state", "value", "action", ...result.actions.map((action) => `q_${action}`)],
      rows: result.states.map((state, s) => [
        state,
        frame.values[s] ?? NaN,
        result.actions[frame.policy[s] ?? 0] ?? "",
        ...frame.qValues.map((row) => row[s] ?? NaN),
      ]),
    };
  }

  private drawValues({ result, frame }: MdpScene): void {
    const { theme } = this;
    const styles = result.actions.map(
      (label, a) =>
        ({
          label: label.slice(0, 20),
          colour: theme.series[a] ?? theme.ink,
          shape: "square",
          width: 0,
        }) as const,
    );
    const exact = { label: "optimal value", colour: theme.ink, width: 1.5 };
    // A state where no choice matters may run off the scale, so that the choices can be told apart.
    const matters = (_: number, s: number) => result.qValues.some((row) => row[s] !== result.qValues[0]?.[s]);
    const lists = [...result.qValues, ...frame.qValues, result.exact];
    const domain = extent(
      [...(result.exact.some(matters) ? lists.map((list) => list.filter(matters)) : lists), [0]],
      { room: 0.12 },
    );
    const plot = this.world.draw(theme, {
      x: { label: "state", domain: [0.5, result.states.length + 0.5], names: result.states },
      y: { label: "Q-value", domain },
      legend: [...styles, exact],
    });
    const width = 0.8 / styles.length;
    result.exact.forEach((value, s) => {
      styles.forEach((style, a) =>
        plot.box([s + 0.6 + a * width, s + 0.58 + (a + 1) * width, 0, frame.qValues[a]?.[s] ?? 0], {
          ...style,
          opacity: frame.isBest[a]?.[s] ? 0.95 : 0.35,
        }),
      );
      plot.path(
        [
          [s + 0.56, value],
          [s + 1.42, value],
        ],
        exact,
      );
      const now = frame.values[s] ?? 0;
      if (!plot.contains([s + 1, now]))
        plot.pen.label(
          `${pretty(now)} ${now < 0 ? "↓" : "↑"}`,
          plot.keptInside(plot.pixel([s + 1, now]), 24, 9),
        );
    });
  }
}

/** The start keeps its cell when walls come and go before it. */
function startAfter({ values }: MdpScene, grid: string): string {
  const floorsOf = (cells: string) => Array.from(cells).flatMap((kind, i) => (kind === "#" ? [] : [i]));
  const cell = floorsOf(values.grid.join(""))[values.start - 1] ?? 0;
  return String(Math.max(1, floorsOf(grid.replace(/[; ]/g, "")).filter((i) => i <= cell).length));
}

const ARROWS = ["↑", "→", "↓", "←"];

function qTable({ values, result: { states, terminal, ...result }, frame }: MdpScene): TemplateResult {
  const isGrid = values.world === "grid";
  const actions = isGrid ? ARROWS : result.actions;
  const show = (value = NaN) =>
    isGrid && Math.abs(value) < 100 ? value.toFixed(3).replace("-", "−") : pretty(value, 5);
  const rows = states.map((state, s) => {
    const best = actions.filter((_, a) => frame.isBest[a]?.[s]);
    const choice = terminal.includes(s)
      ? "ended"
      : best.length === actions.length && best.length > 1
        ? "any"
        : best.join(isGrid ? "" : " or ");
    return [state, show(frame.values[s]), ...frame.qValues.map((row) => show(row[s])), choice];
  });
  return tableTemplate("Values", ["State", "V", ...actions.map((action) => `Q, ${action}`), "best"], rows);
}

function working({ values, result: { states }, frame, episodes }: MdpScene): Line[] {
  const path = episodes.sample.map((s) => states[s]);
  const stays = path.flatMap((state, k) =>
    state === path[k - 1]
      ? []
      : [[state, [...path, ""].findIndex((other, i) => i > k && other !== state) - k] as const],
  );
  const visits = stays
    .slice(0, 10)
    .map(([state = "", count], k) => `${k > 0 ? "→ " : ""}${state}${count > 1 ? ` ×${count}` : ""}`);
  return [
    [
      `Step ${frame.steps}`,
      `Q = Σ P (reward + ${pretty(values.discount)} V).`,
      values.method === "value" ? "The next V is the largest Q." : "The next policy takes the largest Q.",
    ],
    ["One episode", ...visits, stays.length > 10 || path.length >= 40 ? "…" : ""],
    [
      `${values.episodes} episodes`,
      `return ${pretty(episodes.mean)} ± ${pretty(episodes.standardError > 1e-12 * Math.abs(episodes.mean) ? episodes.standardError : 0, 2)} on average;`,
      `this policy's exact value is ${pretty(episodes.expected)}`,
    ],
  ];
}
