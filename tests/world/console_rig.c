#include "tests/world/console_rig.h"

ZilchConsole *console_of(ZilchBytes package, const ZilchHost *host)
{
    ZilchPackage parts;
    assert_int_equal(zilch_package_parse(&parts, package), ZILCH_PACKAGE_OK);
    return zilch_console_init(test_keep(memory_new(zilch_console_size(), 1)), &parts, host);
}

void assert_console_shows(const ZilchConsole *console, const uint16_t *expected, int frame)
{
    for (int y = 0; y < ZILCH_SCREEN_HEIGHT; y++, expected += ZILCH_SCREEN_WIDTH) {
        const uint16_t *row = zilch_console_picture(console) + y * ZILCH_PICTURE_PITCH;
        if (memcmp(row, expected, ZILCH_SCREEN_WIDTH * sizeof *row) != 0) {
            int x = 0;
            while (row[x] == expected[x]) {
                x++;
            }
            fail_msg("in frame %d the pixel at %d, %d is %04X, not %04X", frame, x, y, row[x], expected[x]);
        }
    }
}

static void raise_to(uint32_t *most, uint32_t value)
{
    *most = value > *most ? value : *most;
}

// The original does not mask this port's address, and worlds are meant to play there too.
static void check_access(void *console, const Access *access)
{
    if ((access->kind == ACCESS_IN || access->kind == ACCESS_OUT) && (access->start.address & 0xFF) == 0xDC) {
        assert_in_range(debug_registers(console)->hl, 0, ZILCH_BANK_SIZE - 1);
    }
}

void console_measure_frame(ZilchConsole *console, uint8_t buttons, FrameCosts *costs)
{
    Stepper stepper = {.console = console, .watch = check_access, .context = console};
    for (Step step = {0}; !step.ended_frame;) {
        bool in_blank = debug_beam(console).line >= CONSOLE_BLANK_LINE,
             masked = !debug_registers(console)->iff1;
        stepper_advance(&stepper, buttons, &step);
        if (!in_blank && debug_beam(console).line >= CONSOLE_BLANK_LINE) {
            costs->frame_so_far = costs->blank_so_far = 0;
        } else if (step.flow != FLOW_SLEEP && step.at.address < costs->end) {
            raise_to(&costs->frame, costs->frame_so_far += step.cycles);
            raise_to(&costs->blank, costs->blank_so_far += in_blank && masked ? step.cycles : 0);
        }
    }
}
