import { finish } from "../shipped.mjs";

export default async function softmax(input) {
  const { solution, objective } = await finish("softmax", input);
  return { x: solution, objective };
}
