import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Solves each line of standard input, by trying the cell with the fewest candidates first. */
final class Solve {
    private static final long LOOP_NS = 4_000_000_000L;

    private final char[] board;
    private final int[] used = new int[27]; // the digits of each row, column and box, as bits

    private Solve(String puzzle) {
        board = puzzle.toCharArray();
        for (int cell = 0; cell < 81; cell++) {
            if (board[cell] != '.') {
                toggle(cell, 1 << (board[cell] - '1'));
            }
        }
    }

    private static int box(int cell) {
        return 18 + cell / 27 * 3 + cell % 9 / 3;
    }

    private void toggle(int cell, int bit) {
        used[cell / 9] ^= bit;
        used[9 + cell % 9] ^= bit;
        used[box(cell)] ^= bit;
    }

    private boolean search() {
        int best = -1;
        int options = 0x3FF;
        for (int cell = 0; cell < 81 && Integer.bitCount(options) > 1; cell++) {
            if (board[cell] == '.') {
                int free = 0x1FF & ~(used[cell / 9] | used[9 + cell % 9] | used[box(cell)]);
                if (Integer.bitCount(free) < Integer.bitCount(options)) {
                    best = cell;
                    options = free;
                }
            }
        }
        if (best < 0) {
            return true;
        }
        for (; options != 0; options &= options - 1) {
            int bit = options & -options;
            board[best] = (char) ('1' + Integer.numberOfTrailingZeros(bit));
            toggle(best, bit);
            if (search()) {
                return true;
            }
            toggle(best, bit);
        }
        board[best] = '.';
        return false;
    }

    private static String answer(String puzzle) {
        Solve solver = new Solve(puzzle);
        return solver.search() ? new String(solver.board) : "unsolvable";
    }

    /** Returns the nanoseconds per puzzle of the best of many passes. */
    private static long warmLoop(List<String> puzzles) {
        long best = Long.MAX_VALUE;
        for (long end = System.nanoTime() + LOOP_NS; System.nanoTime() < end; ) {
            long start = System.nanoTime();
            long solved = puzzles.stream().filter(puzzle -> answer(puzzle).length() == 81).count();
            best = Math.min(best, (System.nanoTime() - start) / solved);
        }
        return best;
    }

    /** With an argument, it prints the time of its warm loop and no answers. */
    public static void main(String[] args) throws IOException {
        var input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.US_ASCII));
        if (args.length > 0) {
            System.out.println(warmLoop(input.lines().toList()));
            return;
        }
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            System.out.println(answer(line));
        }
    }
}
