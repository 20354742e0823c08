#include "players/common/state_file.h"

#include <zlib.h>

#include "core/bytes.h"

#define SIGNATURE "ZILCHSF"  // with its closing zero

enum { FILE_VERSION = 1, SECTION_VERSION = 1 };
enum {
    HEADER_VERSION = 8,
    HEADER_CHECKSUM = 12,
    HEADER_PACKED_SIZE = 16,
    HEADER_CONTENT_SIZE = 20,
    HEADER_SIZE = 24
};
enum { TAG_SIZE = 4, SECTION_HEADER_SIZE = 12, RUN_SIZE = 5, CHANGE_SIZE = 5, SAVE_HEADER_SIZE = 3 };

static uint32_t checksum(const uint8_t *file, size_t size)
{
    return (uint32_t)crc32_z(0, file + HEADER_PACKED_SIZE, size - HEADER_PACKED_SIZE);
}

// ---- Writing

// Returns the room for the section's content.
static uint8_t *add_section(Buffer *content, const char *tag, size_t size)
{
    buffer_append(content, tag, TAG_SIZE);
    buffer_append_le32(content, SECTION_VERSION);
    buffer_append_le32(content, (uint32_t)size);
    return buffer_extend(content, size);
}

static void add_sections(Playthrough *run, Buffer *content)
{
    run->machine.type->write_state(run->machine,
                                   add_section(content, "CONS", run->machine.type->state_size(run->machine)));
    uint8_t *at = add_section(content, "RUN ", RUN_SIZE);
    write_le32(at, run->frame);
    at[4] = run->saves.loaded_a_file;
    at = add_section(content, "PAD ", run->pad.count * CHANGE_SIZE);
    for (size_t i = 0; i < run->pad.count; i++, at += CHANGE_SIZE) {
        write_le32(at, run->pad.changes[i].frame);
        at[4] = run->pad.changes[i].buttons;
    }
    for (unsigned number = 0; number < ZILCH_SAVE_COUNT; number++) {
        const Save *save = saves_look_for(&run->saves, number);
        if (save->exists) {
            at = add_section(content, "SAVE", SAVE_HEADER_SIZE + save->content.size);
            write_le16(at, (uint16_t)number);
            at[2] = save->is_inherited;
            memcpy(at + SAVE_HEADER_SIZE, buffer_text(&save->content), save->content.size);
        }
    }
}

void state_file_encode(Playthrough *run, Buffer *file)
{
    Buffer content = {0};
    add_sections(run, &content);
    size_t start = file->size;
    uLongf packed = compressBound((uLong)content.size);
    uint8_t *header = buffer_extend(file, HEADER_SIZE + packed);
    // With room for the worst case, only an allocation can fail.
    int status = compress2(header + HEADER_SIZE, &packed, content.data, (uLong)content.size, 3);
    memory_checked(status == Z_OK ? header : NULL);
    memcpy(header, SIGNATURE, sizeof SIGNATURE);
    write_le32(header + HEADER_VERSION, FILE_VERSION);
    write_le32(header + HEADER_PACKED_SIZE, (uint32_t)packed);
    write_le32(header + HEADER_CONTENT_SIZE, (uint32_t)content.size);
    write_le32(header + HEADER_CHECKSUM, checksum(header, HEADER_SIZE + packed));
    buffer_truncate(file, start + HEADER_SIZE + packed);
    buffer_free(&content);
}

// ---- Reading

// Each is absent while its `data` is NULL.
typedef struct Sections {
    ZilchBytes machine, run, pad, saves[ZILCH_SAVE_COUNT];
} Sections;

static ZilchStateStatus unpack(ZilchBytes file, Buffer *content)
{
    if (file.size < HEADER_SIZE) {
        return ZILCH_STATE_TRUNCATED;
    }
    uint32_t version = read_le32(file.data + HEADER_VERSION),
             packed = read_le32(file.data + HEADER_PACKED_SIZE);
    uLongf size = read_le32(file.data + HEADER_CONTENT_SIZE);
    if (version > FILE_VERSION) {
        return ZILCH_STATE_TOO_NEW;
    }
    if (packed > file.size - HEADER_SIZE) {
        return ZILCH_STATE_TRUNCATED;
    }
    if (version == 0 || size > STATE_FILE_MAX_CONTENT ||
        read_le32(file.data + HEADER_CHECKSUM) != checksum(file.data, file.size)) {
        return ZILCH_STATE_DAMAGED;
    }
    uint8_t *room = buffer_extend(content, size);
    return uncompress(room, &size, file.data + HEADER_SIZE, packed) == Z_OK && size == content->size
               ? ZILCH_STATE_OK
               : ZILCH_STATE_DAMAGED;
}

