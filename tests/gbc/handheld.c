#include "tests/gbc/handheld.h"

#include <mgba/flags.h>  // first, as it shapes the structs

#include <mgba-util/vfs.h>
#include <mgba/core/core.h>
#include <mgba/core/log.h>
#include <mgba/gb/core.h>
#include <mgba/internal/gb/gb.h>
#include <mgba/internal/sm83/sm83.h>

#include "base/text.h"

enum {
    TICKS_PER_CYCLE = 4,  // of mGBA's clock, at double speed
    VBLANK_CYCLES = 2280,
    OAM_DMA_CYCLES = 160,
    MODE_VBLANK = 1,
    LCD_ON = 0x80,
    INTERRUPT_FLAGS = 0xFF0F,
    LCDC = 0xFF40,
    OAM_DMA = 0xFF46,
    HIGH_RAM = 0xFF80,
    WORK_RAM_SIZE = 0x8000,
    VIDEO_RAM_SIZE = 0x4000,
};

static struct {
    Handheld seen;
    struct mCore *core;
    struct GB *gb;
    color_t pixels[HANDHELD_PIXELS];
    struct SM83Memory plain;  // mGBA's own handlers
    int32_t frame_start, dma_start;
    bool has_used_dma;
    const char *broken_rule;
} rig;

static int cycles_since(int32_t time)
{
    return (int32_t)((uint32_t)mTimingCurrentTime(&rig.gb->timing) - (uint32_t)time) / TICKS_PER_CYCLE;
}

static bool is_on(void)
{
    return rig.gb->memory.io[LCDC & 0xFF] & LCD_ON;
}

// Video memory, OAM, the registers from LCDC to WX, the start of a DMA, and the palettes.
static bool is_video(uint16_t address)
{
    return (address >= 0x8000 && address < 0xA000) || (address >= 0xFE00 && address < 0xFF00) ||
           (address >= LCDC && address <= 0xFF4B) || address == 0xFF55 || address == 0xFF69 ||
           address == 0xFF6B;
}

static void check_bus(const struct SM83Core *cpu, uint16_t address)
{
    if (rig.has_used_dma && cycles_since(rig.dma_start) <= OAM_DMA_CYCLES &&
        (address < HIGH_RAM || cpu->pc < HIGH_RAM)) {
        rig.broken_rule = "it left high RAM during OAM DMA";
    }
}

static void store(struct SM83Core *cpu, uint16_t address, int8_t value)
{
    check_bus(cpu, address);
    if (is_video(address) && is_on()) {
        int cycles = cycles_since(rig.frame_start);
        if (rig.gb->video.mode != MODE_VBLANK) {
            rig.broken_rule = "it wrote to the video hardware outside VBlank";
        }
        if (rig.seen.was_on && cycles > rig.seen.most_in_vblank) {
            rig.seen.most_in_vblank = cycles;
        }
    }
    if (address == OAM_DMA) {
        rig.has_used_dma = true;
        rig.dma_start = mTimingCurrentTime(&rig.gb->timing);
    }
    rig.plain.store8(cpu, address, value);
    rig.seen.was_on &= is_on();
}

// The runtime looks at the interrupt flags just before it waits.
static uint8_t load(struct SM83Core *cpu, uint16_t address)
{
    check_bus(cpu, address);
    if (address == INTERRUPT_FLAGS && rig.seen.was_on &&
        cycles_since(rig.frame_start) > rig.seen.most_in_frame) {
        rig.seen.most_in_frame = cycles_since(rig.frame_start);
    }
    return rig.plain.load8(cpu, address);
}

static void hear(struct mLogger *logger, int category, enum mLogLevel level, const char *format,
                 va_list values)
{
    (void)logger, (void)category, (void)values;
    if (level & (mLOG_FATAL | mLOG_ERROR | mLOG_GAME_ERROR)) {
        rig.broken_rule = format;
    }
}

static void fill_with_noise(uint8_t *bytes, size_t size)
{
    uint64_t seed = size;
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)random_next(&seed);
    }
}

__attribute__((destructor)) static void switch_off(void)
{
    if (rig.core) {
        mCoreConfigDeinit(&rig.core->config);
        rig.core->deinit(rig.core);
    }
    memset(&rig, 0, sizeof rig);
}

