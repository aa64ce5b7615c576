import { type TemplateResult, html } from "lit";
import { type ChooserValues, chooser } from "../experiments/chooser/experiment.ts";
import type { ChooserRun } from "../experiments/chooser/run.ts";
import type { RemoteRun } from "../runtime/remote-run.ts";
import type { Host } from "../ui/element.ts";
import { columns, controls } from "../ui/layout.ts";
import type { Sheet } from "../ui/files.ts";
import { type TableOf, Widget } from "../ui/widget.ts";

interface ChooserScene {
  values: ChooserValues;
  result: ReturnType<ChooserRun["result"]>;
}

export default class ChooserWidget extends Widget<TableOf<typeof chooser>, ChooserRun, ChooserScene> {
  constructor(host: Host) {
    super(host, chooser);
  }

  protected override async present(run: RemoteRun<ChooserRun>, values: ChooserValues): Promise<void> {
    this.show({ values, result: await run.call("result") });
  }

  protected override template(scene: ChooserScene | undefined): TemplateResult {
    const { method, reason, lesson = "", python, asked = ["unknown"] } = scene?.result ?? {};
    const folder = this.host.services.site();
    const where = folder
      ? html`<a href="${folder}lessons/${lesson}/index.html">its lesson</a>`
      : `the lesson “${lesson}”`;
    const advice = html`<b>${method}.</b> ${reason}
      <p class="note">See ${where}. In Python: ${python}.</p>`;
    return columns(
      [controls(asked.map((name) => this.form.control(name)))],
      [this.verdict(scene ? advice : "")],
      { even: true },
    );
  }

  protected override sheet({ result: { method, reason, lesson, python } }: ChooserScene): Sheet {
    return { columns: ["method", "reason", "lesson", "python"], rows: [[method, reason, lesson, python]] };
  }
}
