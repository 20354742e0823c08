// HDMI sound, against a model of its registers and of a DMA channel. No emulator has either.
#include <math.h>

#include "players/pi/hdmi_sound.h"
#include "players/pi/model/board_model.h"
#include "players/pi/portable/serial.h"
#include "tests/support/test.h"

enum {
    DMA_CHANNEL = 0x7500,
    PACKET_CONFIG = 0x9020A0,
    MAI_CONTROL = 0x808014,
    TONE_PERIOD = 100,
    TONE_HEIGHT = 20000
};

static struct {
    uint32_t packet_config, hsm_divider, free_channels;
    bool status_is_stuck;
    Buffer writes;  // as text

    bool is_playing;
    uint32_t order, words_done;
    double rate;  // of the sound, by the board's clock
    uint64_t words;
    int16_t heard[40 * ZILCH_SAMPLE_RATE];
} model;

static uint32_t read_register(void *context, uint32_t reg)
{
    (void)context;
    switch (reg) {
    case PACKET_CONFIG: return model.packet_config;
    case PACKET_CONFIG + 4: return model.status_is_stuck ? 0 : model.packet_config & 0xFFFF;
    case 0x9022C4: return 0x8E000000;
    case 0x10108C: return model.hsm_divider;
    case 0x102960: return 0x21000 | 38;  // these three make 148.5 MHz
    case 0x102A60: return 0xAC000;
    case 0x102074: return 1 << 11;
    case DMA_CHANNEL + 4: return model.order;
    default: return 0;
    }
}

static void write_register(void *context, uint32_t reg, uint32_t value)
{
    (void)context;
    if (reg == DMA_CHANNEL + 4) {
        model.order = value;
    } else {
        buffer_printf(&model.writes, "%X=%X ", reg, value);
    }
    model.packet_config = reg == PACKET_CONFIG ? value : model.packet_config;
    model.is_playing |= reg == DMA_CHANNEL && value & 1;
}

static bool answer_tag(void *context, uint32_t tag, uint32_t *values)
{
    (void)context;
    values[0] = model.free_channels;
    return tag == 0x60001;
}

static void power_on(void)
{
    buffer_free(&model.writes);
    memset(&model, 0, sizeof model);
    model.packet_config = 0x10014;
    model.hsm_divider = 0x30E0;  // 163.68 MHz
    model.free_channels = 0x7F35;
    model.rate = ZILCH_SAMPLE_RATE;
    board_model_start((BoardModel){.read = read_register, .write = write_register, .answer = answer_tag});
}

// Checks a word by the rules of IEC 60958, as a television would.
static void hear(uint32_t word)
{
    static const uint64_t channel_status = 0xFB00000004;
    static uint32_t left;
    uint64_t sample = model.words / 2;
    unsigned place = sample % 192;
    uint32_t status = place < 64 && channel_status >> place & 1;
    if ((word & 0x70000FFF) != (status << 30 | (place == 0 ? 0xF : 0)) ||
        __builtin_popcount(word >> 4) % 2 != 0 || (model.words % 2 == 1 && word != left)) {
        fail_msg("word %llu is $%08X", (unsigned long long)model.words, word);
    }
    left = word;
    model.heard[sample] = (int16_t)(word >> 12);
    model.words++;
}

static void run_dma_until(double seconds)
{
    board_sleep_until((uint64_t)(seconds * 1e6));
    while (model.is_playing && (double)model.words < 2 * seconds * model.rate) {
        assert_int_equal(model.order % 32, 0);
        const uint32_t *order = board_memory_at(model.order), *source = board_memory_at(order[1]);
        if (order[2] == 0x7E808020) {
            assert_int_equal(order[0], 17 << 16 | 0x148);
            hear(source[model.words_done++]);
        } else {
            assert_int_equal(order[0] & ~0x220, 0x110);
            memcpy(board_memory_at(order[2]), source, order[3]);
            model.words_done = order[3] / 4;
        }
        if (model.words_done == order[3] / 4) {
            model.order = order[5];
            model.words_done = 0;
        }
    }
}

