import { type TemplateResult, html } from "lit";
import { type QuadraticFormValues, quadraticForm } from "../experiments/quadratic-form/experiment.ts";
import type { QuadraticFormRun } from "../experiments/quadratic-form/run.ts";
import type { RemoteRun } from "../runtime/remote-run.ts";
import type { Host } from "../ui/element.ts";
import { pretty, prettyPoint } from "../ui/format.ts";
import { columns, controls } from "../ui/layout.ts";
import type { Sheet } from "../ui/files.ts";
import { type TableOf, Widget } from "../ui/widget.ts";
import { type Line, workingTemplate } from "../ui/working.ts";
import { type SurfacePicture, SurfaceView } from "./parts/surface-view.ts";

type FormScene = SurfacePicture & {
  values: QuadraticFormValues;
  result: ReturnType<QuadraticFormRun["result"]>;
};

export default class QuadraticFormWidget extends Widget<
  TableOf<typeof quadraticForm>,
  QuadraticFormRun,
  FormScene
> {
  private readonly view = new SurfaceView((settings) => this.set(settings), { x: "x₁", y: "x₂" });

  constructor(host: Host) {
    super(host, quadraticForm);
  }

  protected override async present(
    run: RemoteRun<QuadraticFormRun>,
    values: QuadraticFormValues,
  ): Promise<void> {
    const entries = String([values.a11, values.a12, values.a21, values.a22]);
    const [result, picture] = await Promise.all([
      run.call("result"),
      this.view.fetch(run, entries, values, this.theme),
    ]);
    this.show({ values, result, ...picture });
  }

  protected override template(scene: FormScene | undefined): TemplateResult {
    const { form } = this;
    const {
      gradient = [],
      bySymmetricPart = [],
      byDoubling = [],
      eigenvalues = [],
      axes = [],
    } = scene?.result ?? {};
    const verdictOn = (claim: number[]) =>
      claim.every((value, i) => Math.abs(value - (gradient[i] ?? NaN)) <= 1e-9 * (1 + Math.abs(value)))
        ? "agrees"
        : "does not agree";
    const lines: Line[] = [
      ["Gradient", "by differentiating term by term:", prettyPoint(gradient)],
      ["(A + Aᵀ)x", `${prettyPoint(bySymmetricPart)},`, `which ${verdictOn(bySymmetricPart)}`],
      ["2Ax", `${prettyPoint(byDoubling)},`, `which ${verdictOn(byDoubling)}`],
      [
        "Hessian A + Aᵀ",
        ...eigenvalues.map(
          (value, i) => `λ = ${pretty(value, 3)} along ${prettyPoint(axes[i] ?? [], 2)}${i === 0 ? ";" : ""}`,
        ),
      ],
    ];
    const row = (...names: string[]) =>
      columns(...(names.map((name) => [controls(form.control(name))]) as [unknown[], unknown[]]), {
        even: true,
      });
    return html`${row("a11", "a12")} ${row("a21", "a22")} ${this.view.template(scene)}
    ${controls(form.more(["point", "view", "turn"]))} ${this.verdict()} ${workingTemplate(lines)}`;
  }

  protected override draw(scene: FormScene): void {
    this.view.draw(this.theme, scene);
  }

  protected override sheet(scene: FormScene): Sheet {
    return this.view.sheet(scene);
  }
}
