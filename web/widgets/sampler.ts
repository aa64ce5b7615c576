import { type TemplateResult, html } from "lit";
import type { Moments } from "#wasm/inference";
import type { Pair, Window } from "../experiments/parameters.ts";
import { type SamplerValues, sampler } from "../experiments/sampler/experiment.ts";
import type { FrameRequest, SamplerFrame, SamplerRun } from "../experiments/sampler/run.ts";
import { pairsOf } from "../experiments/solution.ts";
import type { RemoteRun } from "../runtime/remote-run.ts";
import type { Host } from "../ui/element.ts";
import { pretty, prettyPoint } from "../ui/format.ts";
import { columns, controls } from "../ui/layout.ts";
import { Plane, squareAround } from "../ui/plane.ts";
import type { LegendEntry } from "../ui/plot.ts";
import type { Sheet } from "../ui/take-away.ts";
import type { Task } from "../ui/task.ts";
import type { Terrain } from "../ui/terrain.ts";
import { packPalette } from "../ui/theme.ts";
import { frameInterval, nextFrame, transportTemplate } from "../ui/transport.ts";
import { type TableOf, Widget } from "../ui/widget.ts";
import { type Line, tableTemplate, workingTemplate } from "../ui/working.ts";

interface Backdrop {
  values: SamplerValues;
  mathML: string;
  terrain: Terrain;
  fitted: Window;
}

type SamplerScene = Backdrop & SamplerFrame;

/** Up to this many particles are drawn one by one; more come as a shaded grid. */
const DRAWN_SINGLY = 2000;
/** Up to this many particle-steps run without a press. */
const LIGHT_WORK = 2e6;
/** Particle-steps in one frame. */
const FRAME_WORK = { wasm: 1.2e6, webgpu: 2e7 };
/** Some browsers take 100 ms over a GPU read-back, so several frames are kept under way. */
const FRAMES_IN_FLIGHT = { wasm: 2, webgpu: 8 };

export default class SamplerWidget extends Widget<TableOf<typeof sampler>, SamplerRun, SamplerScene> {
  private playing = false;
  private pressed = false;
  private readonly plane = new Plane({
    look: (view) => {
      this.set({ view });
    },
    fit: () => this.scene?.fitted,
  });

  constructor(host: Host) {
    super(host, sampler);
    this.plane.panel.released = () => {
      this.refresh(true);
    };
  }

  protected override async present(
    run: RemoteRun<SamplerRun>,
    values: SamplerValues,
    task: Task,
  ): Promise<void> {
    const backdrop = await this.backdrop(run, values);
    const frame = (advance: number, still: boolean) =>
      run.call("frame", this.request(backdrop, advance, still));
    const present = (picture: SamplerFrame, more = false) => {
      this.show({ ...backdrop, ...picture }, more);
    };

    if (this.playing) await this.play(values, task, (advance) => frame(advance, false), present);

    const isLight = Math.max(values.particles, 100) * values.steps <= LIGHT_WORK;
    const target = isLight ? (this.cursor ?? values.steps) : this.pressed ? (this.cursor ?? 0) : 0; // a link is no press
    let picture: SamplerFrame;
    do {
      await task.advance(run, target, async () => {
        present(await frame(0, false), true);
        return run.progress.steps / target;
      });
      picture = await frame(0, true);
    } while (picture.result.steps < run.progress.steps); // the GPU was lost, and the run began again
    present(picture);
  }

  protected override template(scene: SamplerScene | undefined): TemplateResult {
    const { form } = this;
    const handles = scene
      ? [
          {
            label: "Centre of the starting cloud",
            at: scene.values.start,
            move: (to: Pair) => {
              this.set({ start: to.join(",") });
            },
          },
        ]
      : [];
    const settings = controls(
      ...["rate", "particles", "steps", "backend"].map((name) => form.control(name)),
      form.more(["method", "start", "spread", "cloud", "seed", "view"]),
    );
    return html`${form.formula(scene?.mathML)}
    ${columns(
      [
        this.plane.template(
          "The particles over the contours of the potential. The table has their moments.",
          handles,
        ),
        this.transport(scene),
      ],
      [settings, momentsTable(scene?.result.moments, scene?.result.targetMoments)],
    )}
    ${this.verdict()} ${workingTemplate(working(scene))}`;
  }

  protected override draw({ values, terrain, density, move, result }: SamplerScene): void {
    const { theme } = this;
    const size = values.particles > 500 ? 1.5 : 2.2;
    const dots: LegendEntry = {
      label: density ? "particle density" : "particles",
      colour: theme.series[0],
      shape: density ? "square" : "dot",
      size: density ? 4 : size,
      width: 0,
    };
    const start: LegendEntry = {
      label: "start",
      colour: theme.ink,
      shape: "ring",
      size: 6,
      width: 0,
      halo: true,
    };
    const first: LegendEntry = {
      label: "particle 1",
      colour: theme.series[1],
      shape: "diamond",
      size: 4,
      width: 0,
      halo: true,
    };
    const plot = this.plane.draw(theme, terrain, "V", [dots, first, start]);
    if (density) plot.image(density);
    else plot.marks(pairsOf(result.positions), { ...dots, opacity: 0.8 });
    if (move) {
      plot.arrow(move.position, move.next, { colour: first.colour, width: 1.5, halo: true });
      plot.marks([move.position], first);
    }
    plot.marks([values.start], start);
  }

