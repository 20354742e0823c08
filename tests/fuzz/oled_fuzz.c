// The OLED board's ROM files, and any bytes as its program. An image must come back from each written form,
// and the state that it runs to must be one that a board takes.
// Seeds: tests/data/oled/counter.ihx tests/data/oled/counter-array.txt
// Words: tools/assets/rom_header.c
#include "tests/fuzz/fuzz.h"
#include "tools/assets/rom_image.h"
#include "tools/debug/diagnosis.h"
#include "tools/debug/wire_log.h"

static void hear(void *log, const ZilchOledEvent *event)
{
    transfer_log_hear(log, 1, event);
}

static void run(ZilchBytes image, Diagnostics *diag)
{
    void *memory = memory_new(zilch_oled_size(), 1);
    ZilchOled *board =
        zilch_oled_init(memory, image, (ZilchOledConfig){.profile = image.size > ZILCH_OLED_ROM_SIZE});
    TransferLog log = {0};
    zilch_oled_listen(board, (ZilchOledListener){hear, &log});
    zilch_oled_run_frame(board, false);
    zilch_oled_run_frame(board, true);
    Diagnosis diagnosis;
    diagnose_board(board, &(Symbols){0}, &diagnosis);
    diagnosis_report(&diagnosis, 2, NOWHERE, diag);
    REQUIRE(!diagnosis.is_blank || diagnosis.count > 0 || board->clues[ZILCH_CLUE_SHOWED].count > 0);
    Buffer state = {0};
    zilch_oled_write_state(board, buffer_extend(&state, zilch_oled_state_size(board)));
    REQUIRE(zilch_oled_read_state(board, buffer_bytes(&state)) == ZILCH_STATE_OK);
    buffer_free(&state);
    transfer_log_free(&log);
    free(memory);
}

static void require_round_trip(ZilchBytes image, void (*write)(ZilchBytes, Buffer *),
                               bool (*parse)(const Source *, Buffer *, Diagnostics *), Diagnostics *diag)
{
    Buffer text = {0}, again = {0};
    write(image, &text);
    REQUIRE(parse(fuzz_text("again", buffer_bytes(&text)), &again, diag));
    REQUIRE(again.size == image.size && memcmp(buffer_text(&again), image.data, image.size) == 0);
    buffer_free(&text);
    buffer_free(&again);
}

void fuzz(ZilchBytes input, Diagnostics *diag)
{
    static const char *const names[] = {"rom.ihx", "rom.h", "rom"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        Buffer image = {0};
        if (fuzz_explained(rom_image_read(fuzz_write(names[i], input), &image, diag), diag) &&
            image.size <= ZILCH_OLED_ROM_SIZE_32K) {
            require_round_trip(buffer_bytes(&image), rom_image_write_hex, rom_image_parse_hex, diag);
            require_round_trip(buffer_bytes(&image), rom_image_write_header, rom_image_parse_header, diag);
            run(buffer_bytes(&image), diag);
        }
        buffer_free(&image);
    }
}
