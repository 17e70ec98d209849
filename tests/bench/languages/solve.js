// Solves each line of standard input, by trying the cell with the fewest candidates first.
"use strict";

const readline = require("readline");

/** @type {(cell: number) => number} */
const row = (cell) => Math.floor(cell / 9);
/** @type {(cell: number) => number} */
const column = (cell) => 9 + (cell % 9);
/** @type {(cell: number) => number} */
const box = (cell) => 18 + Math.floor(cell / 27) * 3 + Math.floor((cell % 9) / 3);
/** @type {(bits: number) => number} */
const count = (bits) => (bits ? 1 + count(bits & (bits - 1)) : 0);

/** @type {(used: Int32Array, cell: number, bit: number) => void} */
function toggle(used, cell, bit) {
    used[row(cell)] ^= bit;
    used[column(cell)] ^= bit;
    used[box(cell)] ^= bit;
}

/** @type {(board: Uint8Array, used: Int32Array) => boolean} */
function search(board, used) {
    let best = -1;
    let options = 0;
    for (let cell = 0, fewest = 10; cell < 81 && fewest > 1; cell++) {
        if (!board[cell]) {
            const free = 0x1ff & ~(used[row(cell)] | used[column(cell)] | used[box(cell)]);
            if (count(free) < fewest) {
                best = cell;
                options = free;
                fewest = count(free);
            }
        }
    }
    if (best < 0) {
        return true;
    }
    for (; options; options &= options - 1) {
        const bit = options & -options;
        board[best] = 32 - Math.clz32(bit);
        toggle(used, best, bit);
        if (search(board, used)) {
            return true;
        }
        toggle(used, best, bit);
    }
    board[best] = 0;
    return false;
}

readline.createInterface({ input: process.stdin }).on("line", (puzzle) => {
    const board = Uint8Array.from(puzzle, (symbol) => Number(symbol) || 0);
    const used = new Int32Array(27);
    board.forEach((digit, cell) => toggle(used, cell, (1 << digit) >> 1));
    console.log(search(board, used) ? board.join("") : "unsolvable");
});
