// The SDK's include files, against the core's own numbers and on the console itself.
#include "core/console/hardware.h"
#include "tests/asm/assemble.h"

TEST(the_names_agree_with_the_core)
{
    // clang-format off
    static const struct {
        const char *expression;
        int value;
    } facts[] = {
        {"IO.joypad", PORT_PAD}, {"IO.bank0", PORT_ROM_BANK_0}, {"IO.bank1", PORT_ROM_BANK_1},
        {"IO.bank2", PORT_ROM_BANK_2}, {"IO.bank3", PORT_ROM_BANK_3}, {"IO.ram_bank", PORT_RAM_BANK},
        {"IO.ram_dup", PORT_COPY_RAM_BANK}, {"IO.rom2chr", PORT_COPY_ROM_BANK}, {"IO.rom2ram", PORT_COPY_ROM},
        {"IO.memset", PORT_FILL}, {"IO.memcpy", PORT_COPY}, {"IO.collision", PORT_COLLISION},
        {"IO.calculation", PORT_ARITHMETIC}, {"IO.sin_io", PORT_SIN}, {"IO.cos_io", PORT_COS},
        {"IO.atan2", PORT_ATAN2}, {"IO.rand8", PORT_RANDOM8}, {"IO.rand16", PORT_RANDOM16},
        {"IO.perlin_seed", PORT_NOISE_SEED}, {"IO.perlin_x_scale", PORT_NOISE_X_SCALE},
        {"IO.perlin_y_scale", PORT_NOISE_Y_SCALE}, {"IO.perlin_get", PORT_NOISE},
        {"IO.perlin_get_oct", PORT_NOISE_OCTAVES}, {"IO.angle", PORT_ANGLE}, {"IO.percent", PORT_PERCENT},
        {"IO.sin16", PORT_SIN16}, {"IO.cos16", PORT_COS16}, {"IO.save_load", PORT_SAVE},
        {"IO.exram_save_load", PORT_SAVE_BANK}, {"IO.exram_io", PORT_EXTRA_RAM}, {"IO.bgm_play", PORT_SONG},
        {"IO.bgm_ctrl", PORT_SONG_CONTROL}, {"IO.sfx_play", PORT_EFFECT_PLAY}, {"IO.sfx_stop", PORT_EFFECT_STOP},
        {"IO.sfx_check", PORT_EFFECT_STATUS},

        {"1<<PAD.b", ZILCH_BUTTON_B}, {"1<<PAD.a", ZILCH_BUTTON_A}, {"1<<PAD.select", ZILCH_BUTTON_SELECT},
        {"1<<PAD.start", ZILCH_BUTTON_START}, {"1<<PAD.right", ZILCH_BUTTON_RIGHT},
        {"1<<PAD.left", ZILCH_BUTTON_LEFT}, {"1<<PAD.down", ZILCH_BUTTON_DOWN}, {"1<<PAD.up", ZILCH_BUTTON_UP},

        {"OAM", ADDRESS_OAM}, {"sizeof(OAM)", OAM_BYTES}, {"offset(OAM.y)", OAM_Y}, {"offset(OAM.x)", OAM_X},
        {"offset(OAM.ptn)", OAM_PATTERN}, {"offset(OAM.attr)", OAM_ATTRIBUTE}, {"offset(OAM.h)", OAM_HEIGHT},
        {"offset(OAM.w)", OAM_WIDTH}, {"offset(OAM.bank)", OAM_BANK}, {"offset(OAM.attr2)", OAM_INTERLACE},
        {"OAM16", ADDRESS_OAM16}, {"sizeof(OAM16)", OAM16_BYTES}, {"offset(OAM16.y)", OAM16_Y},
        {"offset(OAM16.x)", OAM16_X},

        {"VRAM.bg_name", ADDRESS_BG_NAMES}, {"VRAM.bg_attr", ADDRESS_BG_ATTRIBUTES},
        {"VRAM.fg_name", ADDRESS_FG_NAMES}, {"VRAM.fg_attr", ADDRESS_FG_ATTRIBUTES}, {"VRAM.oam", ADDRESS_OAM},
        {"VRAM.palette", ADDRESS_PALETTES}, {"VRAM.oam16", ADDRESS_OAM16}, {"VRAM.reserved", ADDRESS_SPARE_VRAM},
        {"VRAM.vcnt", REGISTER_LINE}, {"VRAM.hcnt", REGISTER_DOT}, {"VRAM.bgSX", REGISTER_BG_SCROLL_X},
        {"VRAM.bgSY", REGISTER_BG_SCROLL_Y}, {"VRAM.fgSX", REGISTER_FG_SCROLL_X},
        {"VRAM.fgSY", REGISTER_FG_SCROLL_Y}, {"VRAM.irq", REGISTER_INTERRUPT_LINE}, {"VRAM.status", REGISTER_STATUS},
        {"VRAM.bgDPM", REGISTER_BG_DPM}, {"VRAM.fgDPM", REGISTER_FG_DPM}, {"VRAM.spDPM", REGISTER_SPRITE_DPM},
        {"VRAM.mode1024", REGISTER_1024_PATTERNS}, {"VRAM.interlace", REGISTER_INTERLACE},
    };
    // clang-format on
    for (size_t i = 0; i < COUNT_OF(facts); i++) {
        CHECK_BYTES({test_format("#include \"vgszero.inc\" | dw %s", facts[i].expression),
                     test_format("%02x%02x", facts[i].value & 0xFF, facts[i].value >> 8)});
    }
}