  protected override async sheet({ result }: SamplerScene): Promise<Sheet> {
    return {
      columns: ["x", "y"],
      rows: pairsOf(result.positions ?? (await this.run?.call("result"))?.positions),
    };
  }

  private async backdrop(run: RemoteRun<SamplerRun>, values: SamplerValues): Promise<Backdrop> {
    const [mathML, target] = await Promise.all([run.call("mathML"), run.call("target")]);
    const [x, y] = values.start;
    const [left, right, bottom, top] = target.hasFiniteIntegral
      ? target.bulk
      : [x - 10, x + 10, y - 10, y + 10];
    const fitted = squareAround([[left, bottom], [right, top], values.start], 0.08);
    const held = this.plane.panel.dragging ? this.scene?.terrain.window : undefined;
    const terrain = await this.plane.terrain(
      run,
      values.formula,
      values.view ?? held ?? fitted,
      this.theme.quiet,
      this.theme,
    );
    return { values, mathML, terrain, fitted };
  }

  /** A moving picture of a large cloud does without its positions, which would cost more than the steps. */
  private request({ values, terrain }: Backdrop, advance: number, still: boolean): FrameRequest {
    if (values.particles <= DRAWN_SINGLY) return { advance, positions: true };
    const side = Math.round(Math.min(Math.max(0.7 * Math.sqrt(values.particles), 140), 480));
    return {
      advance,
      positions: still,
      density: { window: terrain.window, side, ramp: packPalette(this.theme.density) },
    };
  }

  /** Asks for a frame at each screen refresh, without waiting for the one before, until the run ends. */
  private async play(
    values: SamplerValues,
    task: Task,
    frame: (advance: number) => Promise<SamplerFrame>,
    present: (frame: SamplerFrame, more: boolean) => void,
  ): Promise<void> {
    const inFlight: Promise<void>[] = [];
    let newest = 0;
    try {
      for (let serial = 1; this.playing; serial++) {
        const { backend = "wasm", steps = 0 } = this.scene?.result ?? {};
        // The first steps are the liveliest, so they are shown one by one.
        const pace = Math.min(1 + steps / 60, values.steps / 400, FRAME_WORK[backend] / values.particles);
        const arriving = frame(Math.ceil(pace) * (frameInterval() ? 20 : 1)).then((picture) => {
          if (serial < newest || task.superseded) return;
          newest = serial;
          this.cursor = picture.result.steps;
          this.playing = picture.result.status === "running";
          present(picture, true);
        });
        arriving.catch(() => undefined); // it is awaited below, but perhaps not yet
        if (inFlight.push(arriving) >= FRAMES_IN_FLIGHT[backend]) await inFlight.shift();
        await nextFrame();
        await task.proceed();
      }
    } finally {
      await Promise.all(inFlight);
    }
  }

  private transport(scene: SamplerScene | undefined): TemplateResult {
    const { steps = 0, status = "running" } = scene?.result ?? {};
    const go = (cursor: number, playing: boolean) => {
      if (cursor < steps) this.restart = { at: cursor };
      [this.cursor, this.playing, this.pressed] = [cursor, playing, true];
      this.refresh(true);
    };
    return transportTemplate({
      step: steps,
      last: scene?.values.steps ?? 0,
      playing: this.playing,
      scrubs: false,
      play: () => {
        go(status === "running" ? steps : 0, true);
      },
      pause: () => {
        go(steps, false);
      },
      seek: (step) => {
        go(step, false);
      },
    });
  }
}

function momentsTable(sample: Moments | undefined, target: Moments | undefined): TemplateResult {
  const rows = (["radius", "x", "y"] as const).flatMap((quantity) =>
    (["mean", "sd"] as const).map((statistic) => {
      const cell = (moments: Moments | undefined) => (moments ? pretty(moments[quantity][statistic]) : "–");
      return [`${statistic} of ${quantity}`, cell(sample), cell(target)];
    }),
  );
  return tableTemplate("Moments", ["", "particles", "by quadrature"], rows);
}

function working(scene: SamplerScene | undefined): Line[] {
  const rule = html`<i>x</i> ← <i>x</i> − <i>γ</i> ∇<i>V</i>(<i>x</i>) + √(2<i>γ</i>) <i>z</i>,`;
  const { move, values, result } = scene ?? {};
  const rate = pretty(values?.rate ?? 0);
  const numbers = move
    ? [
        prettyPoint(move.position, 3),
        `− ${rate} × ${prettyPoint(move.gradient, 3)}`,
        `+ √(2 × ${rate}) × ${prettyPoint(move.noise, 3)}`,
        `= ${prettyPoint(move.next, 3)}`,
      ]
    : ["…"];
  return [
    ["Rule", rule, html`with <i>z</i> standard normal`],
    ["Particle 1 next", ...numbers],
    ["Running on", { wasm: "the CPU (wasm SIMD)", webgpu: "WebGPU", none: "…" }[result?.backend ?? "none"]],
  ];
}
