// Saved weights are safetensors: the length of a JSON header in 8 bytes, the header, and then the tensors' bytes.
// Its metadata has `optlab`, the version of our names and layouts, and `model`.
import { getFloat16, setFloat16 } from "@petamoriken/float16";
import { InputError } from "../../runtime/input-error.ts";

const VERSION = "1";

export interface TensorShape {
  name: string;
  shape: number[];
}

interface Entry {
  dtype: string;
  shape: number[];
  data_offsets: [number, number];
}

type Header = Record<string, Partial<Entry> | undefined> & { __metadata__?: Record<string, string> };

const READERS: Record<string, [size: number, read: (view: DataView, at: number) => number] | undefined> = {
  F16: [2, (view, at) => getFloat16(view, at, true)],
  F32: [4, (view, at) => view.getFloat32(at, true)],
  F64: [8, (view, at) => view.getFloat64(at, true)],
};

export function writeWeights(
  model: string,
  tensors: (TensorShape & { values: number[] })[],
  isHalf: boolean,
): Uint8Array<ArrayBuffer> {
  const size = isHalf ? 2 : 4;
  let end = 0;
  const entries = tensors.map(({ name, shape, values }): [string, Entry] => [
    name,
    { dtype: isHalf ? "F16" : "F32", shape, data_offsets: [end, (end += size * values.length)] },
  ]);
  const json = JSON.stringify({ __metadata__: { optlab: VERSION, model }, ...Object.fromEntries(entries) });
  const header = new TextEncoder().encode(json.padEnd(8 * Math.ceil(json.length / 8)));
  const bytes = new Uint8Array(8 + header.length + end);
  const view = new DataView(bytes.buffer);
  view.setBigUint64(0, BigInt(header.length), true);
  bytes.set(header, 8);
  tensors
    .flatMap(({ values }) => values)
    .forEach((value, k) => {
      const at = 8 + header.length + k * size;
      if (isHalf) setFloat16(view, at, value, true);
      else view.setFloat32(at, value, true);
    });
  return bytes;
}

function refuse(reason: string): never {
  throw new InputError("weights", reason);
}

/** The values of each wanted tensor. A file with no metadata, as from PyTorch, is taken if its tensors fit. */
export function readWeights(bytes: Uint8Array, model: string, wanted: TensorShape[]): number[][] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  let [header, start]: [Header, number] = [{}, 0];
  try {
    start = 8 + Number(view.getBigUint64(0, true));
    header = { ...(JSON.parse(new TextDecoder().decode(bytes.subarray(8, start))) as Header) };
  } catch {
    refuse("This is not a safetensors file, or it has been cut short.");
  }
  const { __metadata__: about, ...entries } = header;
  if ((about?.optlab ?? VERSION) !== VERSION) refuse("They were saved by a newer Optlab than this one.");
  if (about?.optlab && about.model !== model)
    refuse(`They are for ${String(about.model).slice(0, 40)}, not for ${model}.`);
  if (Object.keys(entries).length !== wanted.length)
    refuse(
      `The file has ${Object.keys(entries).length} tensors, but these settings need ${wanted.length}. Set the depth as it was.`,
    );

  return wanted.map(({ name, shape }) => {
    const {
      dtype = "",
      shape: given,
      data_offsets: offsets,
    } = header[name] ?? refuse(`The file has no tensor ${name}.`);
    if (String(given) !== String(shape))
      refuse(
        `${name} has the shape (${String(given).slice(0, 40)}), but these settings need (${String(shape)}).`,
      );
    const [size, read] =
      (Object.hasOwn(READERS, dtype) ? READERS[dtype] : undefined) ??
      refuse(`${name} is not of 16, 32 or 64-bit floats.`);
    const [from = NaN, to = NaN] = Array.isArray(offsets) ? offsets : [];
    const length = shape.reduce((product, side) => product * side, 1);
    if (!(
      [from, to].every(Number.isInteger) &&
      from >= 0 &&
      to - from === length * size &&
      start + to <= bytes.length
    ))
      refuse(`${name} is damaged, or the file has been cut short.`);
    const values = Array.from({ length }, (_, k) => read(view, start + from + k * size));
    return values.every(Number.isFinite) ? values : refuse(`${name} has entries that are not finite.`);
  });
}
