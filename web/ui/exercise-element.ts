import type Exercise from "./exercise.ts";

export interface ExerciseHost extends HTMLElement {
  exercise(): Promise<Exercise>;
}

/** <optlab-exercise> holds a lesson's answer form. Its code, and the solver, load at the first press. */
export function defineExercise(load: (element: HTMLElement) => Promise<Exercise>): void {
  if (customElements.get("optlab-exercise")) return;

  class ExerciseElement extends HTMLElement implements ExerciseHost {
    constructor() {
      super();
      this.addEventListener("input", ({ target }) => {
        const verdict =
          this.querySelectorAll("output")[
            [...this.querySelectorAll("input")].indexOf(target as HTMLInputElement)
          ];
        Object.assign(verdict ?? {}, { textContent: "", className: "" });
      });
      this.addEventListener("submit", (event) => {
        event.preventDefault();
        void this.#act((event.submitter as HTMLButtonElement | null)?.value === "renew" ? "renew" : "check");
      });
    }

    exercise(): Promise<Exercise> {
      return load(this);
    }

    async #act(action: "renew" | "check"): Promise<void> {
      this.ariaBusy = "true";
      try {
        await (await load(this))[action]();
      } catch (error) {
        for (const output of this.querySelectorAll("output"))
          Object.assign(output, { textContent: `${String(error)} Try again.`, className: "" });
      }
      this.ariaBusy = null;
    }
  }

  customElements.define("optlab-exercise", ExerciseElement);
}
