// Calls every function of vgs0lib.h. It logs the line of each check that fails, then values that the test
// compares with the console's own tables, then "done".
#include "vgs0lib.h"

#define CHECK(condition) check(condition, __LINE__)
#define AT(pointer) ((uint16_t)(pointer))

static void log_number(const char *title, uint16_t number)
{
    char text[24], *at = text;
    while (*title) {
        *at++ = *title++;
    }
    for (uint16_t unit = 10000; unit; unit /= 10) {
        *at++ = '0' + number / unit % 10;
    }
    *at = 0;
    vgs0_debug(AT(text));
}

static void check(_Bool holds, uint16_t line)
{
    if (!holds) {
        log_number("failed at line ", line);
    }
}

uint8_t initialised[4] = {1, 2, 3, 4}, zeroed[4];

static void test_variables(void)
{
    static int own = 1234;
    CHECK(own++ == 1234 && initialised[3] == 4 && zeroed[3] == 0 && AT(zeroed) >= 0xC000);
}

static void test_text(void)
{
    vgs0_bg_putstr(32 + 30, 32 + 2, 5, "abc");
    CHECK(VGS0_ADDR_BG->ptn[2][30] == 'a' && VGS0_ADDR_BG->ptn[3][0] == 'c' && VGS0_ADDR_BG->ptn[3][1] == 0);
    CHECK(VGS0_ADDR_BG->attr[2][31] == 5 && VGS0_ADDR_BG->attr[3][0] == 5 && VGS0_ADDR_BG->attr[3][1] == 0);
    vgs0_fg_putstr(31, 31, 6, "de");
    CHECK(VGS0_ADDR_FG->ptn[31][31] == 'd' && VGS0_ADDR_FG->ptn[0][0] == 'e' &&
          VGS0_ADDR_FG->attr[0][0] == 6);
    NameTable *table = (NameTable *)0xD0F1;
    vgs0_putstr(table, 32 + 31, 32 + 8, 7, "fg");
    CHECK(table->ptn[8][31] == 'f' && table->ptn[8][0] == 'g' && table->ptn[9][0] == 0 &&
          table->attr[8][0] == 7);
}

static void test_colours_and_sprites(void)
{
    vgs0_palette_set(15, 14, 32 + 17, 64 + 21, 96 + 3);
    vgs0_palette_set_rgb555(9, 1, 0x7ABC);
    CHECK(VGS0_ADDR_PALETTE[254] == VGS0_RGB(17, 21, 3) && VGS0_ADDR_PALETTE[145] == 0x7ABC);

    uint8_t n = 200;
    OAM *sprite = &VGS0_ADDR_OAM[200];
    sprite->bank = sprite->reserved = 9;
    // NOLINTBEGIN(readability-braces-around-statements): the macro must be one statement
    if (zeroed[0])
        vgs0_oam_set(n, 9, 9, 9, 9, 9, 9);
    else
        vgs0_oam_set(n++, 1, 2, 3, 4, 5, 6);
    // NOLINTEND(readability-braces-around-statements)
    CHECK(sprite->x == 1 && sprite->y == 2 && sprite->attr == 3 && sprite->ptn == 4);
    CHECK(sprite->widthMinus1 == 5 && sprite->heightMinus1 == 6 && sprite->bank == 0 && sprite->attr2 == 9);
    vgs0_oam_set16(n, 300, 400, 7, 8, 9, 10);
    CHECK(VGS0_ADDR_OAM16[201].x == 300 && VGS0_ADDR_OAM16[201].y == 400 && sprite[1].x == 0 &&
          sprite[1].ptn == 8);
}

// Each ROM bank from 4 on is filled with its number.
static void test_banks(void)
{
    CHECK(vgs0_bank0_get() == 0 && vgs0_bank1_get() == 1 && vgs0_bank2_get() == 2 && vgs0_bank3_get() == 3);
    vgs0_bank0_switch(0);
    vgs0_bank1_switch(5);
    vgs0_bank2_switch(6);
    vgs0_bank3_switch(7);
    CHECK(*(uint8_t *)0x2000 == 5 && *(uint8_t *)0x4000 == 6 && *(uint8_t *)0x6000 == 7);
    CHECK(vgs0_bank0_get() == 0 && vgs0_bank1_get() == 5 && vgs0_bank2_get() == 6 && vgs0_bank3_get() == 7);

    vgs0_rambank_switch(10);
    vgs0_dma(4);
    CHECK(vgs0_rambank_get() == 10 && VGS0_ADDR_CHARACTER[8191] == 4);
    vgs0_rambank_copy(11);
    vgs0_rambank_write(11, 0x1234, 99);
    CHECK(vgs0_rambank_read(11, 0x1234) == 99 && vgs0_rambank_read(11, 0x1235) == 4);
    CHECK(vgs0_rambank_read(10, 0x1234) == 4);

    CHECK(vgs0_rambank_load(12) == 255 && vgs0_rambank_save(11) == 0);
    vgs0_rambank_write(11, 0x1234, 0);
    CHECK(vgs0_rambank_load(11) == 0 && vgs0_rambank_read(11, 0x1234) == 99);
}