typedef struct Host {
    Buffer log, save;
} Host;

static void write_port(void *context, uint8_t port, uint8_t value)
{
    assert_int_equal(port, ZILCH_LOG_PORT);
    buffer_append_u8(&((Host *)context)->log, value);
}

static bool load(void *context, unsigned save, ZilchBytes *content)
{
    *content = buffer_bytes(&((Host *)context)->save);
    return save == ZILCH_SAVE_MAIN && content->size > 0;
}

static bool store(void *context, unsigned save, ZilchBytes content)
{
    buffer_append(&((Host *)context)->save, content.data, content.size);
    return save == ZILCH_SAVE_MAIN;
}

// Runs some statements for three frames, and returns what they show.
static const char *run(const char *statements)
{
    Assembled game = assemble(test_format(
        "#include \"stdio.asm\" | #macro show(from, count) { | ld hl, from | ld bc, count << 8 | otir | } | "
        "#section Far | db 1, 2, 3, 4 | #endsection | main: | %s | halt",
        statements));
    assert_string_equal(game.messages, "");
    Host host = {0};
    ZilchConsole *console =
        zilch_console_init(test_keep(memory_new(zilch_console_size(), 1)), &(ZilchPackage){.rom = game.image},
                           &(ZilchHost){&host, NULL, write_port, load, store});
    for (int frame = 0; frame < 3; frame++) {
        zilch_console_run_frame(console, 0);
    }
    test_keep(host.log.data);
    buffer_free(&host.save);
    return hex_of(buffer_bytes(&host.log));
}

TEST(the_macros_have_their_effects)
{
    assert_string_equal(run("memset($C001, 7, 2) | memcpy($C004, $C001, 1) | show($C000, 6)"),
                        "000707000700");
    assert_string_equal(run("dma2mem($C000, bank(Far), 1, 2) | show($C000, 3)"), "020300");
    assert_string_equal(run("dma2chr(bank(Far)) | show($A002, 3)"), "0304ff");
    assert_string_equal(run("@again wait_vblank() | show(VRAM.vcnt, 1) | jr @again"), "ffffff");
    assert_string_equal(
        run("print_text_fg(31, 7, $81, \"AB\") | show(VRAM.fg_name + 254, 4) | show(VRAM.fg_attr + 254, 4)"),
        "0041420000818100");
    assert_string_equal(
        run("print_text_bg(2, 30, 5, \"C\") | show(VRAM.bg_name + 962, 2) | show(VRAM.bg_attr + 962, 2)"),
        "43000500");
    assert_string_equal(
        run("ld b, 9 | ld hl, 0 | ld de, \"x\" | call print_text_fg_sub | ld a, b | out (0), a"), "09");
    assert_string_equal(
        run("data_load($C000, 2) | jr z, @end | out (0), a | memset($C000, 9, 3) | data_save($C000, 2) | "
            "jr nz, @end | data_load($C010, 3) | jr nz, @end | out (0), a | show($C010, 3) | @end"),
        "ff00090900");
}

TEST(the_macros_keep_the_registers)
{
    static const char *const calls[] = {
        "wait_vblank()",
        "dma2chr(1)",
        "dma2mem($C000, 1, 0, 4)",
        "memcpy($C000, 0, 4)",
        "memset($C000, 1, 4)",
        "bgm_play(0)",
        "bgm_pause()",
        "bgm_resume()",
        "bgm_fadeout()",
        "sfx_play(0)",
        "sfx_stop(0)",
        "print_text_fg(1, 2, 3, \"x\")",
        "print_text_bg(1, 2, 3, \"x\")",
        "push af | data_save($C000, 1) | data_load($C000, 1) | pop af",
    };
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        assert_string_equal(
            run(test_format(
                "ld bc, $1122 | push bc | pop af | ld bc, $3344 | ld de, $5566 | ld hl, $7788 | %s | "
                "push_all_without_i() | show($FFF8, 8)",
                calls[i])),
            "8877665544332211");
    }
}
