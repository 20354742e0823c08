// The camera, the order of a frame, and the reading of assets.
// SPDX-License-Identifier: MIT-0
#include <string.h>

#include "gb_runtime.h"

#define MAX_STEP PIXELS(8)
#define MAX_LAG PIXELS(128)
#define LAST_SPARE_LINE 122  // for work that could wait; less one for each actor that is drawn after it
#define MAX_FRAMES_REFUSED 8
#define BANK_SIZE 0x4000U

__sfr __at(0x44) gb_line;

struct WorldCamera world_camera;
uint8_t pad_held, pad_pressed;
bool gb_is_out_of_time;
Asset gb_world;
const Actor *gb_player;

static struct WorldCamera target, last;
static bool is_following, must_jump;
static uint8_t frames_refused;

// ---- The camera

static uint16_t excess(uint16_t value, uint16_t over)
{
    return value > over ? value - over : 0;
}

void world_start(Asset world)
{
    gb_actors_clear();
    gb_world = world;
    gb_far_size = sizeof gb_map;
    gb_read_entry(world, &gb_map);
    last.x = PIXELS(excess(gb_map.width, SCREEN_WIDTH));
    last.y = PIXELS(excess(gb_map.height, SCREEN_HEIGHT));
    hide_text();
    world_jump(0, 0);
}

static void aim(uint16_t x, uint16_t y)
{
    target.x = x < last.x ? x : last.x;
    target.y = y < last.y ? y : last.y;
}

void world_scroll_to(uint16_t x, uint16_t y)
{
    is_following = false;
    aim(x, y);
}

void world_jump(uint16_t x, uint16_t y)
{
    world_scroll_to(x, y);
    must_jump = true;
}

void world_follow(const Actor *actor)
{
    gb_player = actor;
    is_following = true;
}

static uint16_t approach(uint16_t from, uint16_t to)
{
    uint16_t distance = to > from ? to - from : from - to;
    if (distance <= MAX_STEP) {
        return to;
    }
    if (distance > MAX_LAG && is_following) {
        must_jump = true;
    }
    return to > from ? from + MAX_STEP : from - MAX_STEP;
}

static void move_camera(void)
{
    if (!gb_player) {
        is_following = false;
    }
    if (is_following) {
        aim(excess(gb_player->x, PIXELS(SCREEN_WIDTH / 2)), excess(gb_player->y, PIXELS(SCREEN_HEIGHT / 2)));
    }
    world_camera.x = approach(world_camera.x, target.x);
    world_camera.y = approach(world_camera.y, target.y);
    if (must_jump) {
        world_camera.x = target.x;
        world_camera.y = target.y;
    }
    gb_camera_x = TO_PIXELS(world_camera.x);
    gb_camera_y = TO_PIXELS(world_camera.y);
}

bool world_solid(uint16_t x, uint16_t y)
{
    x = TO_PIXELS(x);
    y = TO_PIXELS(y);
    return x >= gb_map.width || y >= gb_map.height || gb_map_is_solid(x >> 3, y >> 3);
}

// ---- A frame

// A game that never leaves time gets late frames, rather than actors that never come.
bool gb_has_time(void)
{
    uint8_t line = gb_line;
    if (must_jump || line >= SCREEN_HEIGHT || frames_refused >= MAX_FRAMES_REFUSED ||
        (uint8_t)(line + gb_actor_count) <= LAST_SPARE_LINE) {
        frames_refused = 0;
        return true;
    }
    gb_is_out_of_time = true;
    return false;
}

Copy *gb_book_copy(uint8_t tiles)
{
    uint8_t spent = gb_vblank_spent + tiles + COPY_COST;
    if (spent > VBLANK_ROOM || gb_copy_count == MAX_COPIES) {
        return NULL;
    }
    gb_vblank_spent = spent;
    Copy *copy = gb_copies + gb_copy_count++;
    copy->video_bank = 0;
    copy->last_tile = tiles - 1;
    return copy;
}

void gb_copy_now(const Far *from, uint16_t to, uint8_t tiles)
{
    memcpy(&gb_copies[0].from, from, sizeof *from);
    gb_copies[0].to = to & ~1;
    gb_copies[0].video_bank = to & 1;
    gb_copies[0].last_tile = tiles - 1;
    gb_copy_count = 1;
    gb_video_copy();
}

static void redraw(void)
{
    gb_kept_palettes = 1;
    gb_map_show();
    gb_vblank_spent = 0;
    gb_text_load();
    gb_cels_restart();
}

void world_frame(void)
{
    if (gb_world) {
        gb_is_out_of_time = false;
        move_camera();
        if (must_jump) {
            redraw();
        } else {
            gb_map_follow();
        }
        gb_text_update();
        gb_actors_go(must_jump);
        if (must_jump) {
            gb_actors_come();  // so that the first picture has them
        }
        gb_step_actors();
        if (!must_jump) {
            gb_actors_come();
        }
        gb_cels_update();
        gb_draw_actors();
        must_jump = false;
        frames_refused = gb_is_out_of_time ? frames_refused + 1 : 0;
    }
    gb_video_show();
    uint8_t buttons = gb_read_pad();
    pad_pressed = buttons & ~pad_held;
    pad_held = buttons;
}

// ---- Assets

static struct Table {
    Far start;
    uint16_t record_size, records_in_bank;
} table;

static void open_table(Asset asset)
{
    gb_far_size = sizeof table;
    gb_read_entry(asset, &table);
}

void gb_read_record(Asset asset, uint16_t index, uint8_t size, void *to)
{
    open_table(asset);
    for (; index >= table.records_in_bank; index -= table.records_in_bank) {
        table.start.bank++;
    }
    table.start.address += index * table.record_size;
    gb_far_size = size;
    gb_far_read(&table.start, to);
}

void read_object(Asset objects, uint16_t index, MapObject *object)
{
    gb_read_record(objects, index, sizeof *object, object);
}

void read_data(Asset data, uint16_t offset, uint16_t size, void *to)
{
    open_table(data);
    table.start.bank += offset / BANK_SIZE;
    table.start.address += offset % BANK_SIZE;
    while (size > 0) {
        uint16_t count = 2 * BANK_SIZE - table.start.address;
        count = count < size ? count : size;
        gb_far_size = count < UINT8_MAX ? count : UINT8_MAX;
        gb_far_read(&table.start, to);
        to = (uint8_t *)to + gb_far_size;
        size -= gb_far_size;
        table.start.address += gb_far_size;
        if (table.start.address == 2 * BANK_SIZE) {
            table.start.address = BANK_SIZE;
            table.start.bank++;
        }
    }
}

// The texts are asset 0, each after its length.
const char *read_text(int16_t property)
{
    static char text[UINT8_MAX + 1];
    uint8_t length;
    read_data(0, property, 1, &length);
    read_data(0, property + 1, length, text);
    text[length] = '\0';
    return text;
}