// Where a section belongs, or NULL for one that this version of Zilch does not know.
static ZilchBytes *place_of(Sections *sections, const uint8_t *tag, ZilchBytes section)
{
    if (memcmp(tag, "SAVE", TAG_SIZE) == 0 && section.size >= SAVE_HEADER_SIZE) {
        return read_le16(section.data) < ZILCH_SAVE_COUNT ? &sections->saves[read_le16(section.data)] : NULL;
    }
    return memcmp(tag, "CONS", TAG_SIZE) == 0   ? &sections->machine
           : memcmp(tag, "RUN ", TAG_SIZE) == 0 ? &sections->run
           : memcmp(tag, "PAD ", TAG_SIZE) == 0 ? &sections->pad
                                                : NULL;
}

static bool pad_is_in_order(ZilchBytes pad, uint32_t last_frame)
{
    uint32_t previous = 0;
    for (size_t at = 0; at + CHANGE_SIZE <= pad.size; at += CHANGE_SIZE) {
        uint32_t frame = read_le32(pad.data + at);
        if (frame <= previous || frame > last_frame) {
            return false;
        }
        previous = frame;
    }
    return pad.size % CHANGE_SIZE == 0;
}

static ZilchStateStatus find_sections(ZilchBytes rest, Sections *sections)
{
    while (rest.size >= SECTION_HEADER_SIZE && read_le32(rest.data + 8) <= rest.size - SECTION_HEADER_SIZE) {
        ZilchBytes section = {rest.data + SECTION_HEADER_SIZE, read_le32(rest.data + 8)};
        ZilchBytes *place = place_of(sections, rest.data, section);
        if (place && read_le32(rest.data + TAG_SIZE) > SECTION_VERSION) {
            return ZILCH_STATE_TOO_NEW;
        }
        if (place) {
            *place = section;
        }
        rest = (ZilchBytes){section.data + section.size, rest.size - SECTION_HEADER_SIZE - section.size};
    }
    bool is_sound = rest.size == 0 && sections->machine.data && sections->run.size == RUN_SIZE &&
                    pad_is_in_order(sections->pad, read_le32(sections->run.data));
    return is_sound ? ZILCH_STATE_OK : ZILCH_STATE_DAMAGED;
}

static ZilchStateStatus take_sections(Playthrough *run, const Sections *sections)
{
    ZilchStateStatus status = run->machine.type->read_state(run->machine, sections->machine);
    if (status != ZILCH_STATE_OK) {
        return status;
    }
    run->frame = sections->run.data ? read_le32(sections->run.data) : 0;
    run->saves.loaded_a_file = sections->run.data && sections->run.data[4];
    run->pad.count = 0;
    for (size_t at = 0; at < sections->pad.size; at += CHANGE_SIZE) {
        pad_script_add(&run->pad,
                       (PadChange){read_le32(sections->pad.data + at), sections->pad.data[at + 4]});
    }
    for (unsigned number = 0; number < ZILCH_SAVE_COUNT; number++) {
        ZilchBytes save = sections->saves[number];
        ZilchBytes content =
            save.data ? (ZilchBytes){save.data + SAVE_HEADER_SIZE, save.size - SAVE_HEADER_SIZE} : save;
        saves_resume(&run->saves, number, content, save.data && save.data[2]);
    }
    return ZILCH_STATE_OK;
}

ZilchStateStatus state_file_decode(Playthrough *run, ZilchBytes file)
{
    // Any other file may be a console's state alone, as a libretro front end keeps it.
    if (file.size < sizeof SIGNATURE || memcmp(file.data, SIGNATURE, sizeof SIGNATURE) != 0) {
        return take_sections(run, &(Sections){.machine = file});
    }
    Buffer content = {0};
    Sections sections = {0};
    ZilchStateStatus status = unpack(file, &content);
    if (status == ZILCH_STATE_OK) {
        status = find_sections(buffer_bytes(&content), &sections);
    }
    if (status == ZILCH_STATE_OK) {
        status = take_sections(run, &sections);
    }
    buffer_free(&content);
    return status;
}

bool state_file_report(ZilchStateStatus status, const char *path, Diagnostics *diag)
{
    static const char *const remedies[] = {
        [ZILCH_STATE_FOREIGN] = "name a file that --save-state or the player's key for states wrote",
        [ZILCH_STATE_TRUNCATED] = "copy the whole file again, or use another state",
        [ZILCH_STATE_DAMAGED] = "copy the file again, or use another state",
        [ZILCH_STATE_TOO_NEW] = "update Zilch",
        [ZILCH_STATE_OTHER_GAME] = "use the package that made it; a pad script (--record) outlasts a rebuild",
    };
    if (status != ZILCH_STATE_OK) {
        diag_error(diag, place_file(path), "%s", zilch_state_status_text(status));
        diag_help(diag, "%s", remedies[status]);
    }
    return status == ZILCH_STATE_OK;
}