static void test_copies_and_saves(void)
{
    uint8_t *ram = (uint8_t *)0xE000;
    vgs0_memset(AT(ram), 9, 300);
    CHECK(ram[0] == 9 && ram[299] == 9 && ram[300] == 0);
    vgs0_memcpy(AT(ram + 1), AT(initialised), 3);
    CHECK(ram[0] == 9 && ram[1] == 1 && ram[3] == 3 && ram[4] == 9);
    vgs0_dma_ram(0, 1, 2, AT(ram + 10));
    CHECK(ram[10] == *(uint8_t *)1 && ram[11] == *(uint8_t *)2 && ram[12] == 9);
    vgs0_dma_ram(5, 8190, 4, AT(ram + 20));
    CHECK(ram[21] == 5 && ram[22] == 9);

    CHECK(vgs0_load(AT(ram + 30), 2) == 255 && ram[31] == 0 && ram[32] == 9);
    CHECK(vgs0_save(AT(ram + 1), 2) == 0 && vgs0_load(AT(ram + 40), 3) == 0);
    CHECK(ram[40] == 1 && ram[41] == 2 && ram[42] == 0 && ram[43] == 9);
}

static void test_arithmetic(void)
{
    CHECK(vgs0_mul(200, 201) == 40200U && vgs0_div(200, 7) == 28 && vgs0_mod(200, 7) == 4);
    CHECK(vgs0_smul(-100, 3) == -300 && vgs0_sdiv(-100, 7) == -14 && vgs0_div(1, 0) == 0xFFFF);
    CHECK(vgs0_mul16(300, 200) == 60000U && vgs0_div16(60000U, 7) == 8571 && vgs0_mod16(60000U, 7) == 3);
    CHECK(vgs0_smul16(-300, 100) == -30000 && vgs0_sdiv16(30000, -7) == -4285);
    CHECK(vgs0_percent_of(-1000, 150) == -1500 && vgs0_percentage(300, 1200) == 25);
}

static void test_geometry(void)
{
    static urect_t boxes[2] = {{10, 10, 8, 8}, {17, 10, 8, 8}};
    CHECK(vgs0_sin(64) == 127 && vgs0_sin(192) == -128 && vgs0_cos(0) == 127 && vgs0_cos(128) == -128);
    CHECK(vgs0_sin16(192) == -128 && vgs0_sin16(0) == 0 && vgs0_cos16(128) == -128 && vgs0_cos16(0) == 127);
    CHECK(vgs0_atan2(0x0005) == 0 && vgs0_atan2(0xFB00) == 63 && vgs0_atan2(0x0500) == 192);
    CHECK(vgs0_angle(50, 60, 90, 60) == 64 && vgs0_angle(50, 60, 50, 20) == 128 &&
          vgs0_angle(50, 60, 50, 90) == 255);
    CHECK(vgs0_collision_check(AT(boxes)) == 1 && vgs0_angle_between(AT(boxes)) == 0);
    boxes[1].x = 10;
    boxes[1].y = 200;
    CHECK(vgs0_collision_check(AT(boxes)) == 0 && vgs0_angle_between(AT(boxes)) == 63);
}

static void test_chance(void)
{
    vgs0_srand8(100);
    log_number("rand8 ", vgs0_rand8());
    vgs0_srand16(1000);
    log_number("rand16 ", vgs0_rand16());
    vgs0_noise_seed(777);
    vgs0_noise_limitX(33);
    vgs0_noise_limitY(301);
    log_number("noise ", vgs0_noise(1000, 2000));
    log_number("octaves ", vgs0_noise_oct(3, 1000, 2000));
}

// The test watches the ports of the music.
static void test_sound_and_pad(void)
{
    vgs0_bgm_play(7);
    vgs0_bgm_pause();
    vgs0_bgm_resume();
    vgs0_bgm_fadeout();
    vgs0_se_play(0);
    CHECK(vgs0_se_playing(0) == 1 && vgs0_se_playing(1) == 0);
    vgs0_se_stop(0);
    CHECK(vgs0_se_playing(0) == 0);
    CHECK(vgs0_joypad_get() == (VGS0_JOYPAD_LE | VGS0_JOYPAD_T1));
}

static volatile uint8_t calls, line_seen;

static void on_line(void)
{
    calls++;
    line_seen = *VGS0_ADDR_COUNT_V;
}

static void test_time(void)
{
    vgs0_wait_vsync();
    vgs0_wait_vsync();
    CHECK(*VGS0_ADDR_COUNT_V == 255 && *VGS0_ADDR_STATUS == 0);
    vgs0_line_interrupt(100, on_line);
    vgs0_wait_vsync();
    vgs0_wait_vsync();
    CHECK(calls == 2 && line_seen == 100);
    vgs0_line_interrupt(100, 0);
    vgs0_wait_vsync();
    vgs0_line_interrupt(0, on_line);
    vgs0_wait_vsync();
    CHECK(calls == 2);
}

void main(void)
{
    test_variables();
    test_text();
    test_colours_and_sprites();
    test_banks();
    test_copies_and_saves();
    test_arithmetic();
    test_geometry();
    test_chance();
    test_sound_and_pad();
    test_time();
    vgs0_log("done");
    vgs0_exit();
    vgs0_log("after the exit");
}
