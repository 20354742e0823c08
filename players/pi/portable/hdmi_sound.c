// The firmware has set HDMI up for the picture. This adds sound through the audio interface, MAI, which
// Broadcom does not document: the registers are those of Linux's vc4 driver, and their values Circle's.
#include "players/pi/hdmi_sound.h"

#include "players/pi/portable/hdmi_ring.h"
#include "players/pi/portable/iec958.h"
#include "players/pi/portable/serial.h"

enum {
    MAI_CONTROL = 0x808014,
    MAI_CONTROL_RESET = 0x8207,  // and flush, and clear errors
    MAI_CONTROL_RUN = 0x3028,    // two channels, in whole and aligned samples
    MAI_THRESHOLDS = 0x808018,
    MAI_FORMAT = 0x80801C,
    MAI_FORMAT_PCM_44100 = 0x20800,
    MAI_DATA = 0x808020,
    MAI_CLOCK = 0x80802C,

    HDMI_CHANNEL_MAP = 0x902090,
    HDMI_MAI_CONFIG = 0x902094,
    HDMI_AUDIO_PACKET = 0x90209C,
    HDMI_PACKET_CONFIG = 0x9020A0,
    HDMI_PACKET_STATUS = 0x9020A4,
    PACKET_AUDIO_INFO = 1 << 4,
    PACKETS_ENABLED = 1 << 16,  // clear for a DVI display
    HDMI_REGENERATION = 0x9020A8,
    REGENERATION_GIVEN_CTS = 1 << 24,
    HDMI_CTS_0 = 0x9020AC,
    HDMI_CTS_1 = 0x9020B0,
    HDMI_PHY_CONTROL = 0x9022C4,
    PHY_RNG_POWER_DOWN = 1 << 25,
    HDMI_AUDIO_INFO = 0x902490,

    HSM_DIVIDER = 0x10108C,
    PLLH_ANALOGUE_1 = 0x102074,
    PLLH_DOUBLES = 1 << 11,
    PLLH_CONTROL = 0x102960,
    PLLH_FRACTION = 0x102A60,
};

enum {
    PLLD_HERTZ = 500000000,
    PIXEL_UNIT_HERTZ = 1920000,  // the crystal's, over the pixel clock's fixed divider of 10
    REGENERATION_N = 128 * ZILCH_SAMPLE_RATE / 1000,
    MAX_CLOCK_DENOMINATOR = 256,
    CLOCK_NUMERATOR_LIMIT = 1 << 24,
    PACKET_LIMIT = 100000,  // microseconds
};

static bool is_running;

// These two give 0 for a clock that is not set.

static uint64_t hsm_hertz(void)
{
    uint32_t divider = board_read(HSM_DIVIDER) >> 4 & 0xFFF;  // in 256ths
    return divider ? PLLD_HERTZ * UINT64_C(256) / divider : 0;
}

static uint64_t pixel_hertz(void)
{
    uint32_t control = board_read(PLLH_CONTROL), divider = control >> 12 & 7;
    uint64_t multiplier = (control & 0x3FF) << 20 | (board_read(PLLH_FRACTION) & 0xFFFFF);
    multiplier *= board_read(PLLH_ANALOGUE_1) & PLLH_DOUBLES ? 2 : 1;
    return divider ? PIXEL_UNIT_HERTZ * multiplier / divider >> 20 : 0;
}

// The fraction that is nearest to the ticks of the HSM clock in a sample, or 0 if there is none.
static uint32_t sample_clock(uint64_t hertz)
{
    uint64_t best = 0, best_error = 1, best_denominator = 0;
    for (uint64_t denominator = 1; denominator <= MAX_CLOCK_DENOMINATOR; denominator++) {
        uint64_t exact = hertz * denominator, numerator = (exact + ZILCH_SAMPLE_RATE / 2) / ZILCH_SAMPLE_RATE;
        uint64_t rounded = numerator * ZILCH_SAMPLE_RATE;
        uint64_t error = rounded > exact ? rounded - exact : exact - rounded;
        if (numerator < CLOCK_NUMERATOR_LIMIT && error * best_denominator < best_error * denominator) {
            best = numerator << 8 | (denominator - 1);
            best_error = error;
            best_denominator = denominator;
        }
    }
    return (uint32_t)best;
}

static void set_up_stream(uint32_t clock, uint32_t cts)
{
    board_write(MAI_CONTROL, MAI_CONTROL_RESET);
    board_write(MAI_CLOCK, clock);
    board_write(MAI_FORMAT, MAI_FORMAT_PCM_44100);
    board_write(MAI_THRESHOLDS, 0x10101010);   // ask for more, and panic, at 16 words
    board_write(HDMI_MAI_CONFIG, 0x0C000003);  // bits and format reversed; two channels
    board_write(HDMI_CHANNEL_MAP, 1 << 3);     // the second channel to the right
    board_write(HDMI_AUDIO_PACKET, 0x21000003 | IEC958_BLOCK_MARK << 10);  // silence where there is no data
    board_write(HDMI_REGENERATION, REGENERATION_GIVEN_CTS | REGENERATION_N);
    board_write(HDMI_CTS_0, cts);
    board_write(HDMI_CTS_1, cts);
}

static bool switch_info_frame(uint32_t bit)
{
    board_change(HDMI_PACKET_CONFIG, PACKET_AUDIO_INFO, bit);
    return board_await(HDMI_PACKET_STATUS, PACKET_AUDIO_INFO, bit, PACKET_LIMIT);
}

// It may change only while it is not being sent.
static bool send_info_frame(void)
{
    static const uint32_t words[9] = {0x000A0184, 0x0170};  // type, version, length; checksum, two channels
    if (!switch_info_frame(0)) {
        return false;
    }
    for (uint32_t i = 0; i < sizeof words / sizeof *words; i++) {
        board_write(HDMI_AUDIO_INFO + 4 * i, words[i]);
    }
    return switch_info_frame(PACKET_AUDIO_INFO);
}

// Returns why there will be no sound, or NULL.
static const char *start(void)
{
    // This must come first: QEMU, where it is clear, faults at any touch of MAI.
    if (!(board_read(HDMI_PACKET_CONFIG) & PACKETS_ENABLED)) {
        return "the display takes none";
    }
    uint64_t hsm = hsm_hertz(), pixel = pixel_hertz();
    if (hsm == 0 || pixel == 0) {
        return "its clocks are not running";
    }
    set_up_stream(sample_clock(hsm), (uint32_t)(pixel * REGENERATION_N / (128 * ZILCH_SAMPLE_RATE)));
    if (!send_info_frame()) {
        return "the info frame is not sent";
    }
    if (!hdmi_ring_start(board_bus_register(MAI_DATA))) {
        return "no DMA channel is free";
    }
    board_change(HDMI_PHY_CONTROL, PHY_RNG_POWER_DOWN, 0);
    board_write(MAI_CONTROL, MAI_CONTROL_RUN);
    return NULL;
}

bool hdmi_sound_init(void)
{
    const char *trouble = start();
    is_running = !trouble;
    serial_log("HDMI sound is %s%s", trouble ? "off: " : "on", trouble ? trouble : "");
    return is_running;
}

void hdmi_sound_play(const int16_t *samples)
{
    if (is_running) {
        hdmi_ring_play(samples);
    }
}
