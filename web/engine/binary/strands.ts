// WebAssembly packs about a tenth better with like bytes together: opcodes, locals, constants, offsets and so on.
// One walk over the code tells each byte's strand from the bytes before it, and serves both directions. So any bytes
// come back as they were; an instruction that the walk does not know only packs worse.

const [PLAIN, OPCODE, LOCAL, CONSTANT, OFFSET, LABEL, CALLEE, FLOAT, SIZE, STRANDS] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
const CODE_SECTION = 10;

/** Moves the next byte between the binary and a strand, and gives it. */
type Move = (strand: number) => number;

class Walk {
  #done = 0;

  constructor(
    readonly length: number,
    readonly move: Move,
  ) {}

  module(): void {
    this.#bytes(PLAIN, 8);
    while (this.#done < this.length) {
      const [section, size] = [this.#byte(PLAIN), this.#number(PLAIN)];
      if (section !== CODE_SECTION) this.#bytes(PLAIN, size);
      else for (let left = this.#number(PLAIN); left > 0 && this.#done < this.length; left--) this.#function();
    }
  }

  #function(): void {
    const end = Math.min(this.length, this.#number(SIZE) + this.#done);
    this.#numbers(SIZE, 2 * this.#number(SIZE)); // its locals
    while (this.#done < end) this.#instruction();
  }

  #instruction(): void {
    const opcode = this.#byte(OPCODE);
    if (opcode >= 0x20 && opcode <= 0x22) this.#number(LOCAL);
    else if (opcode >= 0x28 && opcode <= 0x3e) this.#memoryAccess();
    else if (opcode === 0x41 || opcode === 0x42) this.#number(CONSTANT);
    else if (opcode === 0x43 || opcode === 0x44) this.#bytes(FLOAT, opcode === 0x43 ? 4 : 8);
    else if (opcode === 0x10) this.#number(CALLEE);
    else if (opcode === 0x0c || opcode === 0x0d) this.#number(LABEL);
    else if (opcode === 0x0e) this.#numbers(LABEL, this.#number(LABEL) + 1);
    else if (opcode === 0xfd) this.#vectorInstruction();
    else if (opcode >= 0x02 && opcode <= 0x06 && opcode !== 0x05) this.#number(OPCODE); // a block's type
  }

  #vectorInstruction(): void {
    const opcode = this.#number(OPCODE);
    const isLaneAccess = opcode >= 84 && opcode <= 91;
    if (opcode <= 11 || isLaneAccess || opcode === 92 || opcode === 93) this.#memoryAccess();
    if (opcode === 12 || opcode === 13) this.#bytes(FLOAT, 16);
    if (isLaneAccess || (opcode >= 21 && opcode <= 34)) this.#byte(OPCODE);
  }

  #memoryAccess(): void {
    this.#number(OPCODE); // the alignment
    this.#number(OFFSET);
  }

  #byte(strand: number): number {
    return this.#done++ < this.length ? this.move(strand) : 0;
  }

  #bytes(strand: number, count: number): void {
    for (; count > 0 && this.#done < this.length; count--) this.#byte(strand);
  }

  /** In LEB128. */
  #number(strand: number): number {
    for (let value = 0, shift = 0; ; shift += 7) {
      const byte = this.#byte(strand);
      value |= (byte & 127) << shift;
      if (byte < 128) return value;
    }
  }

  #numbers(strand: number, count: number): void {
    for (; count > 0 && this.#done < this.length; count--) this.#number(strand);
  }
}

/** Where each strand starts, as 32-bit numbers, and then the strands. */
export function unravel(binary: Uint8Array): Uint8Array {
  const strands = Array.from({ length: STRANDS }, (): number[] => []);
  let at = 0;
  new Walk(binary.length, (strand) => (strands[strand].push(binary[at]), binary[at++])).module();
  const result = new Uint8Array(4 * STRANDS + binary.length);
  let start = 4 * STRANDS;
  for (const [index, bytes] of strands.entries()) {
    new DataView(result.buffer).setUint32(4 * index, start, true);
    result.set(bytes, start);
    start += bytes.length;
  }
  return result;
}

export function weave(strands: Uint8Array): Uint8Array<ArrayBuffer> {
  const header = new DataView(strands.buffer, strands.byteOffset);
  const next = Int32Array.from({ length: STRANDS }, (_, index) => header.getUint32(4 * index, true));
  const binary = new Uint8Array(strands.length - 4 * STRANDS);
  let at = 0;
  new Walk(binary.length, (strand) => (binary[at++] = strands[next[strand]++])).module();
  return binary;
}
