import { type Numbers, type Recipe, mark, pose } from "../experiments/exercise/problem.ts";
import type { Connect } from "../runtime/connection.ts";
import { pretty } from "./format.ts";

/** Acts on the form that the site generator wrote. The seed on show is kept on the element. */
export default class Exercise {
  private readonly recipe: Recipe;

  constructor(
    private readonly element: HTMLElement,
    private readonly connect: Connect,
  ) {
    this.recipe = JSON.parse(element.dataset.recipe ?? "") as Recipe;
  }

  async check(): Promise<void> {
    const numbers = await this.numbersFor(Number(this.element.dataset.seed));
    const [inputs, outputs] = [
      this.element.querySelectorAll("input"),
      this.element.querySelectorAll("output"),
    ];
    for (const [i, question] of this.recipe.questions.entries()) {
      const { isRight, feedback } = await mark(this.connect, question, numbers, inputs[i]?.value ?? "");
      Object.assign(outputs[i] ?? {}, { textContent: feedback, className: isRight ? "right" : "wrong" });
    }
  }

  async renew(): Promise<void> {
    const old = JSON.stringify(await this.numbersFor(Number(this.element.dataset.seed)));
    let seed = (crypto.getRandomValues(new Uint32Array(1))[0] ?? 0) % 1e6;
    let numbers = await this.numbersFor(seed);
    for (let tries = 0; tries < 20 && JSON.stringify(numbers) === old; tries++)
      numbers = await this.numbersFor(++seed);

    this.element.dataset.seed = String(seed);
    const block = this.element.closest(".exercise") ?? this.element;
    for (const slot of block.querySelectorAll("[data-number]"))
      slot.textContent = pretty(numbers[slot.getAttribute("data-number") ?? ""] ?? NaN);
    for (const details of block.querySelectorAll<HTMLDetailsElement>("details.solution"))
      details.open = false;
    this.element.querySelector("form")?.reset();
    for (const output of this.element.querySelectorAll("output"))
      Object.assign(output, { textContent: "", className: "" });
  }

  private numbersFor(seed: number): Promise<Numbers> {
    return pose(this.connect, this.recipe, seed);
  }
}
