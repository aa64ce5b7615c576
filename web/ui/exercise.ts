import type { Mark } from "#wasm/smooth";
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

  async marks(seed: number, answers: string[]): Promise<Mark[]> {
    const numbers = await this.numbersFor(seed);
    const marks: Mark[] = [];
    for (const [i, question] of this.recipe.questions.entries())
      marks.push(await mark(this.connect, question, numbers, answers[i] ?? ""));
    return marks;
  }

  async check(): Promise<void> {
    const answers = [...this.element.querySelectorAll("input")].map(({ value }) => value);
    const outputs = this.element.querySelectorAll("output");
    for (const [i, { isRight, feedback }] of (
      await this.marks(Number(this.element.dataset.seed), answers)
    ).entries())
      Object.assign(outputs[i] ?? {}, { textContent: feedback, className: isRight ? "right" : "wrong" });
  }

  async renew(): Promise<void> {
    const old = JSON.stringify(await this.givens(Number(this.element.dataset.seed)));
    let seed = (crypto.getRandomValues(new Uint32Array(1))[0] ?? 0) % 1e6;
    for (let tries = 0; tries < 20 && JSON.stringify(await this.givens(seed)) === old; tries++) seed++;
    await this.show(seed);
    this.element.querySelector("form")?.reset();
  }

  async show(seed: number): Promise<void> {
    const numbers = await this.numbersFor(seed);
    this.element.dataset.seed = String(seed);
    const block = this.element.closest(".exercise") ?? this.element;
    for (const slot of block.querySelectorAll("[data-number]"))
      slot.textContent = pretty(numbers[slot.getAttribute("data-number") ?? ""] ?? NaN);
    for (const details of block.querySelectorAll<HTMLDetailsElement>("details.solution"))
      details.open = false;
    for (const output of this.element.querySelectorAll("output"))
      Object.assign(output, { textContent: "", className: "" });
  }

  /** The numbers that are drawn, without those that are worked out from them. */
  async givens(seed: number): Promise<Numbers> {
    const numbers = await this.numbersFor(seed);
    return Object.fromEntries(
      this.recipe.steps.filter((step) => "choices" in step).map(({ name }) => [name, numbers[name] ?? NaN]),
    );
  }

  private numbersFor(seed: number): Promise<Numbers> {
    return pose(this.connect, this.recipe, seed);
  }
}
