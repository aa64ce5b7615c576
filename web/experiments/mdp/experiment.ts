import { seed, stepLimit } from "../common-parameters.ts";
import type { Experiment, ValuesOf } from "../experiment.ts";
import {
  BadValue,
  type Parameter,
  choice,
  flag,
  integer,
  matrix,
  names,
  numbers,
  quote,
  real,
} from "../parameters.ts";

const MOST_STATES = 100;
const LONGEST_SIDE = 12;

const grid: Parameter<string[]> = {
  label: "Grid",
  about: "A row of cells is . for floor, # for a wall, + for an exit that pays 1 and - for one that pays −1.",
  accepts: `up to ${LONGEST_SIDE} rows of up to ${LONGEST_SIDE} cells, with semicolons between`,
  control: "text",
  default: "...+; .#.-; ....",
  read(text) {
    const rows = text
      .replaceAll("−", "-")
      .split(/[;\n]/)
      .map((row) => row.replace(/\s/g, ""))
      .filter(Boolean);
    const stray = /[^.#+-]/u.exec(rows.join(""));
    if (stray) throw new BadValue(`${quote(stray[0])} is not a cell. Use . # + and -.`);
    if (rows.length === 0 || rows.some(({ length }) => length !== rows[0]?.length))
      throw new BadValue("Give rows of equal length.");
    if (Math.max(rows.length, rows[0]?.length ?? 0) > LONGEST_SIDE)
      throw new BadValue(`A side can have at most ${LONGEST_SIDE} cells.`);
    return rows;
  },
};

const parameters = {
  world: choice({
    label: "World",
    about: "The tables below, or a grid.",
    default: "table",
    choices: { table: "Tables", grid: "Grid" },
  }),
  states: names({
    label: "States",
    about: "Their names.",
    default: "healthy, mild, severe, deceased",
    count: { min: 1, max: MOST_STATES },
  }),
  actions: names({
    label: "Actions",
    about: "Their names.",
    default: "aggressive, standard",
    count: { min: 1, max: 6 },
  }),
  rewards: numbers({
    label: "Rewards",
    about: "Each state's, paid on arriving there.",
    default: "10, -2, -10, -50",
    min: -1e9,
    max: 1e9,
    count: { min: 1, max: MOST_STATES },
  }),
  transitions: matrix({
    label: "Transitions",
    about:
      "The chance of each next state: a row for each state under the first action, then under the second, and so on.",
    default:
      "0.85,0.14,0.01,0; 0.6,0.3,0.09,0.01; 0.3,0.3,0.3,0.1; 0,0,0,1; 0.98,0.02,0,0; 0.3,0.69,0.01,0; 0.05,0.2,0.74,0.01; 0,0,0,1",
    min: 0,
    max: 1,
    most: MOST_STATES,
  }),
  once: flag({
    label: "Absorbing states pay once",
    about: "Otherwise a state that cannot be left pays at every step. A grid's exits always pay once.",
    default: "false",
  }),
  grid,
  slip: real({
    label: "Slip",
    about: "In the grid, the chance of moving to one side or the other instead.",
    default: "0.2",
    min: 0,
    max: 1,
    slider: { min: 0, max: 0.6, step: 0.02 },
  }),
  floor: real({
    label: "Floor pays",
    about: "In the grid, the reward for each move that ends on the floor.",
    default: "-0.04",
    min: -1e3,
    max: 1e3,
    slider: { min: -2, max: 0.1, step: 0.01 },
  }),
  discount: real({
    label: "Discount",
    symbol: "γ",
    about: "What a reward is worth for being one step later.",
    default: "0.95",
    min: 0,
    max: 0.9999,
    slider: { min: 0, max: 0.99, step: 0.01 },
  }),
  method: choice({
    label: "Method",
    about: "Values start at zero, and a policy with the first action.",
    default: "value",
    choices: { value: "Value iteration", policy: "Policy iteration" },
  }),
  threshold: real({
    label: "Threshold",
    about: "Value iteration stops when no value changes by this much.",
    default: "1e-4",
    min: 1e-12,
    max: 1e9,
  }),
  steps: stepLimit("1000000"),
  start: integer({
    label: "Start state",
    about: "Where episodes begin, counting from 1.",
    default: "1",
    min: 1,
    max: LONGEST_SIDE ** 2,
  }),
  episodes: integer({ label: "Episodes", about: "How many to simulate.", default: "200", min: 2, max: 2000 }),
  seed,
} satisfies Experiment["parameters"];

export type MdpValues = ValuesOf<typeof parameters>;

export const mdp: Experiment<typeof parameters> = {
  name: "mdp",
  title: "Markov decision process",
  summary:
    "Edit the chances, rewards and discount, and watch the values and the policy settle sweep by sweep.",
  module: "planning",
  parameters,
  presets: {
    treatment: {
      label: "Two treatments",
      note: "Death costs 50 at every step for ever, so the safe treatment wins everywhere.",
      settings: {},
    },
    "paid-once": {
      label: "Death is paid for once",
      note: "The same numbers, read another way. Now the risk is worth taking when ill.",
      settings: { once: "true", start: "3" },
    },
    tutor: {
      label: "A tutor",
      note: "The best exercise depends on how far the student has come.",
      settings: {
        states: "novice, competent, proficient, mastered",
        actions: "lecture, practice, project",
        rewards: "-1, 2, 5, 20",
        transitions:
          "0.7,0.3,0,0; 0,0.6,0.4,0; 0,0,0.8,0.2; 0,0,0,1; 0.4,0.6,0,0; 0.1,0.2,0.7,0; 0,0,0.3,0.7; 0,0,0,1; 0.9,0.1,0,0; 0,0.4,0.5,0.1; 0,0,0.5,0.5; 0,0,0,1",
        discount: "0.9",
        threshold: "1e-5",
      },
    },
    grid: {
      label: "A slippery grid",
      note: "Value spreads out from the exits, a cell a sweep. Click a cell to change it.",
      settings: { world: "grid", start: "8" },
    },
    cliff: {
      label: "Along a cliff",
      note: "The short way runs beside the drop. Lower the slip until it is worth taking.",
      settings: { world: "grid", grid: "......; ......; ......; .----+", floor: "-0.02", start: "19" },
    },
    policy: {
      label: "Policy iteration",
      note: "A few exact rounds replace dozens of sweeps.",
      settings: { world: "grid", start: "8", method: "policy" },
    },
  },
};
