import { type TemplateResult, html } from "lit";
import { live } from "lit/directives/live.js";
import type { RecommenderRun } from "../../experiments/recommender/run.ts";
import { extent } from "../../ui/axis.ts";
import type { Panel } from "../../ui/panel.ts";
import type { Theme } from "../../ui/theme.ts";

export type FilmMap = ReturnType<RecommenderRun["map"]>;
type Ranked = ReturnType<RecommenderRun["recommendations"]>["top"];

const TO_RATE = 60;
const shortTitle = (title: string) => title.replace(/ \(.*/, "").replace(/^(.{21}).{3,}$/, "$1…");

/** The most rated are named first, wherever there is room. */
export function drawMap(panel: Panel, theme: Theme, films: FilmMap): void {
  const [xs = [], ys = []] = [0, 1].map((axis) => films.map(({ at }) => at[axis] ?? NaN));
  const plot = panel.draw(theme, {
    x: { label: "first axis of the factors", domain: extent([xs], { room: 0.1 }) },
    y: { label: "second axis", domain: extent([ys]) },
  });
  plot.marks(
    films.map(({ at }) => at),
    { colour: theme.series[1], size: 2.2, opacity: 0.45 },
  );
  const taken: [x: number, y: number, half: number][] = [];
  for (const { title, at } of films) {
    const name = shortTitle(title);
    const half = plot.pen.widthOf(name) / 2 + 3;
    const [x, y] = plot.keptInside([plot.pixel(at)[0], plot.pixel(at)[1] - 9], half, 7);
    if (
      !Number.isFinite(x) ||
      taken.some(
        ([otherX, otherY, other]) => Math.abs(otherX - x) < half + other && Math.abs(otherY - y) < 19,
      )
    )
      continue;
    taken.push([x, y, half]);
    plot.marks([at], { colour: theme.series[0], size: 2.6 });
    plot.pen.text(name, [x, y], "center", theme.ink, true);
  }
}

export function listTemplate(heading: string, films: Ranked, empty = ""): TemplateResult {
  return html`<div class="ranking">
    <b>${heading}</b>
    ${
      films.length > 0
        ? html`<ol>
            ${films.map(({ title, rating }) => html`<li>${title} <small>${rating.toFixed(1)}</small></li>`)}
          </ol>`
        : html`<p class="note">${empty}</p>`
    }
  </div>`;
}

export function ratingTemplate(
  films: FilmMap,
  rated: number[][],
  set: (rated: number[][]) => void,
): TemplateResult {
  const row = ({ id, title }: FilmMap[number]) => {
    const others = rated.filter(([item]) => String(item) !== id);
    const given = rated.find(([item]) => String(item) === id)?.[1];
    const choose = (event: Event) => {
      const { value } = event.target as HTMLSelectElement;
      set(value ? [...others, [Number(id), Number(value)]] : others);
    };
    return html`<label>
      <span>${title}</span>
      <select @change=${choose}>
        ${["", 1, 2, 3, 4, 5].map((stars) => html`<option value=${stars} .selected=${live(stars === (given ?? ""))}>${stars || "–"}</option>`)}
      </select>
    </label>`;
  };
  const numbered = films.filter(({ id }) => id === String(Number(id))).slice(0, TO_RATE);
  return html`<div class="ranking">
    <b>Rate some that you know</b>
    <div class="scroll rating">${numbered.map(row)}</div>
  </div>`;
}
