import { type TemplateResult, html } from "lit";
import { CREDITS } from "../experiments/data/credits.ts";
import { type RecommenderValues, isToy, recommender } from "../experiments/recommender/experiment.ts";
import type { RecommenderRun } from "../experiments/recommender/run.ts";
import type { RemoteRun } from "../runtime/remote-run.ts";
import { extent, stepAxis } from "../ui/axis.ts";
import type { Host } from "../ui/element.ts";
import { columns, controls } from "../ui/layout.ts";
import { Panel } from "../ui/panel.ts";
import type { Sheet } from "../ui/files.ts";
import type { TableOf } from "../ui/widget.ts";
import { workingTemplate } from "../ui/working.ts";
import { writtenPoints } from "./parts/points.ts";
import { TrainingWidget } from "./parts/training-widget.ts";
import { type FilmMap, drawMap, listTemplate, ratingTemplate } from "./recommender/films.ts";
import { type Toy, toyTable, toyWorking } from "./recommender/toy.ts";

interface RecommenderScene {
  values: RecommenderValues;
  result: ReturnType<RecommenderRun["result"]>;
  toy?: Toy;
  films?: ReturnType<RecommenderRun["recommendations"]> & { map: FilmMap };
}

const isSmall = ({ data, ratings }: RecommenderValues) => isToy({ data, ratings });

export default class RecommenderWidget extends TrainingWidget<
  TableOf<typeof recommender>,
  RecommenderRun,
  RecommenderScene
> {
  private readonly errors = new Panel("strip");
  private readonly map = new Panel("map");

  constructor(host: Host) {
    super(host, recommender);
  }

  protected override stepLimit({ values, result, toy }: RecommenderScene): number {
    return (
      values.epochs *
      (toy && values.method === "sgd" ? result.ratings - Math.floor(values.holdout * result.ratings) : 1)
    );
  }

  protected override pace({ result, toy }: RecommenderScene): number {
    return toy ? 0.5 + result.steps / 100 : 1;
  }

  protected override isLight(values: RecommenderValues): boolean {
    return isSmall(values);
  }

  protected override async compose(
    run: RemoteRun<RecommenderRun>,
    values: RecommenderValues,
  ): Promise<RecommenderScene> {
    const result = await run.call("result");
    if (isSmall(values)) return { values, result, toy: await run.call("table") };
    const [lists, map] = await Promise.all([
      run.call("recommendations", values.user, values.rated),
      run.call("map"),
    ]);
    return { values, result: { ...result, ...lists }, films: { ...lists, map } };
  }

  protected override template(scene: RecommenderScene | undefined): TemplateResult {
    const { form } = this;
    const isMovieLens = form.text("data") === "movielens";
    const main = scene?.films
      ? this.map.template("A map of the most rated films, by their factors.")
      : scene?.toy && toyTable(scene.toy);
    const settings = controls(
      ...["method", "factors", "rate", "penalty"].map((name) => form.control(name)),
      form.more(["epochs", "biases", "spread", "holdout", "batch", "seed", "data", "rated"]),
    );
    const ratings = controls(
      form.control("ratings", {
        set: (text) => this.set({ ratings: text, data: "ratings", rated: "", user: "1" }),
      }),
    );
    const credit = html`<p class="note">
      ${CREDITS.movielens}
      <a href="https://grouplens.org/datasets/movielens/" target="_blank" rel="noopener">Its conditions</a>.
    </p>`;
    return html`${columns([main, this.transport(scene), isMovieLens ? credit : ratings], [this.errors.template("The error on the training and test ratings at each epoch."), settings, this.weightButtons()])}
    ${this.verdict()} ${scene?.toy ? workingTemplate(toyWorking(scene.toy, scene.values)) : ""}
    ${scene ? this.lists(scene) : ""}`;
  }

  protected override draw({ values, result: { history, baselines }, films }: RecommenderScene): void {
    const { theme } = this;
    const [training = [], test = []] = [1, 2].map((column) =>
      history.map((row) => [row[0] ?? NaN, row[column] ?? NaN]),
    );
    const own = { label: "training", colour: theme.series[1], dash: [6, 3] };
    const held = { label: "test", colour: theme.series[0] };
    const baseline = { label: "mean; biases alone", colour: theme.muted, width: 1, dash: [2, 3] };
    const levels = baselines ? [baselines.mean, baselines.biases] : [];
    const plot = this.errors.draw(theme, {
      x: stepAxis(values.epochs, "epoch"),
      y: { label: "RMS error", domain: extent([history.flatMap((row) => row.slice(1)), levels]) },
      legend: baselines ? [own, held, baseline] : [own],
    });
    for (const level of levels) plot.horizontal(level, baseline);
    plot.path(training, own);
    plot.path(test, held);
    if (films) drawMap(this.map, theme, films.map);
  }

  protected override sheet({ result }: RecommenderScene): Sheet {
    return { columns: ["epoch", "training_rmse", "test_rmse"], rows: result.history };
  }

  private lists({ values, result, films }: RecommenderScene): TemplateResult | string {
    if (!films) return "";
    const [top, yours] = result.steps > 0 || result.isLoaded ? [films.top, films.yours] : [[], []];
    return html`${columns(
      [controls(this.form.control("user")), listTemplate("This user's favourites", films.favourites)],
      [listTemplate("What it recommends to them", top, "Train it first.")],
      { even: true },
    )}
    ${columns(
      [ratingTemplate(films.map, values.rated, (rated) => this.set({ rated: writtenPoints(rated) }))],
      [
        listTemplate(
          "What it recommends to you",
          yours,
          "Train it, and rate a few films, some high and some low.",
        ),
      ],
      { even: true },
    )}`;
  }
}
