import { type TemplateResult, html } from "lit";
import type { Target } from "#wasm/inference";
import { MAX_RACERS, type Pair, type Window } from "../experiments/parameters.ts";
import { RATES, type SamplerValues, sampler } from "../experiments/sampler/experiment.ts";
import type { FrameRequest, SamplerFrame, SamplerRun } from "../experiments/sampler/run.ts";
import { workOf } from "../experiments/sampler/swarm-parameters.ts";
import { pairsOf } from "../experiments/solution.ts";
import type { RemoteRun } from "../runtime/remote-run.ts";
import type { Host } from "../ui/element.ts";

import { columns, controls, multiples } from "../ui/layout.ts";
import { Panel } from "../ui/panel.ts";
import { Plane, squareAround } from "../ui/plane.ts";
import type { LegendEntry } from "../ui/plot.ts";
import type { Sheet } from "../ui/files.ts";
import type { Task } from "../ui/task.ts";
import { Ground, type Terrain } from "../ui/terrain.ts";
import { Memo } from "../ui/memo.ts";
import { packPalette } from "../ui/theme.ts";
import { frameInterval, nextFrame, transportTemplate } from "../ui/transport.ts";
import { type TableOf, Widget } from "../ui/widget.ts";
import { workingTemplate } from "../ui/working.ts";
import { ringMark } from "./parts/paths.ts";
import { DISTANCE, drawDistance, messagesOf, nameOf, runColour, swarmControls } from "./parts/swarm.ts";
import { momentsTable, samplerWorking } from "./sampler/working.ts";

interface Backdrop {
  values: SamplerValues;
  mathML: string;
  terrain: Terrain;
  fitted: Window;
}

type SamplerScene = Backdrop & SamplerFrame;

/** Up to this many particles are drawn one by one; more come as a shaded grid. */
const DRAWN_SINGLY = 2000;
/** Up to this much work, in Langevin steps of one particle, runs without a press. */
const LIGHT_WORK = 1.2e7;
/** The same in one frame. */
const FRAME_WORK = { wasm: 1.2e6, webgpu: 2e7 };
/** Some browsers take 100 ms over a GPU read-back, so several frames are kept under way. */
const FRAMES_IN_FLIGHT = { wasm: 2, webgpu: 8 };

const isLight = (values: SamplerValues) =>
  Math.max(workOf(values), 600) * values.steps <= LIGHT_WORK &&
  values.particles <= 2e4 &&
  values.backend !== "webgpu";
const stepsOf = (frame?: SamplerFrame) =>
  Math.max(0, ...(frame?.result.runs.map(({ steps }) => steps) ?? []));
const isRunning = (frame?: SamplerFrame) =>
  frame?.result.runs.some(({ status }) => status === "running") ?? true;

export default class SamplerWidget extends Widget<TableOf<typeof sampler>, SamplerRun, SamplerScene> {
  private playing = false;
  private pressed = false;
  private readonly plane = new Plane({
    look: (view) => {
      this.set({ view });
    },
    fit: () => this.scene?.fitted,
  });

  private readonly beside = Array.from({ length: MAX_RACERS - 1 }, () => new Ground(new Panel("map")));
  private readonly facts = new Memo<[mathML: string, Target]>();
  private readonly distance = new Panel("strip");

  constructor(host: Host) {
    super(host, sampler);
    this.plane.panel.released = () => {
      this.refresh(true);
    };
  }