static void play_tone(int first_frame, int end_frame)
{
    for (int frame = first_frame; frame < end_frame; frame++) {
        run_dma_until(frame / 60.0 + frame * 7 % 10 / 1000.0);  // frames take from 0 to 9 ms
        int16_t samples[ZILCH_FRAME_SAMPLES];
        for (int i = 0; i < ZILCH_FRAME_SAMPLES; i++) {
            samples[i] =
                (int16_t)(TONE_HEIGHT * sin(2 * M_PI * (frame * ZILCH_FRAME_SAMPLES + i) / TONE_PERIOD));
        }
        hdmi_sound_play(samples);
    }
}

// A sine wave is whole if each sample follows from the two before it.
static void assert_tone(double from, double to)
{
    int peak = 0;
    for (int i = (int)(from * model.rate); i < to * model.rate; i++) {
        const int16_t *at = model.heard + i;
        if (fabs(2 * cos(2 * M_PI / TONE_PERIOD) * at[-1] - at[-2] - at[0]) > 20) {
            fail_msg("the tone breaks after %.3f s", i / model.rate);
        }
        peak = at[0] > peak ? at[0] : peak;
    }
    assert_in_range(peak, TONE_HEIGHT - 100, TONE_HEIGHT + 100);
}

TEST(the_registers_are_set_in_order)
{
    power_on();
    assert_true(hdmi_sound_init());
    // The sample clock is 100,214 / 27.
    assert_string_equal(buffer_text(&model.writes),
                        "808014=8207 80802C=187761A 80801C=20800 808018=10101010 902094=C000003 902090=8 "
                        "90209C=21003C03 9020A8=100160C 9020AC=243FE 9020B0=243FE 9020A0=10004 902490=A0184 "
                        "902494=170 902498=0 90249C=0 9024A0=0 9024A4=0 9024A8=0 9024AC=0 9024B0=0 "
                        "9020A0=10014 7FF0=20 7500=80000000 7500=10F10001 9022C4=8C000000 808014=3028 ");
}

static void assert_no_sound(const char *reason)
{
    assert_false(hdmi_sound_init());
    play_tone(0, 3);
    serial_pump();
    assert_contains(board_model_serial(), reason);
    assert_false(model.is_playing);
    assert_null(strstr(buffer_text(&model.writes), "808014=3028"));
}

TEST(it_is_skipped_where_it_cannot_work)
{
    power_on();
    model.packet_config = 0;
    assert_no_sound("the display takes none");
    assert_int_equal(model.writes.size, 0);
    power_on();
    model.hsm_divider = 0;
    assert_no_sound("clocks");
    power_on();
    model.status_is_stuck = true;
    assert_no_sound("info frame");
    power_on();
    model.free_channels = 0;
    assert_no_sound("DMA");
}

TEST(a_tone_stays_whole_while_the_clocks_drift)
{
    static const double drifts[] = {1, 1.001, 0.999, 1.01, 0.99};
    for (size_t i = 0; i < COUNT_OF(drifts); i++) {
        power_on();
        model.rate *= drifts[i];
        assert_true(hdmi_sound_init());
        play_tone(0, 30 * 60);
        assert_tone(0.1, 29.9);
    }
}

TEST(when_frames_stop_it_falls_silent_and_then_goes_on)
{
    for (int pause = 3; pause < 20; pause++) {
        power_on();
        assert_true(hdmi_sound_init());
        play_tone(0, 60);
        play_tone(60 + pause, 180);
        for (int i = 63 * ZILCH_FRAME_SAMPLES; i < (60 + pause) * ZILCH_FRAME_SAMPLES; i++) {
            assert_int_equal(model.heard[i], 0);
        }
        assert_tone((60 + pause + 7) / 60.0, 2.9);
    }
}
