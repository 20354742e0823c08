// State files, and the OLED board's states within them. The input is a list of changes to a true file's
// sections, which are then sealed and packed again; and it is also tried as a file itself. A state that is
// taken must run on to another that is, and one that is refused must change nothing.
// Seeds: tests/data/oled/v1-counter-7.state
#include <zlib.h>

#include "core/bytes.h"
#include "core/hash.h"
#include "players/common/state_file.h"
#include "tests/fuzz/fuzz.h"
#include "tools/assets/rom_image.h"

// As docs/states.md has them. The machine's state is the first section.
enum { FILE_CHECKSUM = 12, FILE_PACKED_SIZE = 16, FILE_CONTENT_SIZE = 20, FILE_HEADER_SIZE = 24 };
enum { STATE_START = 12, STATE_CHECKSUM = STATE_START + 16, STATE_CHECKED_FROM = STATE_START + 24 };
enum { CHANGE_SIZE = 3 };

static Playthrough run;
static Buffer true_file, true_sections;

static void prepare(Diagnostics *diag)
{
    static void *memory;
    Buffer rom = {0};
    memory = memory_new(zilch_oled_size(), 1);
    REQUIRE(rom_image_read(TEST_SOURCE_DIR "/tests/data/oled/counter.ihx", &rom, diag));
    run.machine = (Machine){&machine_type_oled,
                            .board = zilch_oled_init(memory, buffer_bytes(&rom), (ZilchOledConfig){0})};
    buffer_free(&rom);
    while (run.frame < 4) {
        pad_script_add(&run.pad, (PadChange){++run.frame, ZILCH_BUTTON_B});
        machine_run_frame(run.machine, ZILCH_BUTTON_B);
    }
    saves_store(&run.saves, 3, (ZilchBytes){(const uint8_t *)"save", 4});
    state_file_encode(&run, &true_file);
    uLongf size = read_le32(true_file.data + FILE_CONTENT_SIZE);
    REQUIRE(uncompress(buffer_extend(&true_sections, size), &size, true_file.data + FILE_HEADER_SIZE,
                       true_file.size - FILE_HEADER_SIZE) == Z_OK);
}

static void seal(Buffer *file)
{
    if (file->size >= FILE_HEADER_SIZE) {
        write_le32(file->data + FILE_CHECKSUM,
                   (uint32_t)crc32_z(0, file->data + FILE_PACKED_SIZE, file->size - FILE_PACKED_SIZE));
    }
}

static void make_changed_file(ZilchBytes changes, Buffer *file)
{
    Buffer sections = {0};
    buffer_append(&sections, true_sections.data, true_sections.size);
    for (size_t at = 0; at + CHANGE_SIZE <= changes.size; at += CHANGE_SIZE) {
        sections.data[read_le16(changes.data + at) % sections.size] = changes.data[at + 2];
    }
    size_t state_end = STATE_START + zilch_oled_state_size(run.machine.board);
    write_le64(
        sections.data + STATE_CHECKSUM,
        hash_xxh64((ZilchBytes){sections.data + STATE_CHECKED_FROM, state_end - STATE_CHECKED_FROM}, 0));
    uLongf packed = compressBound(sections.size);
    buffer_append(file, true_file.data, FILE_HEADER_SIZE);
    REQUIRE(compress2(buffer_extend(file, packed), &packed, sections.data, sections.size, 0) == Z_OK);
    buffer_truncate(file, FILE_HEADER_SIZE + packed);
    write_le32(file->data + FILE_PACKED_SIZE, (uint32_t)packed);
    buffer_free(&sections);
}

// Returns whether the file was taken.
static bool try_file(Buffer *file)
{
    REQUIRE(state_file_decode(&run, buffer_bytes(&true_file)) == ZILCH_STATE_OK);
    seal(file);
    bool is_taken = state_file_decode(&run, buffer_bytes(file)) == ZILCH_STATE_OK;
    if (is_taken) {
        machine_run_frame(run.machine, ZILCH_BUTTON_A);
        machine_picture(run.machine);
    }
    Buffer after = {0};
    state_file_encode(&run, &after);
    REQUIRE(is_taken ? state_file_decode(&run, buffer_bytes(&after)) == ZILCH_STATE_OK
                     : after.size == true_file.size && memcmp(after.data, true_file.data, after.size) == 0);
    buffer_free(&after);
    return is_taken;
}

void fuzz(ZilchBytes input, Diagnostics *diag)
{
    if (!run.machine.type) {
        prepare(diag);
    }
    Buffer file = {0};
    make_changed_file(input, &file);
    REQUIRE(try_file(&file) || input.size >= CHANGE_SIZE);  // so the sealing is right
    buffer_truncate(&file, 0);
    buffer_append(&file, input.data, input.size);
    try_file(&file);
    buffer_free(&file);
}
