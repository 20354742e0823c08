// The kernel on QEMU's Raspberry Pi, for tests. Its files and sockets lie in the test's scratch folder, and
// it ends with the test. Every wait has a limit, past which the test fails and shows the log.
#ifndef ZILCH_TESTS_PI_QEMU_H
#define ZILCH_TESTS_PI_QEMU_H

#include "tests/support/test.h"

#define PI_KERNEL (TEST_BUILD_DIR "/players/kernel8.img")

enum { QEMU_WIDTH = 480, QEMU_HEIGHT = 384 };

typedef struct Qemu {
    pid_t process;
    int monitor, bus;  // the QMP and qtest sockets
    size_t log_seen;
} Qemu;

// Skips the test without QEMU, mtools or the kernel; in CI, fails it. A sanitizer build always skips.
void qemu_need(void);

// Makes a card image with one FAT32 partition, which holds these files of the scratch folder. The size is a
// power of two, from 64.
void qemu_make_card(const char *image, unsigned mebibytes, const char *const *files);

// How mtools' -i names that partition.
const char *qemu_card_volume(const char *image);

// Boots with a card image, or none for NULL. `options` are more words for QEMU, or NULL.
Qemu qemu_start(const char *card, const char *const *options);

// Pulls the plug.
void qemu_stop(Qemu *qemu);

// All that has come from the serial port.
const char *qemu_log(void);

// Waits for `text` in the log, after what the last wait found. Returns the log from there on.
const char *qemu_await_log(Qemu *qemu, const char *text);

// Runs a QMP command and returns the answer's line. `arguments` is a JSON object, or NULL.
const char *qemu_command(Qemu *qemu, const char *command, const char *arguments);

// The screen as QEMU_WIDTH by QEMU_HEIGHT pixels of RGB565, until the next call.
const uint16_t *qemu_screen(Qemu *qemu);

// The console's picture, laid out as the core's is, until the next call. Fails unless each pixel's four dots
// are dimmed as the original's are.
const uint16_t *qemu_picture(Qemu *qemu);

// Waits until the console's pixel at (x, y) has this colour, 0RRRRRGGGGGBBBBB.
void qemu_await_pixel(Qemu *qemu, int x, int y, uint16_t colour);

// Registers, by their offsets as in board.h.
uint32_t qemu_read(Qemu *qemu, uint32_t reg);
void qemu_write(Qemu *qemu, uint32_t reg, uint32_t value);

// Holds these ZILCH_BUTTON_ bits on the GPIO pad, and lets go of the rest.
void qemu_hold_gpio_pad(Qemu *qemu, uint8_t buttons);

#endif
