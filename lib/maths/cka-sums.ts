import { tabulate } from "../base/arrays.ts";
import { addRows, type CkaDistance, distanceOfProducts, distanceOfRows, emptyProducts } from "./cka.ts";
import type { Products } from "./products.ts";

/** This many words are always held as they are, which takes far less room than their d × d products. */
export const MAX_HELD_WORDS = 256;
/** Once there are products, words are added to them this many at a time. */
const BLOCK_WORDS = 64;

/** What CKA needs of a growing set of words, at every state. Its size has a bound. */
export class CkaSums {
  /** Words not yet in `products`. Each is states × 2 × width: at each state, the clean word and then the noisy one. */
  held: Float32Array[] = [];
  /** By state. */
  products: Products[] | null = null;
  /** There were too many words to hold, and no leave to grow. */
  abandoned = false;

  constructor(
    private readonly states: number,
    private readonly width: number,
    /** Whether it may take the memory for products. */
    readonly mayGrow: boolean,
  ) {}

  add(word: Float32Array): void {
    if (word.length !== 2 * this.states * this.width) throw new RangeError("The states are of another width.");
    if (this.abandoned) return;
    this.held.push(word);
    // Fewer words than dimensions take less room and time than their products.
    const most = this.mayGrow ? Math.max(MAX_HELD_WORDS, this.width) : MAX_HELD_WORDS;
    if (this.held.length < (this.products ? BLOCK_WORDS : most + 1)) return;
    if (this.mayGrow) this.flush();
    else this.abandon();
  }

  /** Adds the `data` of another set's products at one state. */
  addProducts(state: number, data: Float64Array): void {
    const sums = this.grow()[state].data;
    if (data.length !== sums.length) throw new RangeError("The products are of another width.");
    for (let i = 0; i < sums.length; i++) sums[i] += data[i];
  }

  abandon(): void {
    this.abandoned = true;
    this.held = [];
  }

  /** By state. */
  distances(): CkaDistance[] {
    if (this.products) return this.flush().map(distanceOfProducts);
    return tabulate(this.states, (state) =>
      this.held.length > 0 ? distanceOfRows(this.heldAt(state)) : { published: null, textbook: null },
    );
  }

  private heldAt(state: number): Float32Array[] {
    const length = 2 * this.width;
    return this.held.map((word) => word.subarray(state * length, (state + 1) * length));
  }

  private grow(): Products[] {
    return (this.products ??= tabulate(this.states, () => emptyProducts(this.width)));
  }

  private flush(): Products[] {
    const products = this.grow();
    if (this.held.length > 0) products.forEach((sums, state) => addRows(sums, this.heldAt(state)));
    this.held = [];
    return products;
  }
}
