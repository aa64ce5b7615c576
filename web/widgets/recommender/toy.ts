// A handful of ratings, with every number on show.
import { type TemplateResult, html } from "lit";
import type { RecommenderValues } from "../../experiments/recommender/experiment.ts";
import type { RecommenderRun } from "../../experiments/recommender/run.ts";
import { pretty, prettyPoint } from "../../ui/format.ts";
import { type Line, tableTemplate } from "../../ui/working.ts";

export type Toy = ReturnType<RecommenderRun["table"]>;

const factorsOf = (row: number[] = []) =>
  prettyPoint(row.slice(0, Math.min(3, row.length - 1)).map((value) => Number(value.toFixed(2)))).replace(
    ")",
    row.length > 4 ? ", …)" : ")",
  );

const factorsCell = (row?: number[]) => html`<span class="wraps">${factorsOf(row)}</span>`;

export function toyTable({ users, items, flat, predictions, p, q, next }: Toy): TemplateResult {
  const known = new Map(
    Array.from({ length: flat.length / 3 }, (_, k) => [
      String(flat.slice(3 * k, 3 * k + 2)),
      flat[3 * k + 2] ?? NaN,
    ]),
  );
  const order = [...items.keys()].sort((a, b) =>
    (items[a] ?? "").localeCompare(items[b] ?? "", "en", { numeric: true }),
  );
  const cell = (user: number, item: number) => {
    const rating = known.get(String([user, item]));
    const guess = (predictions[user]?.[item] ?? NaN)
      .toFixed(1)
      .replace(/-(?=0\.0)/, "")
      .replace("-", "−");
    const content =
      rating === undefined ? html`<b>${guess}</b>` : html`${guess} <small>(${pretty(rating)})</small>`;
    return user === next.user && item === next.item ? html`<span class="next">${content}</span>` : content;
  };
  const rows = users.map((name, user) => [
    `user ${name}`,
    ...order.map((item) => cell(user, item)),
    factorsCell(p[user]),
  ]);
  return html`${tableTemplate("Predictions", ["", ...order.map((item) => items[item]), "factors p"], [...rows, ["factors q", ...order.map((item) => factorsCell(q[item])), ""]])}
    <p class="note">
      Predictions, with the known rating in brackets. Those in bold fill a gap. The next step takes the boxed
      one.
    </p>`;
}

export function toyWorking(
  { users, items, predictions, p, q, next }: Toy,
  { rate, penalty, method }: RecommenderValues,
): Line[] {
  if (method !== "sgd") return [];
  const guess = predictions[next.user]?.[next.item] ?? NaN;
  const error = pretty(next.value - guess, 3);
  const [own, other] = [factorsOf(p[next.user]), factorsOf(q[next.item])];
  return [
    [
      "Next",
      `user ${users[next.user] ?? ""} gave ${items[next.item] ?? ""} a ${pretty(next.value)},`,
      `so e = ${pretty(next.value)} − ${pretty(guess, 3)} = ${error}`,
    ],
    [
      "Then",
      "p ← p + 2η (e q − λ p)",
      `= ${own} + ${pretty(2 * rate)}`,
      `(${error} × ${other}`,
      `− ${pretty(penalty)} × ${own}),`,
      "and q likewise",
    ],
  ];
}
