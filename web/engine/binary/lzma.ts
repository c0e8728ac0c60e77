// A decoder of Igor Pavlov's LZMA, for the one stream that the build makes: it trusts its input. It is here because
// the libraries' decoders cannot pause, and take back a good part of what LZMA saves.

const HEADER_BYTES = 13;
const SLICE_BYTES = 16_384;

// Where each set of bit probabilities starts. A state is 0 to 11, and tells the kinds of the last few packets.
const IS_MATCH = 0; // by state and position
const IS_LONG_REPEAT = 192; // likewise
const IS_REPEAT = 384; // by state
const PAST_RECENT = 396; // by rank among the recent distances, and state
const DISTANCE_SLOT = 432;
const DISTANCE_LOW = 688;
const DISTANCE_ALIGN = 816;
const MATCH_LENGTH = 832;
const REPEAT_LENGTH = 1346;
const LITERAL = 1860;

export class LzmaDecoder {
  readonly output: Uint8Array<ArrayBuffer>;
  readonly #input: Uint8Array;
  readonly #chances: Uint16Array;
  readonly #contextBits: number;
  readonly #literalMask: number;
  readonly #positionMask: number;
  /** The last four distances, less 1, the latest first. */
  readonly #recent = new Int32Array(4);
  /** The range coder's range and code. */
  readonly #coder = new Uint32Array(2);
  #read = HEADER_BYTES + 5;
  #written = 0;
  #state = 0;

  constructor(input: Uint8Array) {
    const header = new DataView(input.buffer, input.byteOffset);
    const literalBits = Math.floor(input[0] / 9) % 5;
    this.#contextBits = input[0] % 9;
    this.#literalMask = (1 << literalBits) - 1;
    this.#positionMask = (1 << Math.floor(input[0] / 45)) - 1;
    this.#chances = new Uint16Array(LITERAL + (0x300 << (this.#contextBits + literalBits))).fill(1024);
    this.#coder.set([0xffffffff, header.getUint32(HEADER_BYTES + 1)]);
    this.#input = input;
    this.output = new Uint8Array(header.getUint32(5, true));
  }

  /** Decodes a little more. True when `output` is whole. */
  resume(): boolean {
    const { output } = this;
    for (const end = Math.min(output.length, this.#written + SLICE_BYTES); this.#written < end;) {
      const position = this.#written & this.#positionMask;
      if (!this.#bit(IS_MATCH + 16 * this.#state + position)) {
        this.#literal();
        continue;
      }
      const length = this.#bit(IS_REPEAT + this.#state) ? this.#repeat(position) : this.#match(position);
      const [from, distance] = [this.#written, this.#recent[0] + 1];
      this.#written += length;
      for (let at = from; at < this.#written; at++) output[at] = output[at - distance];
    }
    return this.#written >= output.length;
  }

  #literal(): void {
    const [at, state, bits] = [this.#written, this.#state, this.#contextBits];
    const base = LITERAL + 0x300 * (((at & this.#literalMask) << bits) + (at && this.output[at - 1] >> (8 - bits)));
    let symbol = 1;
    // After a match, the byte that would have come next is a guess, until a bit differs from it.
    for (let place = 7, guessing = state >= 7; guessing && place >= 0; place--) {
      const guess = (this.output[at - this.#recent[0] - 1] >> place) & 1;
      symbol = 2 * symbol + this.#bit(base + 256 * (1 + guess) + symbol);
      guessing = (symbol & 1) === guess;
    }
    while (symbol < 256) symbol = 2 * symbol + this.#bit(base + symbol);
    this.output[this.#written++] = symbol;
    this.#state = Math.max(0, state - (state < 10 ? 3 : 6));
  }

  /** A match at a new distance. Gives its length. */
  #match(position: number): number {
    const length = this.#length(MATCH_LENGTH, position);
    const slot = this.#tree(DISTANCE_SLOT + 64 * Math.min(length - 2, 3), 6);
    const bits = (slot >> 1) - 1;
    let distance = slot < 4 ? slot : (2 + (slot & 1)) << bits;
    if (slot >= 14) distance += 16 * this.#evenBits(bits - 4) + this.#reversedTree(DISTANCE_ALIGN, 4);
    else if (slot >= 4) distance += this.#reversedTree(DISTANCE_LOW + distance - slot, bits);
    this.#bringForward(3, distance);
    this.#state = this.#state < 7 ? 7 : 10;
    return length;
  }

  /** A match at one of the recent distances. Gives its length. */
  #repeat(position: number): number {
    const state = this.#state;
    let rank = 0;
    while (rank < 3 && this.#bit(PAST_RECENT + 12 * rank + state)) rank++;
    const isLong = rank > 0 || this.#bit(IS_LONG_REPEAT + 16 * state + position);
    this.#bringForward(rank, this.#recent[rank]);
    this.#state = state >= 7 ? 11 : isLong ? 8 : 9;
    return isLong ? this.#length(REPEAT_LENGTH, position) : 1;
  }

  #bringForward(rank: number, distance: number): void {
    for (; rank > 0; rank--) this.#recent[rank] = this.#recent[rank - 1];
    this.#recent[0] = distance;
  }

  #length(base: number, position: number): number {
    if (!this.#bit(base)) return 2 + this.#tree(base + 2 + 8 * position, 3);
    if (!this.#bit(base + 1)) return 10 + this.#tree(base + 130 + 8 * position, 3);
    return 18 + this.#tree(base + 258, 8);
  }

  #tree(base: number, bits: number): number {
    let node = 1;
    while (node >> bits === 0) node = 2 * node + this.#bit(base + node);
    return node - (1 << bits);
  }

  #reversedTree(base: number, bits: number): number {
    const forward = this.#tree(base, bits);
    let reversed = 0;
    for (let place = 0; place < bits; place++) reversed = 2 * reversed + ((forward >> place) & 1);
    return reversed;
  }

  #evenBits(count: number): number {
    const coder = this.#coder;
    let value = 0;
    for (; count > 0; count--) {
      coder[0] >>>= 1;
      const bit = coder[1] >= coder[0] ? 1 : 0;
      if (bit) coder[1] -= coder[0];
      value = 2 * value + bit;
      this.#refill();
    }
    return value;
  }

  /** One bit, whose chance of being 0 is kept at `index`, in 2,048ths. */
  #bit(index: number): number {
    const coder = this.#coder;
    const chance = this.#chances[index];
    const bound = (coder[0] >>> 11) * chance;
    const bit = coder[1] >= bound ? 1 : 0;
    coder[0] = bit ? coder[0] - bound : bound;
    if (bit) coder[1] -= bound;
    this.#chances[index] = bit ? chance - (chance >> 5) : chance + ((2048 - chance) >> 5);
    this.#refill();
    return bit;
  }

  #refill(): void {
    const coder = this.#coder;
    if (coder[0] >>> 24 !== 0) return;
    coder[0] <<= 8;
    coder[1] = (coder[1] << 8) | this.#input[this.#read++];
  }
}
