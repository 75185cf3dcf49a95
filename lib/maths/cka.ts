import { Products } from "./products.ts";

/** 1 - linear CKA of the N × d states W and W̃. Null where one of them does not vary, as with a single word. */
export interface CkaDistance {
  /** The hidden dimensions are the observations. */
  published: number | null;
  /** The words are. */
  textbook: number | null;
}

/** The products of Z = [W | W̃ | 1] hold WᵀW, W̃ᵀW̃, WᵀW̃, the column sums and N. */
export function emptyProducts(width: number): Products {
  return new Products(2 * width + 1);
}

/** Each row is a word's clean state, then its noisy state. */
export function addRows(products: Products, rows: readonly Float32Array[]): void {
  const ones = products.columns - 1;
  products.add(rows.length, (row, column) => (column < ones ? rows[row][column] : 1));
}

/** Centring leaves rounding errors of about this share where it should leave nothing. */
const NOTHING_LEFT = 1e-11;

function inner(a: Float64Array, b: Float64Array): number {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += a[i] * b[i];
  return total;
}

const norm = (a: Float64Array): number => Math.sqrt(inner(a, a));

/** A symmetric matrix with its row and column means taken out. */
function doubleCentred(square: Float64Array, size: number): Float64Array {
  const means = new Float64Array(size);
  for (let i = 0; i < size; i++) for (let j = 0; j < size; j++) means[i] += square[i * size + j] / size;
  const grandMean = means.reduce((total, value) => total + value / size, 0);
  const result = new Float64Array(square.length);
  for (let i = 0; i < size; i++) {
    for (let j = 0; j < size; j++) result[i * size + j] = square[i * size + j] - means[i] - means[j] + grandMean;
  }
  return result;
}

export function distanceOfProducts(products: Products): CkaDistance {
  const ones = products.columns - 1;
  const width = ones / 2;
  const count = products.at(ones, ones);
  const sums = Float64Array.from({ length: ones }, (_, column) => products.at(column, ones));

  function block(top: number, left: number): { plain: Float64Array; centred: Float64Array } {
    const plain = new Float64Array(width * width);
    const centred = new Float64Array(width * width);
    for (let i = 0, cell = 0; i < width; i++) {
      for (let j = 0; j < width; j++, cell++) {
        plain[cell] = products.at(top + i, left + j);
        centred[cell] = plain[cell] - (sums[top + i] * sums[left + j]) / count;
      }
    }
    return { plain, centred };
  }
  const [clean, noisy, cross] = [block(0, 0), block(width, width), block(0, width)];
  const floors = [clean, noisy].map(({ plain }) => NOTHING_LEFT * norm(plain));
  function distance(shared: number, x: Float64Array, y: Float64Array): number | null {
    const [normX, normY] = [norm(x), norm(y)];
    return normX > floors[0] && normY > floors[1] ? Math.max(0, 1 - shared / (normX * normY)) : null;
  }

  // |W W̃ᵀ|² = ⟨WᵀW, W̃ᵀW̃⟩, and centring each word's state centres those two on both sides.
  const [x, y] = [clean, noisy].map(({ plain }) => doubleCentred(plain, width));
  return {
    published: distance(inner(x, y), x, y),
    textbook: distance(inner(cross.centred, cross.centred), clean.centred, noisy.centred),
  };
}

/** For fewer words than dimensions. The transposes have N × N products, and their two forms are ours, swapped. */
export function distanceOfRows(rows: readonly Float32Array[]): CkaDistance {
  const count = rows.length;
  const width = rows[0].length / 2;
  const transposed = emptyProducts(count);
  transposed.add(width, (dimension, column) => {
    if (column === 2 * count) return 1;
    return column < count ? rows[column][dimension] : rows[column - count][width + dimension];
  });
  const { published, textbook } = distanceOfProducts(transposed);
  return { published: textbook, textbook: published };
}
