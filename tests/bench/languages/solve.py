"""Solves each line of standard input, trying the tightest cell first."""

import sys

UNITS = [(i // 9, 9 + i % 9, 18 + i // 27 * 3 + i % 9 // 3) for i in range(81)]


def toggle(used: list[int], cell: int, bit: int) -> None:
    for unit in UNITS[cell]:
        used[unit] ^= bit


def search(board: list[str], used: list[int]) -> bool:
    best, options = -1, 0x3FF
    for cell, (row, column, box) in enumerate(UNITS):
        if board[cell] == ".":
            free = 0x1FF & ~(used[row] | used[column] | used[box])
            if free.bit_count() < options.bit_count():
                best, options = cell, free
                if free.bit_count() <= 1:
                    break
    if best < 0:
        return True
    for digit in range(9):
        if options >> digit & 1:
            board[best] = str(digit + 1)
            toggle(used, best, 1 << digit)
            if search(board, used):
                return True
            toggle(used, best, 1 << digit)
    board[best] = "."
    return False


def answer(puzzle: str) -> str:
    board, used = list(puzzle), [0] * 27
    for cell, symbol in enumerate(board):
        if symbol != ".":
            toggle(used, cell, 1 << (int(symbol) - 1))
    return "".join(board) if search(board, used) else "unsolvable"


for line in sys.stdin:
    print(answer(line.strip()), flush=True)
