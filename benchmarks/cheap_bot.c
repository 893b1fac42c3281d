/* A bot that costs next to nothing, so that a game's CPU time is the engine's. It keeps up to 40 ships, which mine,
   move on to the richest free neighbour, and return to the yard when they are well laden. It assumes Halite III's
   usual numbers. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CELLS = 64 * 64, FLEET = 40, PRICE = 1000, LADEN = 600, POOR = 30, LAST_BUILD = 300 };

static int size, lumen[CELLS];
static char taken[CELLS], returning[CELLS];

static int number(void) {
    int letter, value = 0;
    do letter = getchar_unlocked();
    while (letter == ' ' || letter == '\n');
    if (letter == EOF) exit(0);
    for (; letter >= '0'; letter = getchar_unlocked()) value = 10 * value + letter - '0';
    return value;
}

static int place(void) {
    int x = number();
    return number() * size + x;
}

static int apart(int one, int other) { return abs(one - other) * 2 < size ? abs(one - other) : size - abs(one - other); }

static int steps(int one, int other) { return apart(one % size, other % size) + apart(one / size, other / size); }

static void move(int ship, int cell, int yard) {
    static const int across[] = {0, 0, 1, -1}, down[] = {-1, 1, 0, 0};
    int way = -1, goal = cell, best = 0;
    for (int side = 0; side < 4; side++) {
        int next = (cell / size + down[side] + size) % size * size + (cell + across[side] + size) % size;
        int worth = rand() % 30 + (returning[ship] ? -100 * steps(next, yard) : lumen[next] + 12 * steps(next, yard));
        if (!taken[next] && (way < 0 || worth > best)) way = side, goal = next, best = worth;
    }
    taken[cell] = 0, taken[goal] = 1;
    printf("m %d %c ", ship, "onsew"[way + 1]);
}

int main(void) {
    while (getchar() > '\n') continue; /* The constants. */
    int players = number(), me = number(), yard_x = 0, yard_y = 0;
    for (int i = 0; i < players; i++) {
        int player = number(), x = number(), y = number();
        if (player == me) yard_x = x, yard_y = y;
    }
    size = number(), number();
    int yard = yard_y * size + yard_x;
    for (int cell = 0; cell < size * size; cell++) lumen[cell] = number();
    puts("cheap");

    for (;;) {
        fflush(stdout);
        int turn = number(), count = 0, bank = 0, id[FLEET], cell[FLEET], cargo[FLEET];
        memset(taken, 0, size * size);
        for (int i = 0; i < players; i++) {
            int player = number(), ships = number(), relays = number(), their_bank = number();
            if (player == me) bank = their_bank;
            while (ships--) {
                int ship = number(), at = place(), load = number();
                taken[at] = 1;
                if (player == me) id[count] = ship, cell[count] = at, cargo[count++] = load;
            }
            while (relays--) number(), place();
        }
        for (int changed = number(); changed--;) {
            int at = place();
            lumen[at] = number();
        }
        for (int i = 0; i < count; i++) {
            int here = lumen[cell[i]];
            returning[id[i]] = cell[i] != yard && (returning[id[i]] || cargo[i] >= LADEN);
            if (cargo[i] >= here / 10 && (returning[id[i]] || here < POOR)) move(id[i], cell[i], yard);
            else printf("m %d o ", id[i]);
        }
        puts(bank >= PRICE && count < FLEET && turn < LAST_BUILD && !taken[yard] ? "g" : "");
    }
}
