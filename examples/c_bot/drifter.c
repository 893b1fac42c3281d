/* A Lumen bot that speaks the Halite III protocol itself. Its ships drift east along the yard's row, mine what is
   worth it, and deliver each time that they come round the torus. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SIZE = 64, FLEET = 5 };

static char constants[4096];
static int cells[MAX_SIZE][MAX_SIZE];

static int constant(const char *quoted_name) { return atoi(strchr(strstr(constants, quoted_name), ':') + 1); }

static long next(void) {
    long number;
    if (scanf("%ld", &number) != 1) exit(0); /* The game is over. */
    return number;
}

int main(int argc, char **argv) {
    int poor = argc > 1 ? atoi(argv[1]) : 40, yard_x = 0;
    if (!fgets(constants, sizeof constants, stdin)) return 1;
    int hold = constant("\"MAX_ENERGY\""), price = constant("\"NEW_ENTITY_ENERGY_COST\"");
    int fuel_divisor = constant("\"MOVE_COST_RATIO\""), players = next(), me = next(), row = 0;
    for (int i = 0; i < players; i++) {
        int player = next(), x = next(), y = next();
        if (player == me) yard_x = x, row = y;
    }
    int size = next();
    next();
    for (int y = 0; y < size; y++)
        for (int x = 0; x < size; x++) cells[y][x] = next();
    puts("drifter");

    for (;;) {
        fflush(stdout);
        int turn = next(), count = 0, id[FLEET], column[FLEET], cargo[FLEET], taken[MAX_SIZE] = {0};
        long bank = 0;
        for (int i = 0; i < players; i++) {
            int player = next(), ships = next(), relays = next();
            long their_bank = next();
            if (player == me) bank = their_bank;
            while (ships--) {
                int ship = next(), x = next(), y = next(), load = next();
                if (y == row) taken[x] = 1;
                if (player == me) id[count] = ship, column[count] = x, cargo[count++] = load;
            }
            for (relays *= 3; relays--;) next();
        }
        for (int changed = next(); changed--;) {
            int x = next(), y = next();
            cells[y][x] = next();
        }

        for (int i = 0; i < count; i++) {
            int here = cells[row][column[i]], east = (column[i] + 1) % size;
            int mines = (here > poor && cargo[i] < hold) || cargo[i] < here / fuel_divisor;
            if (!mines && !taken[east]) printf("m %d e ", id[i]), taken[east] = 1;
        }
        if (turn < 50 && count < FLEET && bank >= price && !taken[yard_x]) {
            fprintf(stderr, "building ship number %d\n", count + 1); /* stderr is the log. */
            printf("g");
        }
        puts("");
    }
}
