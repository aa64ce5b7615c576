import { unsupported, using, wasm } from "../shipped.mjs";

const factorsOf = (rows) => rows.map((row) => row.slice(0, -1));
const biasesOf = (rows) => rows.map((row) => row.at(-1));
const sumOfSquares = (rows) => rows.flat().reduce((sum, value) => sum + value * value, 0);

const named = (users, items, mean) => ({
  P: factorsOf(users),
  Q: factorsOf(items),
  user_bias: biasesOf(users),
  item_bias: biasesOf(items),
  global_bias: mean,
});

function bySgd(model, { ratings, order, rate, penalty, update }) {
  model.descend(
    order.flatMap((row) => ratings[row]),
    rate,
    penalty,
    update === "sequential",
  );
  const { P, Q } = named(model.users(), model.items());
  const rmse = model.error(ratings.flat());
  return { P, Q, rmse, objective: ratings.length * rmse ** 2 + penalty * sumOfSquares([...P, ...Q]) };
}

function byAdam(model, { ratings, model: start, batches, rate, penalty }) {
  const withBiases = (rows, biases) => rows.map((row, k) => [...row, biases[k]]);
  model.assign(withBiases(start.P, start.user_bias), withBiases(start.Q, start.item_bias), start.global_bias);
  const [first] = batches.map((batch) => {
    const loss = model.accumulateGradient(batch.flatMap((row) => ratings[row])) + model.penaltyTerm(penalty);
    const rows = model.gradient(penalty);
    model.adamStep(rate, penalty);
    return {
      loss,
      gradients: named(rows.slice(0, start.P.length), rows.slice(start.P.length, -1), rows.at(-1).at(-1)),
    };
  });
  return { ...first, trained: named(model.users(), model.items(), model.mean()) };
}

export default async function matrixFactorization(input) {
  const solve = { sgd: bySgd, biased_adam: byAdam }[input.kind] ?? unsupported(input.kind);
  const { P, Q } = input.model ?? input;
  const { PreciseFactorization } = await wasm("factorization");
  return using(new PreciseFactorization(P, Q, 0, input.kind !== "sgd"), (model) => solve(model, input));
}
