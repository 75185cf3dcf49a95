import { UserError } from "../../base/errors.ts";
import { sizeOf } from "../pack/weights.ts";
import { type ByteRange, type ByteSource, cutShort, readRange } from "./byte-source.ts";
import type { LazyTensor } from "./checkpoint.ts";

/** A tensor as a file lists it. `place` is all that reading it may touch, so that a download can come first. */
export interface PlacedTensor extends LazyTensor {
  place: ByteRange & { file: ByteSource };
}

function halfToFloat(bits: number): number {
  const [exponent, fraction] = [(bits >> 10) & 0x1f, (bits & 0x3ff) / 1024];
  const finite = exponent === 0 ? fraction * 2 ** -14 : (1 + fraction) * 2 ** (exponent - 15);
  return (bits >> 15 ? -1 : 1) * (exponent < 0x1f ? finite : fraction ? NaN : Infinity);
}

/** A 16-bit format, decoded through a table of all its values, which is made on first use. */
function byTable(valueOf: (bits: number) => number): (buffer: ArrayBuffer) => Float32Array {
  let table: Float32Array | undefined;
  return (buffer) => {
    table ??= Float32Array.from({ length: 2 ** 16 }, (_, bits) => valueOf(bits));
    const values = new Float32Array(new Uint16Array(buffer));
    for (let i = 0; i < values.length; i++) values[i] = table[values[i]];
    return values;
  };
}

/** By the names that safetensors gives them. bf16 is the upper half of an fp32. */
const FORMATS = new Map([
  ["F32", { bytes: 4, decode: (buffer: ArrayBuffer): Float32Array => new Float32Array(buffer) }],
  ["F16", { bytes: 2, decode: byTable(halfToFloat) }],
  ["BF16", { bytes: 2, decode: byTable((bits) => new Float32Array(Uint32Array.of(bits << 16).buffer)[0]) }],
]);

/** Where a tensor's values lie in a file, in order. */
export interface TensorPlace {
  name: string;
  dtype: string;
  shape: number[];
  offset: number;
  bytes: number;
}

/** A format is refused only when read, since a checkpoint may hold integer tensors that we never need. */
export function tensorAt(file: ByteSource, { name, dtype, shape, offset, bytes }: TensorPlace): LazyTensor {
  const path = file.name;
  const format = FORMATS.get(dtype);
  if (format && format.bytes * sizeOf(shape) > bytes) throw cutShort(path);
  async function read(first: number, count: number): Promise<Float32Array> {
    if (!format) throw new UserError(`In ${path}, ${name} is stored as ${dtype}. Save it as fp32, fp16 or bf16.`);
    const values = format.decode((await readRange(file, offset + format.bytes * first, format.bytes * count)).buffer);
    for (let i = 0; i < count; i++) {
      if (!Number.isFinite(values[i])) {
        throw new UserError(`In ${path}, ${name} holds ${values[i]}. Use a checkpoint from before training diverged.`);
      }
    }
    return values;
  }
  return { shape, read };
}
