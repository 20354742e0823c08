#include "players/pi/portable/display.h"

#include "core/bytes.h"
#include "players/pi/portable/mailbox.h"

enum {
    TAG_ALLOCATE = 0x40001,
    TAG_GET_PITCH = 0x40008,
    TAG_SET_SIZE = 0x48003,
    TAG_SET_VIRTUAL_SIZE = 0x48004,
    TAG_SET_DEPTH = 0x48005,
    TAG_SET_OFFSET = 0x48009,
    TAG_AWAIT_REFRESH = 0x4800E,
};

enum {
    WIDTH = 2 * ZILCH_SCREEN_WIDTH,
    HEIGHT = 2 * ZILCH_SCREEN_HEIGHT,
    VIRTUAL_WIDTH = 512,  // QEMU flips pages only if the buffer is wider than the picture too
    PAGES = 3,            // one on show, one that waits for the refresh, and one to draw on
};

// The original's look: three of each pixel's four dots are dimmed, by masks on RGB565.
enum { TOP_RIGHT = 0xE71C, BOTTOM_LEFT = 0x9CF3, BOTTOM_RIGHT = 0x8410 };

typedef uint16_t Pixels __attribute__((vector_size(16)));

static uint8_t *pages;
static uint32_t pitch, page;

bool display_start(void)
{
    enum { SIZE, VIRTUAL_SIZE, DEPTH, OFFSET, BUFFER, PITCH };
    MailboxTag tags[] = {
        [SIZE] = {TAG_SET_SIZE, 2, {WIDTH, HEIGHT}},
        [VIRTUAL_SIZE] = {TAG_SET_VIRTUAL_SIZE, 2, {VIRTUAL_WIDTH, PAGES * HEIGHT}},
        [DEPTH] = {TAG_SET_DEPTH, 1, {16}},
        [OFFSET] = {TAG_SET_OFFSET, 2, {0, 0}},
        [BUFFER] = {TAG_ALLOCATE, 2, {4096}},
        [PITCH] = {TAG_GET_PITCH, 1, {0}},
    };
    bool is_answered = mailbox_call(tags, COUNT_OF(tags));
    pitch = tags[PITCH].values[0];
    page = 0;
    bool is_usable = is_answered && tags[DEPTH].values[0] == 16 && tags[BUFFER].values[0] &&
                     pitch >= 2 * WIDTH && tags[BUFFER].values[1] >= pitch * PAGES * HEIGHT;
    pages = is_usable ? board_memory_at(tags[BUFFER].values[0]) : NULL;
    return is_usable;
}

// The frame buffer is not cached, so it is written a whole row at a time, in order, and never read.
static void draw_row(uint8_t *row, const uint16_t *pixels, uint16_t left, uint16_t right)
{
    const Pixels masks = {left, right, left, right, left, right, left, right};
    for (int x = 0; x < ZILCH_SCREEN_WIDTH; x += 8) {
        Pixels narrow;
        memcpy(&narrow, pixels + x, sizeof narrow);
        Pixels wide = (narrow & 0x7FFF) + (narrow & 0x7FE0);  // red and green move up a bit
        Pixels first = __builtin_shufflevector(wide, wide, 0, 0, 1, 1, 2, 2, 3, 3) & masks;
        Pixels second = __builtin_shufflevector(wide, wide, 4, 4, 5, 5, 6, 6, 7, 7) & masks;
        memcpy(row + 4 * x, &first, sizeof first);
        memcpy(row + 4 * x + sizeof first, &second, sizeof second);
    }
}

void display_show(const uint16_t *picture)
{
    if (!pages) {
        return;
    }
    page = (page + 1) % PAGES;
    uint8_t *row = pages + page * HEIGHT * pitch;
    for (int y = 0; y < ZILCH_SCREEN_HEIGHT; y++, picture += ZILCH_PICTURE_PITCH, row += 2 * pitch) {
        draw_row(row, picture, 0xFFFF, TOP_RIGHT);
        draw_row(row + pitch, picture, BOTTOM_LEFT, BOTTOM_RIGHT);
    }
    mailbox_post(&(MailboxTag){TAG_SET_OFFSET, 2, {0, page * HEIGHT}});
}

void display_await_refresh(void)
{
    if (pages) {
        mailbox_post(&(MailboxTag){TAG_AWAIT_REFRESH, 1, {0}});
    }
}

bool display_is_waiting(void)
{
    return mailbox_is_busy();
}
