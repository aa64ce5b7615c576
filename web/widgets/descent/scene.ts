import type { Image } from "#wasm/smooth";
import type { DescentValues } from "../../experiments/descent/experiment.ts";
import { factsOf } from "../../experiments/descent/methods.ts";
import type { DescentRun } from "../../experiments/descent/run.ts";
import type { Window } from "../../experiments/parameters.ts";
import type { RaceResult, Racer } from "../../experiments/race.ts";
import { pretty } from "../../ui/format.ts";
import type { Scenery } from "../../ui/landscape.ts";
import type { Terrain } from "../../ui/terrain.ts";

export type Detail = ReturnType<DescentRun["details"]>[number];

export interface BasinMap {
  key: string;
  image: Image;
  attractors: number[][];
  done: number;
}

export interface DescentScene {
  values: DescentValues;
  result: RaceResult;
  mathML: string;
  ground: Terrain | Scenery;
  details: Detail[];
  digits: number[][];
  basins: BasinMap | undefined;
}

export function windowOf({ view, start }: DescentValues): Window {
  const reach = Math.max(...start.map(Math.abs));
  const half = reach <= 2.5 * Math.PI ? 2.5 * Math.PI : 1.25 * reach;
  return view ?? [-half, half, -half, half];
}

/** Runs of one method are told apart by their rate or, failing that, by their place. */
export function namesOf(runs: Racer[]): string[] {
  const count = (test: (other: Racer) => boolean) => runs.filter(test).length;
  return runs.map(({ method, rate }, i) => {
    const twins = count((other) => other.method === method);
    if (twins === 1) return factsOf(method).label;
    if (count((other) => other.method === method && other.rate === rate) > 1)
      return `${factsOf(method).label} ${i + 1}`;
    return `${twins === runs.length ? "" : `${factsOf(method).label}, `}η = ${pretty(rate)}`;
  });
}
