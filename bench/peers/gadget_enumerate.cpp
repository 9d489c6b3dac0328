// Lists the connected, satisfiable networks of up to SIZE constraints ONE(a, b, c), nearly up to
// renaming, and projects each on all its sets of up to four variables.
//
// Usage: gadget_enumerate SIZE
// Prints "arity table size" for each relation, when it first appears. Bit i of the table is the
// tuple that spells i. The columns come in only one of their orders.
#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <unordered_set>
#include <vector>

using Network = std::string;  // three variables for each constraint
using Solutions = std::vector<int>;

constexpr int MOST_VARIABLES = 20, MOST_CONSTRAINTS = 9, MOST_COLUMNS = 4;

bool is_known[MOST_COLUMNS + 1][1 << (1 << MOST_COLUMNS)];

uint64_t scramble(uint64_t x) {
    x *= 0x9E3779B97F4A7C15ULL;
    x = (x ^ x >> 29) * 0xBF58476D1CE4E5B9ULL;
    return x ^ x >> 32;
}

int variables(const Network& network) {
    return *std::max_element(network.begin(), network.end()) + 1;
}

// Colour refinement: variables that play the same part get the same colour.
std::array<uint64_t, MOST_VARIABLES> colours(const Network& network, int count) {
    std::array<uint64_t, MOST_VARIABLES> colour;
    colour.fill(1);
    for (int round = 0; round < 4; round++) {
        auto sum = colour;
        for (size_t at = 0; at < network.size(); at += 3) {
            int a = network[at], b = network[at + 1], c = network[at + 2];
            uint64_t whole = scramble(colour[a] + colour[b] + colour[c] + (a == b || b == c));
            sum[a] += whole, sum[b] += whole, sum[c] += whole;
        }
        for (int v = 0; v < count; v++) colour[v] = scramble(sum[v]);
    }
    return colour;
}

Network relabelled(const Network& network) {
    int count = variables(network), size = network.size() / 3;
    auto colour = colours(network, count);
    int order[MOST_VARIABLES], label[MOST_VARIABLES], codes[MOST_CONSTRAINTS];
    for (int v = 0; v < count; v++) order[v] = v;
    std::sort(order, order + count,
              [&](int a, int b) { return colour[a] != colour[b] ? colour[a] < colour[b] : a < b; });
    for (int v = 0; v < count; v++) label[order[v]] = v;
    for (int at = 0; at < size; at++) {
        int scope[3];
        for (int place = 0; place < 3; place++) scope[place] = label[int(network[3 * at + place])];
        std::sort(scope, scope + 3);
        codes[at] = scope[0] << 16 | scope[1] << 8 | scope[2];
    }
    std::sort(codes, codes + size);
    Network result;
    for (int at = 0; at < size; at++)
        for (int shift : {16, 8, 0}) result += char(codes[at] >> shift & 255);
    return result;
}

void extend(const Solutions& before, int known, int a, int b, int c, Solutions& after) {
    after.clear();
    int fresh = (1 << a | 1 << b | 1 << c) & ~known;
    for (int solution : before)
        for (int part = fresh;; part = (part - 1) & fresh) {
            int all = solution | part;
            if ((all >> a & 1) + (all >> b & 1) + (all >> c & 1) == 1) after.push_back(all);
            if (!part) break;
        }
}

Solutions solve(const Network& network) {
    Solutions solutions{0}, next;
    int known = 0;
    for (size_t at = 0; at < network.size(); at += 3) {
        int a = network[at], b = network[at + 1], c = network[at + 2];
        extend(solutions, known, a, b, c, next);
        solutions.swap(next);
        known |= 1 << a | 1 << b | 1 << c;
    }
    return solutions;
}

// Sets of solutions are bit masks of WORDS words; each further column splits every cell in two.
template <int WORDS>
void project(const Network& network, const Solutions& solutions) {
    int count = variables(network);
    uint64_t ones[MOST_VARIABLES][WORDS] = {};
    uint64_t cells[MOST_COLUMNS + 1][1 << MOST_COLUMNS][WORDS] = {};
    for (size_t at = 0; at < solutions.size(); at++) {
        cells[0][0][at / 64] |= 1ULL << at % 64;
        for (int v = 0; v < count; v++) ones[v][at / 64] |= uint64_t(solutions[at] >> v & 1) << at % 64;
    }
    auto add_column = [&](auto& self, int arity, int first) -> void {
        for (int v = first; v < count; v++) {
            int table = 0;
            for (int cell = 0; cell < 1 << arity; cell++) {
                uint64_t zero = 0, one = 0;
                for (int w = 0; w < WORDS; w++) {
                    zero |= cells[arity + 1][2 * cell][w] = cells[arity][cell][w] & ~ones[v][w];
                    one |= cells[arity + 1][2 * cell + 1][w] = cells[arity][cell][w] & ones[v][w];
                }
                table |= (zero != 0) << 2 * cell | (one != 0) << (2 * cell + 1);
            }
            if (!is_known[arity + 1][table]) {
                is_known[arity + 1][table] = true;
                std::printf("%d %d %zu\n", arity + 1, table, network.size() / 3);
            }
            if (arity + 1 < MOST_COLUMNS) self(self, arity + 1, v + 1);
        }
    };
    add_column(add_column, 0, 0);
}

void grow(const Network& network, const Solutions& solutions, std::unordered_set<Network>& larger) {
    int count = variables(network);
    Solutions after;
    for (int a = 0; a < count; a++)
        for (int b = a; b <= count; b++)
            for (int c = b; c <= std::max(count, b + 1); c++) {
                extend(solutions, (1 << count) - 1, a, b, c, after);
                bool is_redundant = c < count && after.size() == solutions.size();
                if (!after.empty() && !is_redundant)
                    larger.insert(relabelled(network + char(a) + char(b) + char(c)));
            }
}

int main(int, char** arguments) {
    int largest = std::min(std::atoi(arguments[1]), MOST_CONSTRAINTS);
    std::vector<Network> networks{Network{0, 1, 2}, Network{0, 0, 1}};
    for (int size = 1; size <= largest; size++) {
        std::unordered_set<Network> larger;
        for (const Network& network : networks) {
            Solutions solutions = solve(network);
            if (solutions.size() > 512) std::abort();
            solutions.size() <= 64 ? project<1>(network, solutions) : project<8>(network, solutions);
            if (size < largest) grow(network, solutions, larger);
        }
        networks.assign(larger.begin(), larger.end());
    }
}
