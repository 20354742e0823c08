// States: docs/states.md, "Format". A header, then sections, each with its tag, version and length.
#include "core/bytes.h"
#include "core/console/machine.h"
#include "core/hash.h"
#include "core/state_header.h"

static void walk_cpu(ZilchConsole *console, StateWalk *walk)
{
    uint32_t cycles = z80_walk_state(&console->cpu, walk);
    beam_walk_state(&console->beam, cycles, walk);
}

static void walk_maths(ZilchConsole *console, StateWalk *walk)
{
    state_u8(walk, &console->random8_index);
    state_u16(walk, &console->random16_index);
    noise_walk_state(&console->noise, walk);
}

static void walk_sound(ZilchConsole *console, StateWalk *walk)
{
    sound_walk_state(&console->sound, walk);
}

static void walk_memory(ZilchConsole *console, StateWalk *walk)
{
    Memory *memory = &console->memory;
    console->bank_stamps[memory->ram_bank] += walk->pass == STATE_READ;
    state_bytes(walk, memory->rom_slot, sizeof memory->rom_slot);
    state_u8(walk, &memory->ram_bank);
    state_bytes(walk, memory->vram, sizeof memory->vram);
    state_bytes(walk, memory->main_ram, sizeof memory->main_ram);
}

static void walk_picture(ZilchConsole *console, StateWalk *walk)
{
    video_walk_state(&console->video, walk);
}

static void walk_bank(ZilchConsole *console, unsigned bank, StateWalk *walk)
{
    console->bank_stamps[bank] += walk->pass == STATE_READ;
    state_bytes(walk, console->memory.extra_ram[bank], ZILCH_BANK_SIZE);
}

static void walk_extra_ram(ZilchConsole *console, StateWalk *walk)
{
    for (unsigned bank = 0; bank < EXTRA_RAM_BANKS; bank++) {
        walk_bank(console, bank, walk);
    }
}

typedef struct Section {
    const char *tag;
    uint32_t version;
    void (*walk)(ZilchConsole *console, StateWalk *walk);
    unsigned part;  // for extra RAM, its first
} Section;

static const Section sections[] = {
    {"CPU ", 1, walk_cpu, ZILCH_PART_REST},        {"MATH", 1, walk_maths, ZILCH_PART_REST},
    {"SND ", 1, walk_sound, ZILCH_PART_REST},      {"MEM ", 1, walk_memory, ZILCH_PART_REST},
    {"PICT", 1, walk_picture, ZILCH_PART_PICTURE}, {"XRAM", 1, walk_extra_ram, 0},
};

enum { SECTION_COUNT = COUNT_OF(sections) };

static StateWalk walk_section(ZilchConsole *console, const Section *section, StateWalk walk)
{
    section->walk(console, &walk);
    return walk;
}

static size_t section_length(ZilchConsole *console, const Section *section, uint32_t version)
{
    return walk_section(console, section, (StateWalk){.pass = STATE_MEASURE, .version = version}).offset;
}

// ---- Whole states

static uint64_t game_hash(ZilchConsole *console)
{
    const ZilchPackage *package = &console->package;
    if (console->game_hash == 0) {
        console->game_hash =
            hash_xxh64(package->effects, hash_xxh64(package->music, hash_xxh64(package->rom, 0)));
    }
    return console->game_hash;
}

size_t zilch_console_state_size(ZilchConsole *console)
{
    size_t size = STATE_HEADER_SIZE;
    for (const Section *section = sections; section < sections + SECTION_COUNT; section++) {
        size += STATE_SECTION_HEADER_SIZE + section_length(console, section, section->version);
    }
    return size;
}

void zilch_console_write_state(ZilchConsole *console, uint8_t *state)
{
    size_t size = STATE_HEADER_SIZE;
    for (const Section *section = sections; section < sections + SECTION_COUNT; section++) {
        uint8_t *at = state + size;
        StateWalk walk = {
            .pass = STATE_WRITE, .out = at + STATE_SECTION_HEADER_SIZE, .version = section->version};
        section->walk(console, &walk);
        state_section_write_header(at, section->tag, section->version, walk.offset);
        size += STATE_SECTION_HEADER_SIZE + walk.offset;
    }
    state_header_write(state, size, game_hash(console));
}

static ZilchStateStatus take_sections(ZilchConsole *console, const uint8_t *state, StatePass pass)
{
    for (const Section *section = sections; section < sections + SECTION_COUNT; section++) {
        StateSection found = state_section_find(state, section->tag);
        uint32_t version = found.version;
        if (version > section->version) {
            return ZILCH_STATE_TOO_NEW;
        }
        if (version == 0 || found.body.size != section_length(console, section, version)) {
            return ZILCH_STATE_DAMAGED;
        }
        StateWalk walk = {.pass = pass, .in = found.body.data, .version = version};
        if (walk_section(console, section, walk).refused) {
            return ZILCH_STATE_DAMAGED;
        }
    }
    return ZILCH_STATE_OK;
}

ZilchStateStatus zilch_console_read_state(ZilchConsole *console, ZilchBytes state)
{
    ZilchStateStatus status = state_header_check(state, game_hash(console));
    if (status == ZILCH_STATE_OK) {
        status = take_sections(console, state.data, STATE_CHECK);
    }
    if (status == ZILCH_STATE_OK) {
        take_sections(console, state.data, STATE_READ);
        bus_connect(console);
    }
    return status;
}

const char *zilch_state_status_text(ZilchStateStatus status)
{
    switch (status) {
    case ZILCH_STATE_OK: break;
    case ZILCH_STATE_FOREIGN: return "not a Zilch state";
    case ZILCH_STATE_TRUNCATED: return "the state is truncated";
    case ZILCH_STATE_DAMAGED: return "the state is damaged";
    case ZILCH_STATE_TOO_NEW: return "the state is from a later version of Zilch";
    case ZILCH_STATE_OTHER_GAME: return "the state is of another game, or another build of this one";
    }
    return "the state is sound";
}

// ---- Parts

static StateWalk walk_part(ZilchConsole *console, unsigned part, StateWalk walk)
{
    if (part < EXTRA_RAM_BANKS) {
        walk_bank(console, part, &walk);
        return walk;
    }
    for (const Section *section = sections; section < sections + SECTION_COUNT; section++) {
        if (section->part == part) {
            walk.version = section->version;
            section->walk(console, &walk);
        }
    }
    return walk;
}

size_t zilch_console_part_size(ZilchConsole *console, unsigned part)
{
    return walk_part(console, part, (StateWalk){.pass = STATE_MEASURE}).offset;
}

void zilch_console_write_part(ZilchConsole *console, unsigned part, uint8_t *bytes)
{
    walk_part(console, part, (StateWalk){.pass = STATE_WRITE, .out = bytes});
}

bool zilch_console_read_part(ZilchConsole *console, unsigned part, const uint8_t *bytes)
{
    if (walk_part(console, part, (StateWalk){.pass = STATE_CHECK, .in = bytes}).refused) {
        return false;
    }
    walk_part(console, part, (StateWalk){.pass = STATE_READ, .in = bytes});
    bus_connect(console);
    return true;
}

// The CPU writes to the selected bank unseen.
uint32_t zilch_console_bank_stamp(ZilchConsole *console, uint8_t bank)
{
    return console->bank_stamps[bank] += bank == console->memory.ram_bank;
}