  protected override firstTarget(values: SamplerValues): number | undefined {
    return isLight(values) && !this.playing && this.cursor === undefined ? values.steps : undefined;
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

    const target = isLight(values) ? (this.cursor ?? values.steps) : this.pressed ? (this.cursor ?? 0) : 0; // a link is no press
    const advance = () =>
      task.advance(run, target, async () => {
        present(await frame(0, false), true);
        return run.progress.steps / target;
      });
    if (!run.progress.ended) await advance();
    let picture = await frame(0, true);
    while (stepsOf(picture) < run.progress.steps) {
      await advance(); // the GPU was lost, and the run began again
      picture = await frame(0, true);
    }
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
      ...swarmControls(form, sampler.parameters, RATES, (changes) => this.set(changes)),
      ...["particles", "steps"].map((name) => form.control(name)),
      form.more(["backend", "start", "spread", "cloud", "seed", "view"]),
    );
    const about = "The particles over the contours of the potential. The table has their moments.";
    const others = this.beside
      .slice(0, (scene?.result.runs.length ?? 1) - 1)
      .map(({ panel }) => panel.template(about));
    const [plane, distance, moments] = [
      this.plane.template(about, handles),
      this.distance.template(DISTANCE),
      momentsTable(scene?.result),
    ];
    const figure =
      others.length > 0
        ? html`${multiples([plane, ...others])} ${this.transport(scene)}
          ${columns([distance, moments], [settings], { even: true })}`
        : columns([plane, this.transport(scene)], [settings, moments, distance]);
    return html`${form.formula(scene?.mathML)} ${figure} ${this.verdict(messagesOf(scene?.result.runs))}
    ${workingTemplate(samplerWorking(scene))}`;
  }

  protected override draw({ values, terrain, pictures, result: { runs } }: SamplerScene): void {
    const { theme } = this;
    const start = ringMark(theme);
    const first: LegendEntry = {
      label: "particle 1",
      colour: theme.ink,
      shape: "diamond",
      size: 4,
      width: 0,
      halo: true,
    };
    pictures.forEach(({ density, move }, k) => {
      const isAlone = runs.length === 1;
      const dots: LegendEntry = {
        label: isAlone ? (density ? "particle density" : "particles") : nameOf(runs, k),
        colour: runColour(theme, density ? 0 : k),
        shape: density ? "square" : "dot",
        size: density ? 4 : values.particles > 500 || !isAlone ? 1.5 : 2.2,
        width: 0,
      };
      const legend = isAlone ? [dots, first, start] : [dots, first];
      const plot =
        this.beside[k - 1]?.draw(theme, terrain, {}, legend) ??
        this.plane.draw(theme, terrain, isAlone ? "V" : undefined, legend);
      if (density) plot.image(density);
      else plot.marks(pairsOf(runs[k]?.positions), { ...dots, opacity: 0.8 });
      if (move) {
        plot.arrow(move.position, move.next, { colour: first.colour, width: 1.5, halo: true });
        plot.marks([move.position], first);
      }
      plot.marks([values.start], start);
    });
    drawDistance(this.distance, theme, runs, values.steps);
  }

  protected override async sheet({ result }: SamplerScene): Promise<Sheet> {
    const { runs = [] } = (result.positions ? result : await this.run?.call("result")) ?? {};
    if (runs.length === 1) return { columns: ["x", "y"], rows: pairsOf(runs[0]?.positions) };
    return {
      columns: ["run", "x", "y"],
      rows: runs.flatMap(({ positions }, k) => pairsOf(positions).map((pair) => [k + 1, ...pair])),
    };
  }

  private async backdrop(run: RemoteRun<SamplerRun>, values: SamplerValues): Promise<Backdrop> {
    const [mathML, target] = await this.facts.get([values.formula], () =>
      Promise.all([run.call("mathML"), run.call("target")]),
    );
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
        const [backend = "wasm", steps] = [this.scene?.result.backend, stepsOf(this.scene)];
        // The first steps are the liveliest, so they are shown one by one.
        const pace = Math.min(1 + steps / 60, values.steps / 400, FRAME_WORK[backend] / workOf(values));
        const arriving = frame(Math.ceil(pace) * (frameInterval() ? 20 : 1)).then((picture) => {
          if (serial < newest || task.superseded) return;
          newest = serial;
          this.cursor = stepsOf(picture);
          this.playing = isRunning(picture);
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
    const steps = stepsOf(scene);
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
        go(isRunning(scene) ? steps : 0, true);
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
