// Times `zilch vgsasm` on programs of 5,000 and 50,000 lines. ZILCH_PEER_VGSASM may give the command of
// another assembler for the dialect, which must make the same bytes.
#include <string.h>
#include <unistd.h>

#include "base/output.h"
#include "bench/support/bench.h"

#define SOURCE BENCH_BUILD_DIR "/assembler_bench.asm"
#define OUTPUT BENCH_BUILD_DIR "/assembler_bench.bin"

enum { ROUTINE_LINES = 25, PEER_SECONDS = 3 };

static const char header[] = "#define STEP 3\n"
                             "enum Mode {\n    idle\n    busy\n}\n"
                             "struct Ship $C000 {\n    x ds.w 1\n    mode ds.b 1\n}\n"
                             "#macro set_mode(value) {\n    ld (hl), value\n}\n"
                             "    nop\n";

// A routine has few bytes for its lines, so that the larger program fits the address space.
static void write_source(int lines)
{
    Buffer text = {0};
    buffer_printf(&text, "%s", header);
    for (int i = 0, count = lines / ROUTINE_LINES; i < count; i++) {
        buffer_printf(
            &text,
            "; Routine %d moves a ship.\n"
            "move_%d:\n    push bc\n    ld hl, Ship[%d].mode\n    set_mode(Mode.busy)\n    b = STEP * 2 + "
            "1\n\n"
            "@again\n    ld a, (hl++)\n    add a, c    ; the speed\n    c = a\n    djnz @again\n\n"
            "    or a\n    jr z, @done\n    ex de, hl\n    call move_%d\n    ex de, hl\n    xor b\n    rlca\n"
            "@done\n    ld (de), a\n    pop bc\n    ret\n\n",
            i, i, i % 100, (i + 7) % count);
    }
    Diagnostics diag = {0};
    if (!file_write(SOURCE, buffer_bytes(&text), &diag)) {
        fputs(buffer_text(&diag.text), stderr);
        exit(EXIT_FAILURE);
    }
    buffer_free(&text);
}

// Returns the best time, and what was made. A slow peer gets fewer rounds.
static double measure(const char *peer, Buffer *made)
{
    double best = 0, total = 0;
    unlink(OUTPUT);
    for (int round = 0; round < BENCH_ROUNDS && total < PEER_SECONDS; round++) {
        Cost cost = peer ? bench_peer(peer, WORDS("-o", OUTPUT, SOURCE))
                         : bench_program(WORDS(ZILCH_PROGRAM, "vgsasm", "-o", OUTPUT, SOURCE));
        best = round == 0 || cost.cpu_seconds < best ? cost.cpu_seconds : best;
        total += cost.cpu_seconds;
    }
    *made = bench_read(OUTPUT);
    return best;
}

int main(void)
{
    const char *peer = getenv("ZILCH_PEER_VGSASM");
    bool agree = true;
    printf("%-12s %10s %10s %10s\n", "Assembler", "ms", "peer ms", "ratio");
    for (int lines = 5000; lines <= 50000; lines *= 10) {
        write_source(lines);
        Buffer ours = {0}, theirs = {0};
        double seconds = measure(NULL, &ours);
        printf("%6d lines %10.1f", lines, seconds * 1e3);
        if (peer) {
            double peer_seconds = measure(peer, &theirs);
            bool same = ours.size == theirs.size && memcmp(ours.data, theirs.data, ours.size) == 0;
            printf(" %10.1f %9.0fx%s", peer_seconds * 1e3, peer_seconds / seconds,
                   same ? "" : "  (the bytes differ)");
            agree &= same;
        }
        printf("\n");
        buffer_free(&ours);
        buffer_free(&theirs);
    }
    return agree ? EXIT_SUCCESS : EXIT_FAILURE;
}
