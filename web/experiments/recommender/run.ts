import type { MainModule, Recommender } from "#wasm/factorization";
import { InputError, accepted } from "../../runtime/input-error.ts";
import { fromShelf } from "../../runtime/shelf.ts";
import type { Handles } from "../../runtime/wasm.ts";
import { readWeights, writeWeights } from "../learning/safetensors.ts";
import { SolverRun } from "../runs.ts";
import { counted } from "../messages.ts";
import { type RecommenderValues, isToy } from "./experiment.ts";
import { type Ratings, readRatings, readTitles } from "./ratings.ts";

const ON_MAP = 150;
const TOP = 10;

/** Reading takes longer than many epochs, and stays the same while a slider moves. */
let last: { key: string; ratings: Ratings; titles: Map<string, string> } | undefined;

function dataOf({ data, ratings }: RecommenderValues) {
  const key = data === "movielens" ? data : `:${ratings}`;
  const shelved = (name: string) => new TextDecoder().decode(fromShelf(`movielens/${name}`));
  // Another file's ids mean other films, so only MovieLens has titles.
  if (last?.key !== key)
    last =
      data === "movielens"
        ? { key, ratings: readRatings(shelved("ratings")), titles: readTitles(shelved("movies")) }
        : { key, ratings: readRatings(ratings), titles: new Map() };
  return last;
}

export class RecommenderRun extends SolverRun {
  readonly withholdsResult = true;
  private readonly ratings: Ratings;
  private readonly titles: Map<string, string>;
  private readonly model: Recommender;
  private isLoaded = false;

  constructor(
    wasm: MainModule,
    private readonly values: RecommenderValues,
    handles: Handles,
  ) {
    super();
    ({ ratings: this.ratings, titles: this.titles } = dataOf(values));
    const usesAdam = values.method === "adam";
    const settings = {
      ...values,
      usesAdam,
      hasBiases: values.biases,
      stepsByRating: !usesAdam && isToy({ data: values.data, ratings: values.ratings }),
    };
    this.model = handles.own(accepted(wasm.openRecommender(this.ratings.flat, settings)));
    this.solvers.push(this.model);
  }

  /**
   * A step is an epoch, or in a toy table one rating. The errors are root mean squares. `history` has rows of an
   * epoch, the training error on the way through it, and the test error after it. The rest is there at the end.
   */
  result() {
    const { model, values } = this;
    const outcome = model.outcome();
    const history = model.history();
    const final =
      model.ended() && outcome.status !== "diverged"
        ? { objective: model.trainingError(), ...this.recommendations(values.user, values.rated) }
        : {};
    const held =
      values.holdout > 0 ? { testError: history.at(-1)?.[2] ?? NaN, baselines: model.baselines() } : {};
    return {
      ...outcome,
      steps: model.steps(),
      history,
      ratings: this.ratings.flat.length / 3,
      isLoaded: this.isLoaded,
      ...held,
      ...final,
    };
  }

  /** Only items with some ratings are recommended, since the others' factors are mostly chance. */
  recommendations(user: number, rated: number[][]) {
    const { model, ratings } = this;
    if (user > ratings.users.length)
      throw new InputError("user", `There are only ${counted(ratings.users.length, "user")}.`);
    const least = ratings.flat.length > 30_000 ? 20 : 1;
    const known = rated.map(([id, rating = 0]) => {
      const item = ratings.items.indexOf(String(id));
      if (item < 0) throw new InputError("rated", `There is no item ${String(id)}.`);
      return [item, rating];
    });
    const named = (rows: number[][]) =>
      rows.map(([item = 0, rating = NaN]) => ({ ...this.itemAt(item), rating }));
    return {
      favourites: named(model.favouritesOf(user - 1, 5)),
      top: named(model.bestFor(user - 1, TOP, least)),
      yours: known.length > 0 ? named(model.bestForNewcomer(known, TOP, least)) : [],
    };
  }

  /** The most rated items, on the two main axes of their factors. */
  map() {
    const items = this.model.popular(ON_MAP);
    const places = this.model.map(items);
    return items.map((item, k) => ({ ...this.itemAt(item), at: places[k] ?? [] }));
  }

  /** Everything, for a toy. */
  table() {
    const { model, ratings } = this;
    const predictions = ratings.users.map((_, user) =>
      ratings.items.map((__, item) => model.predict(user, item)),
    );
    return { ...ratings, predictions, p: model.users(), q: model.items(), next: model.nextRating() };
  }

  save(isHalf = false): Uint8Array<ArrayBuffer> {
    const values = [this.model.users().flat(), this.model.items().flat(), [this.model.mean()]];
    return writeWeights(
      "recommender",
      this.shapes().map((shape, k) => ({ ...shape, values: values[k] ?? [] })),
      isHalf,
    );
  }

  load(bytes: Uint8Array): void {
    const [users = [], items = [], [mean = 0] = []] = readWeights(bytes, "recommender", this.shapes());
    const width = this.values.factors + 1;
    const rowsOf = (flat: number[]) =>
      Array.from({ length: flat.length / width }, (_, k) => flat.slice(k * width, (k + 1) * width));
    this.model.restartFrom(rowsOf(users), rowsOf(items), mean);
    this.isLoaded = true;
  }

  /** A row is the factors and then the bias. */
  private shapes() {
    const vectors = (["users", "items"] as const).map((name) => ({
      name,
      shape: [this.ratings[name].length, this.values.factors + 1],
    }));
    return [...vectors, { name: "mean", shape: [1] }];
  }

  private itemAt(item: number) {
    const id = this.ratings.items[item] ?? "";
    return { id, title: this.titles.get(id) ?? `item ${id}` };
  }
}