Handheld *handheld_start(ZilchBytes rom, bool has_colour)
{
    static struct mLogger logger = {.log = hear};
    mLogSetDefaultLogger(&logger);
    switch_off();
    struct mCore *core = rig.core = GBCoreCreate();
    assert_true(core->init(core));
    mCoreInitConfig(core, NULL);
    mCoreConfigSetValue(&core->config, "cgb.model", has_colour ? "CGB" : "DMG");
    mCoreConfigSetIntValue(&core->config, "allowOpposingDirections", 1);
    core->loadConfig(core, &core->config);
    core->setVideoBuffer(core, rig.pixels, HANDHELD_WIDTH);
    assert_true(core->loadROM(core, VFileMemChunk(rom.data, rom.size)));
    core->reset(core);
    rig.gb = core->board;
    assert_int_equal(rig.gb->model, has_colour ? GB_MODEL_CGB : GB_MODEL_DMG);
    fill_with_noise(rig.gb->memory.wram, WORK_RAM_SIZE);
    fill_with_noise(rig.gb->memory.hram, sizeof rig.gb->memory.hram);
    fill_with_noise(rig.gb->video.vram, VIDEO_RAM_SIZE);
    fill_with_noise(rig.gb->video.oam.raw, sizeof rig.gb->video.oam.raw);
    rig.plain = rig.gb->cpu->memory;
    rig.gb->cpu->memory.store8 = store;
    rig.gb->cpu->memory.load8 = load;
    rig.broken_rule = NULL;
    return &rig.seen;
}

// Checked pixel by pixel, this would take longer than the frame.
__attribute__((no_sanitize("address", "undefined"))) static void take_picture(void)
{
    for (int i = 0; i < HANDHELD_PIXELS; i++) {
        color_t pixel = rig.pixels[i];  // red is in the low byte
        rig.seen.picture[i] = (uint16_t)((pixel & 0xF8) << 7 | (pixel >> 6 & 0x3E0) | (pixel >> 19 & 0x1F));
    }
}

void handheld_run_frame(unsigned keys)
{
    rig.seen.was_on = is_on() && rig.gb->video.mode == MODE_VBLANK && rig.has_used_dma;
    rig.frame_start = mTimingCurrentTime(&rig.gb->timing);
    rig.core->setKeys(rig.core, keys);
    rig.core->runFrame(rig.core);
    if (rig.broken_rule) {
        fail_msg("the program broke a rule of the hardware: %s", rig.broken_rule);
    }
    assert_in_range(rig.seen.most_in_vblank, 0, VBLANK_CYCLES);
    take_picture();
}

uint8_t handheld_read(unsigned address)
{
    return (uint8_t)rig.core->rawRead8(rig.core, address, -1);
}

uint16_t handheld_read_word(unsigned address)
{
    return (uint16_t)(handheld_read(address) | handheld_read(address + 1) << 8);
}

void handheld_write(unsigned address, uint8_t value)
{
    rig.core->rawWrite8(rig.core, address, -1, value);
}

unsigned handheld_symbol(const char *symbols, const char *name)
{
    const char *end = strstr(symbols, test_format(" %s\n", name));
    uint64_t address = 0;
    assert_true(end && span_to_number((Span){end - 4, 4}, 16, UINT16_MAX, &address));
    return (unsigned)address;
}

void assert_valid_header(ZilchBytes rom)
{
    assert_int_equal(test_crc32(rom.data + 0x104, 48), 0x46195417);  // the logo
    assert_int_equal(rom.data[0x143], 0xC0);
    assert_int_equal(rom.data[0x147], 0x19);
    assert_int_equal((size_t)0x8000 << rom.data[0x148], rom.size);
    assert_int_equal(rom.data[0x149], 0);
    uint8_t header = 0x19;
    for (size_t i = 0x134; i <= 0x14D; i++) {
        header = (uint8_t)(header + rom.data[i]);
    }
    assert_int_equal(header, 0);
    uint16_t sum = 0;
    for (size_t i = 0; i < rom.size; i++) {
        sum = (uint16_t)(sum + (i == 0x14E || i == 0x14F ? 0 : rom.data[i]));
    }
    assert_int_equal(sum, rom.data[0x14E] << 8 | rom.data[0x14F]);
}
