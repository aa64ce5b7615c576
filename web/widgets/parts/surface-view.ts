import type { TemplateResult } from "lit";
import type { Pair, Window } from "../../experiments/parameters.ts";
import type { SurfaceRun } from "../../experiments/surface/run.ts";
import type { RemoteRun } from "../../runtime/remote-run.ts";
import { pretty } from "../../ui/format.ts";
import { Landscape, type Scenery } from "../../ui/landscape.ts";
import { columns } from "../../ui/layout.ts";
import { Plane } from "../../ui/plane.ts";
import type { Sheet } from "../../ui/files.ts";
import type { Terrain } from "../../ui/terrain.ts";
import type { Theme } from "../../ui/theme.ts";
import { ringMark } from "./paths.ts";

export interface SurfaceValues {
  point: Pair;
  view: Window | undefined;
  turn: Pair;
}

export interface SurfacePicture {
  values: SurfaceValues;
  result: ReturnType<SurfaceRun["result"]>;
  terrain: Terrain;
  scenery: Scenery;
  overlay: ReturnType<SurfaceRun["overlay"]>;
}

const HOME: Window = [-3, 3, -3, 3];

/** Contours with the gradient field and the Hessian's axes, beside the surface with its tangent plane. */
export class SurfaceView {
  private readonly plane: Plane;
  private readonly landscape: Landscape;

  constructor(
    private readonly set: (settings: { point?: string; view?: string; turn?: string }) => void,
    private readonly names = { x: "x", y: "y" },
  ) {
    this.plane = new Plane({
      look: (view) => set({ view }),
      fit: () => HOME,
      tap: (to) => set({ point: to.join(",") }),
    });
    this.landscape = new Landscape((turn) => set({ turn }));
  }

  async fetch(
    run: RemoteRun<SurfaceRun>,
    formula: string,
    { view = HOME, turn }: SurfaceValues,
    theme: Theme,
  ) {
    const [terrain, scenery, overlay] = await Promise.all([
      this.plane.terrain(run, formula, view, theme.terrain, theme),
      this.landscape.shade(run, formula, view, turn, theme),
      run.call("overlay", view),
    ]);
    return { terrain, scenery, overlay };
  }

  template(picture: SurfacePicture | undefined): TemplateResult {
    const handles = picture
      ? [{ label: "Point", at: picture.values.point, move: (to: Pair) => this.set({ point: to.join(",") }) }]
      : [];
    return columns(
      [
        this.plane.template(
          "Contours, with the gradient field and the Hessian's axes at the point.",
          handles,
        ),
      ],
      [this.landscape.template("The surface, with its tangent plane at the point.")],
    );
  }

  draw(theme: Theme, picture: SurfacePicture): void {
    this.drawPlane(theme, picture);
    const { pen, pixel } = this.landscape.draw(theme, picture.scenery, this.names);
    const patch = picture.overlay.tangent.map(pixel);
    pen.polygon(patch, { colour: theme.series[0], opacity: 0.35 });
    pen.line([...patch, ...patch.slice(0, 1)], { colour: theme.series[0], width: 1.5 });
    pen.marks([pixel([...picture.values.point, picture.result.objective ?? NaN])], {
      ...ringMark(theme),
      size: 4,
    });
  }

  sheet({ overlay: { points, gradients } }: SurfacePicture): Sheet {
    return {
      columns: ["x", "y", "df_dx", "df_dy"],
      rows: points.map((point, i) => [...point, ...(gradients[i] ?? [])]),
    };
  }

  private drawPlane(theme: Theme, { values: { point }, result, terrain, overlay }: SurfacePicture): void {
    const gradient = { label: "gradient", colour: theme.series[0], width: 2.2, halo: true };
    const up = { label: "curves up", colour: theme.series[3], halo: true };
    const down = { ...up, label: "curves down", dash: [5, 4] };
    const plot = this.plane.draw(theme, terrain, "f", [gradient, up, down], this.names);
    const span = terrain.window[1] - terrain.window[0];
    const along = ([x = 0, y = 0]: number[], [dx = 0, dy = 0]: number[], length: number) => [
      x + length * dx,
      y + length * dy,
    ];

    // Lengths go as the root of the slope, so that gentle arrows stay visible beside steep ones.
    const steepest = Math.max(...overlay.gradients.map((g) => Math.hypot(...g)).filter(Number.isFinite));
    const tip = (from: number[], g: number[], longest: number) =>
      along(
        from,
        g,
        Math.min(longest / Math.sqrt(Math.hypot(...g) * steepest), (1.5 * longest) / Math.hypot(...g)),
      );
    plot.arrows(
      overlay.points.map((from, i) => [from, tip(from, overlay.gradients[i] ?? [], span / 15)]),
      { colour: theme.ink, width: 1, opacity: 0.55 },
    );

    result.axes.forEach((axis, i) => {
      const curvature = result.eigenvalues[i] ?? 0;
      const [from, to] = [along(point, axis, -span / 8), along(point, axis, span / 8)];
      plot.path([from, to], curvature === 0 ? { colour: theme.muted, width: 1 } : curvature > 0 ? up : down);
      const beyond = along(point, axis, ((axis[1] ?? 0) > 0 ? -span : span) / 6);
      plot.pen.label(`λ = ${pretty(curvature, 3)}`, plot.pixel(beyond));
    });
    if (result.gradient) plot.arrow(point, tip(point, result.gradient, span / 4), gradient);
    plot.marks([point], ringMark(theme));
  }
}
