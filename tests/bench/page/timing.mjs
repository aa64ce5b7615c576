// A contestant is `{ advance(steps), value() }`. `advance` resolves once the steps are really done, and `value`
// sums up the state in one number, which contestants doing the same work agree on.

const CHECK_STEPS = 3;
const WARMUP_MS = 1000;
const SAMPLE_MS = 100; // far above the browser clock's resolution
const BUDGET_MS = 5000;
const MIN_SAMPLES = 5;
const MAX_SAMPLES = 31;

export const round = (value, digits = 4) => Number(value.toPrecision(digits));

export function quantile(samples, share) {
  return samples.toSorted((a, b) => a - b)[Math.min(Math.floor(share * samples.length), samples.length - 1)];
}

export function summarize(samples) {
  return {
    ms_per_step_min: round(quantile(samples, 0)),
    ms_per_step_median: round(quantile(samples, 0.5)),
    samples: samples.length,
  };
}

/** A peer is `{ step(), sync?(), value() }`: a step may return a promise, and `sync` waits for queued work. */
export function stepping({ step, sync, value }) {
  async function advance(steps) {
    for (let i = 0; i < steps; i++) {
      const pending = step();
      if (pending instanceof Promise) await pending;
    }
    await sync?.();
  }
  return { advance, value };
}

/** Checks a contestant and warms it up. `sample` then times one batch of steps, and says if that makes enough. */
export async function prepare(contestant) {
  const time = async (steps) => {
    const start = performance.now();
    await contestant.advance(steps);
    return (performance.now() - start) / steps;
  };
  await time(CHECK_STEPS);
  const check = round(await contestant.value(), 6);

  let steps = 1;
  for (const end = performance.now() + WARMUP_MS; performance.now() < end;) {
    steps = Math.min(steps * 8, Math.ceil(SAMPLE_MS / (await time(steps))));
  }
  const samples = [];
  return {
    async sample() {
      samples.push(await time(steps));
      const spent = steps * samples.reduce((sum, ms) => sum + ms);
      return samples.length >= (spent > BUDGET_MS ? MIN_SAMPLES : MAX_SAMPLES);
    },
    async report() {
      if (!Number.isFinite(await contestant.value())) throw new Error("the state diverged");
      return { ...summarize(samples), check };
    },
  };
}

export async function measure(contestant) {
  const { sample, report } = await prepare(contestant);
  while (!(await sample()));
  return report();
}
