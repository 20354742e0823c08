// The tables and the ports that compute: docs/hardware.md, "Tables", "Arithmetic", "Angle" and "Noise".
#include "tests/console/rig.h"

static Rig *idle_rig(void)
{
    return rig_new(1, CODE(HALT));
}

TEST(the_five_tables_have_their_checksums)
{
    static uint8_t sin[256], cos[256], atan2[65536], random8[256], random16[2 * 65536];
    Rig *rig = idle_rig();
    for (unsigned i = 0; i < 256; i++) {
        sin[i] = rig_out(rig, PORT_SIN, i);
        cos[i] = rig_out(rig, PORT_COS, i);
        random8[(i + 1) % 256] = rig_in(rig, PORT_RANDOM8, 0);
    }
    for (unsigned i = 0; i < 65536; i++) {
        rig->regs->hl = i;
        atan2[i] = rig_in(rig, PORT_ATAN2, 0);
        rig_in(rig, PORT_RANDOM16, 0);
        write_le16(random16 + 2 * ((i + 1) % 65536), rig->regs->hl);
    }
    assert_int_equal(test_crc32(sin, sizeof sin), 0xe529ed1c);
    assert_int_equal(test_crc32(cos, sizeof cos), 0x93d79b7e);
    assert_int_equal(test_crc32(atan2, sizeof atan2), 0x9ca79ddb);
    assert_int_equal(test_crc32(random8, sizeof random8), 0x864376e1);
    assert_int_equal(test_crc32(random16, sizeof random16), 0x1da40125);
}

TEST(departure_random16_gives_every_value_once)
{
    static bool seen[65536];
    Rig *rig = idle_rig();
    rig->regs->hl = 40000;
    rig_out(rig, PORT_RANDOM16, 0);
    for (unsigned i = 0; i < 65536; i++) {
        uint8_t result = rig_in(rig, PORT_RANDOM16, 0);
        assert_int_equal(result, rig->regs->hl & 0xFF);
        assert_false(seen[rig->regs->hl]);
        seen[rig->regs->hl] = true;
    }
}

TEST(setting_a_random_index_repeats_the_draws)
{
    Rig *rig = idle_rig();
    rig->regs->hl = 0xAB00;
    uint8_t first = rig_in(rig, PORT_RANDOM8, 0);
    assert_int_equal(rig->regs->hl, 0xAB00 | first);
    rig_out(rig, PORT_RANDOM8, 255);
    assert_int_not_equal(rig_in(rig, PORT_RANDOM8, 0), first);
    assert_int_equal(rig_in(rig, PORT_RANDOM8, 0), first);

    rig_in(rig, PORT_RANDOM16, 0);
    uint16_t wide = rig->regs->hl;
    rig->regs->hl = 0;
    rig_out(rig, PORT_RANDOM16, 99);
    rig_in(rig, PORT_RANDOM16, 0);
    assert_int_equal(rig->regs->hl, wide);
}

TEST(arithmetic_at_its_edges)
{
    static const struct {
        uint8_t operation;
        uint16_t hl;
        uint8_t c;
        uint16_t result;
    } cases[] = {
        {0x00, 0xFFFF, 9, 65025},     {0x01, 0xFF10, 9, 15},       {0x01, 0x0500, 9, 0xFFFF},
        {0x02, 0xFF10, 9, 15},        {0x02, 0x0500, 9, 0xFFFF},   {0x40, 0x8080, 9, 16384},
        {0x40, 0xFF02, 9, 0xFFFE},    {0x41, 0xF902, 9, 0xFFFD},   {0x41, 0x80FF, 9, 128},
        {0x41, 0x8000, 9, 0xFFFF},    {0x80, 0xFFFF, 255, 0xFF01}, {0x81, 0xFFFF, 255, 257},
        {0x81, 7, 0, 0xFFFF},         {0x82, 1000, 255, 235},      {0x82, 7, 0, 0xFFFF},
        {0xC1, 0x8000, 0xFF, 0x8000}, {0xC1, 0xFFF9, 2, 0xFFFD},   {0xC1, 7, 0, 0xFFFF},
        {0x42, 0x0703, 9, 0},         {0xC2, 0x0703, 9, 0},        {0x03, 0x0703, 9, 0},
        {0xFF, 0x0703, 9, 0},         {0xC0, 0xFF9C, 0xFC, 400},  // a departure: the original divides
    };
    Rig *rig = idle_rig();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        rig_set(rig, 0x7700 | cases[i].c, 0x1234, cases[i].hl);
        assert_int_equal(rig_out(rig, PORT_ARITHMETIC, cases[i].operation), cases[i].operation);
        assert_int_equal(rig->regs->hl, cases[i].result);
        assert_int_equal(rig->regs->bc, 0x7700 | cases[i].c);
    }
}

