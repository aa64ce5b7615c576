import { type TemplateResult, html } from "lit";
import { type SurfaceValues, surface } from "../experiments/surface/experiment.ts";
import type { SurfaceRun } from "../experiments/surface/run.ts";
import type { RemoteRun } from "../runtime/remote-run.ts";
import type { Host } from "../ui/element.ts";
import { pretty, prettyPoint } from "../ui/format.ts";
import { columns, controls } from "../ui/layout.ts";
import type { Sheet } from "../ui/files.ts";
import { type TableOf, Widget } from "../ui/widget.ts";
import { type Line, workingTemplate } from "../ui/working.ts";
import { type SurfacePicture, SurfaceView } from "./parts/surface-view.ts";

type SurfaceScene = SurfacePicture & { values: SurfaceValues; mathML: string };

export default class SurfaceWidget extends Widget<TableOf<typeof surface>, SurfaceRun, SurfaceScene> {
  private readonly view = new SurfaceView((settings) => this.set(settings));

  constructor(host: Host) {
    super(host, surface);
  }

  protected override async present(run: RemoteRun<SurfaceRun>, values: SurfaceValues): Promise<void> {
    const [result, mathML, picture] = await Promise.all([
      run.call("result"),
      run.call("mathML"),
      this.view.fetch(run, values.formula, values, this.theme),
    ]);
    this.show({ values, result, mathML, ...picture });
  }

  protected override template(scene: SurfaceScene | undefined): TemplateResult {
    const { form } = this;
    const { objective = NaN, gradient = [], hessian = [], eigenvalues = [] } = scene?.result ?? {};
    const [x = 0, y = 0] = scene?.values.point ?? [];
    const lines: Line[] = [
      ["Gradient", `∇f = ${prettyPoint(gradient)}`],
      [
        "Tangent plane",
        `${pretty(objective)} + ${prettyPoint(gradient)}`,
        `· ((x, y) − ${prettyPoint([x, y])})`,
      ],
      [
        "Hessian",
        `rows ${hessian.map((row) => prettyPoint(row, 3)).join(" and ")};`,
        `eigenvalues ${prettyPoint(eigenvalues, 3)}`,
      ],
    ];
    return html`${form.formula(scene?.mathML)} ${this.view.template(scene)}
    ${columns([controls(form.control("point"))], [controls(form.more(["view", "turn"]))])} ${this.verdict()}
    ${workingTemplate(lines)}`;
  }

  protected override draw(scene: SurfaceScene): void {
    this.view.draw(this.theme, scene);
  }

  protected override sheet(scene: SurfaceScene): Sheet {
    return this.view.sheet(scene);
  }
}
