// Plain Node Kayles on the grids of 3 rows and 1 to 21 columns: a full mex over connected sets of
// squares, as bit masks, up to translation and symmetry. A column is three bits.
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <unordered_map>

using Squares = std::uint64_t;

constexpr Squares TOP_ROW = 0x1249249249249249ULL;
constexpr Squares BOTTOM_ROW = TOP_ROW << 2;

static std::unordered_map<Squares, int> known;

static int value_of_connected(Squares squares);

static Squares with_neighbours(Squares squares) {
    return squares | squares << 3 | squares >> 3 | (squares & ~BOTTOM_ROW) << 1 |
           (squares & ~TOP_ROW) >> 1;
}

static Squares upside_down(Squares squares) {
    return (squares & TOP_ROW) << 2 | (squares & BOTTOM_ROW) >> 2 | (squares & TOP_ROW << 1);
}

static int value(Squares squares) {
    int total = 0;
    while (squares) {
        Squares component = squares & -squares;
        for (Squares grown; (grown = with_neighbours(component) & squares) != component;) {
            component = grown;
        }
        squares ^= component;
        total ^= value_of_connected(component);
    }
    return total;
}

static int value_of_connected(Squares squares) {
    while (!(squares & 7)) squares >>= 3;
    Squares reversed = 0;
    for (Squares rest = squares; rest; rest >>= 3) reversed = reversed << 3 | (rest & 7);
    squares = std::min({squares, reversed, upside_down(squares), upside_down(reversed)});
    auto found = known.find(squares);
    if (found != known.end()) return found->second;
    std::uint64_t taken = 0;
    for (Squares rest = squares; rest; rest &= rest - 1) {
        taken |= 1ULL << value(squares & ~with_neighbours(rest & -rest));
    }
    return known[squares] = __builtin_ctzll(~taken);
}

int main() {
    for (int columns = 1; columns <= 21; columns++) {
        std::printf("%d:%d ", columns, value((1ULL << 3 * columns) - 1));
    }
}