TEST(percentages_truncate_and_clamp)
{
    static const int ratios[][3] = {
        {1, 3, 33}, {5, 0, 0}, {254, 100, 254}, {65535, 1, 255}, {65534, 65535, 99}};
    static const int scalings[][3] = {
        {-199, 1, -1}, {20000, 255, 32767}, {-20000, 255, -32768}, {300, 200, 600}};
    Rig *rig = idle_rig();
    for (size_t i = 0; i < COUNT_OF(ratios); i++) {
        rig_set(rig, ratios[i][0], ratios[i][1], 0);
        assert_int_equal(rig_in(rig, PORT_PERCENT, 0), ratios[i][2]);
    }
    for (size_t i = 0; i < COUNT_OF(scalings); i++) {
        rig->regs->hl = scalings[i][0];
        rig_out(rig, PORT_PERCENT, scalings[i][1]);
        assert_int_equal((int16_t)rig->regs->hl, scalings[i][2]);
    }
}

TEST(the_wide_sines_are_the_narrow_ones_sign_extended)
{
    Rig *rig = idle_rig();
    for (unsigned angle = 0; angle < 256; angle++) {
        uint16_t sin = (uint16_t)(int8_t)rig_out(rig, PORT_SIN, angle);
        uint16_t cos = (uint16_t)(int8_t)rig_out(rig, PORT_COS, angle);
        rig_out(rig, PORT_SIN16, angle);
        assert_int_equal(rig->regs->hl, sin);
        rig_out(rig, PORT_COS16, angle);
        assert_int_equal(rig->regs->hl, cos);
        rig_out(rig, PORT_ANGLE, angle);
        assert_int_equal(rig->regs->bc, cos);
        assert_int_equal(rig->regs->de, sin);
    }
}

static uint8_t ask_of_boxes(Rig *rig, uint8_t port, ZilchBytes boxes)
{
    rig_poke(rig, 0xBFFC, boxes);  // across two kinds of memory
    rig->regs->hl = 0xBFFC;
    return rig_in(rig, port, 0);
}

TEST(boxes_that_touch_or_wrap_do_not_overlap)
{
    Rig *rig = idle_rig();
    assert_int_equal(ask_of_boxes(rig, PORT_COLLISION, CODE(0, 0, 8, 8, 7, 7, 8, 8)), 1);
    assert_int_equal(ask_of_boxes(rig, PORT_COLLISION, CODE(0, 0, 8, 8, 8, 7, 8, 8)), 0);
    assert_int_equal(ask_of_boxes(rig, PORT_COLLISION, CODE(7, 8, 8, 8, 0, 0, 8, 8)), 0);
    assert_int_equal(ask_of_boxes(rig, PORT_COLLISION, CODE(250, 0, 20, 8, 2, 0, 8, 8)), 0);
    assert_int_equal(ask_of_boxes(rig, PORT_COLLISION, CODE(250, 250, 20, 20, 255, 255, 9, 9)), 1);
    assert_int_equal(ask_of_boxes(rig, PORT_COLLISION, CODE(4, 4, 0, 0, 0, 0, 8, 8)), 1);
}

TEST(the_angle_runs_clockwise_from_the_right)
{
    Rig *rig = idle_rig();
    assert_int_equal(ask_of_boxes(rig, PORT_ANGLE, CODE(0, 0, 0, 0, 255, 0, 255, 0)), 0);
    assert_int_equal(ask_of_boxes(rig, PORT_ANGLE, CODE(0, 0, 0, 0, 255, 255, 255, 255)), 31);
    assert_int_equal(ask_of_boxes(rig, PORT_ANGLE, CODE(0, 0, 0, 0, 0, 9, 1, 1)), 63);
    assert_int_equal(ask_of_boxes(rig, PORT_ANGLE, CODE(9, 9, 4, 4, 9, 9, 4, 4)), 63);  // one centre
    assert_int_equal(ask_of_boxes(rig, PORT_ANGLE, CODE(9, 0, 0, 0, 0, 0, 0, 0)), 127);
    assert_int_equal(ask_of_boxes(rig, PORT_ANGLE, CODE(0, 9, 0, 0, 0, 0, 0, 0)), 191);
    uint16_t bc = rig->regs->bc, de = rig->regs->de;
    rig_set(rig, 0, 0, 0);
    rig_out(rig, PORT_ANGLE, 191);
    assert_int_equal(rig->regs->bc, bc);
    assert_int_equal(rig->regs->de, de);
}

static void set_noise(Rig *rig, uint8_t port, uint16_t value)
{
    rig->regs->hl = value;
    rig_out(rig, port, 0);
}

// The checksum of a diagonal through the noise that ends at the largest coordinates.
static uint32_t landscape(Rig *rig, uint8_t port, uint8_t octaves)
{
    uint8_t heights[256];
    for (unsigned i = 0; i < 256; i++) {
        rig_set(rig, 0, 65535 - 3 * (255 - i), 257 * i);
        heights[i] = rig_in(rig, port, octaves);
    }
    return test_crc32(heights, sizeof heights);
}

TEST(noise_follows_its_seed_and_odd_scales)
{
    Rig *rig = idle_rig();
    uint32_t at_reset = landscape(rig, PORT_NOISE, 0);
    assert_int_equal(landscape(rig, PORT_NOISE_OCTAVES, 1), at_reset);
    set_noise(rig, PORT_NOISE_SEED, 65500);
    assert_int_not_equal(landscape(rig, PORT_NOISE, 0), at_reset);
    set_noise(rig, PORT_NOISE_SEED, 0);
    assert_int_equal(landscape(rig, PORT_NOISE, 0), at_reset);
    set_noise(rig, PORT_NOISE_X_SCALE, 64);
    uint32_t at_65 = landscape(rig, PORT_NOISE, 0);
    assert_int_not_equal(at_65, at_reset);
    set_noise(rig, PORT_NOISE_X_SCALE, 65);
    assert_int_equal(landscape(rig, PORT_NOISE, 0), at_65);

    // A scale of 0 is 1, which puts every point on the lattice, where the noise is level.
    set_noise(rig, PORT_NOISE_X_SCALE, 0);
    set_noise(rig, PORT_NOISE_Y_SCALE, 0);
    rig_set(rig, 0, 65535, 65535);
    assert_int_equal(rig_in(rig, PORT_NOISE_OCTAVES, 255), 127);
}

TEST(departure_octaves_after_the_32nd_add_nothing)
{
    Rig *rig = idle_rig();
    set_noise(rig, PORT_NOISE_X_SCALE, 3);
    assert_int_equal(landscape(rig, PORT_NOISE_OCTAVES, 255), landscape(rig, PORT_NOISE_OCTAVES, 32));
    assert_int_not_equal(landscape(rig, PORT_NOISE_OCTAVES, 3), landscape(rig, PORT_NOISE_OCTAVES, 32));
    assert_int_equal(rig_in(rig, PORT_NOISE_OCTAVES, 0), 127);
}

TEST(departure_a_reset_resets_the_noise)
{
    Rig *rig = idle_rig();
    uint32_t at_reset = landscape(rig, PORT_NOISE, 0);
    set_noise(rig, PORT_NOISE_SEED, 7);
    set_noise(rig, PORT_NOISE_Y_SCALE, 7);
    assert_int_not_equal(landscape(rig, PORT_NOISE, 0), at_reset);
    zilch_console_run_frame(rig->console, RESET_CHORD);
    assert_int_equal(landscape(rig, PORT_NOISE, 0), at_reset);
}
