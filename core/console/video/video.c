// Decides when each pass draws which rows.
//
// Drawing is quickest in tall bands, and what games change most while the beam runs is sprites. So the passes
// go at their own pace: when sprites change, BG has already run ahead and FG stays behind. Any other change
// brings all three to the beam's row.
#include "core/console/video/video.h"

enum { BG_LEAD = 16 };  // rows

bool video_select_path(Video *video, ZilchPath path)
{
    const Painter *painter = NULL;
    switch (path) {
    case ZILCH_PATH_PLAIN: return true;
    case ZILCH_PATH_PORTABLE: painter = painter_portable(); break;
    case ZILCH_PATH_SSSE3: painter = painter_ssse3(); break;
    case ZILCH_PATH_AVX2: painter = painter_avx2(); break;
    case ZILCH_PATH_NEON: painter = painter_neon(); break;
    case ZILCH_PATH_COUNT: break;
    }
    if (painter) {
        video->painter = painter;
    }
    return painter != NULL;
}

bool video_uses_ram_patterns(const Memory *memory)
{
    for (unsigned address = REGISTER_BG_DPM; address <= REGISTER_SPRITE_DPM; address++) {
        if (*memory_vram(memory, address) % memory->rom_banks == 0) {
            return true;
        }
    }
    return false;
}

static void split_palettes(Video *video, const Memory *memory)
{
    const uint8_t *restrict colour = memory_vram(memory, ADDRESS_PALETTES);
    for (SplitPalette *restrict palette = video->palettes; palette < video->palettes + PALETTE_COUNT;
         palette++) {
        for (int i = 0; i < PALETTE_COLOURS; i++, colour += 2) {
            palette->low[i] = colour[0];
            palette->high[i] = colour[1] & 0x7F;
        }
    }
    video->stale_palettes = false;
}

// Draws the sprites of the rows that are due, over a BG that goes on to `bg_bottom` if it is behind.
static void draw_sprites_to(Video *video, const Memory *memory, int rows, int bg_bottom)
{
    if (video->stale_palettes) {
        split_palettes(video, memory);
    }
    if (video->bg_rows < rows) {
        video->painter->draw_bg(video, memory, (Band){video->bg_rows, bg_bottom});
        video->bg_rows = bg_bottom;
    }
    video->painter->draw_sprites(video, memory, (Band){video->sprite_rows, rows});
    video->sprite_rows = rows;
}

static void draw_all_to(Video *video, const Memory *memory, int rows)
{
    if (video->sprite_rows < rows) {
        draw_sprites_to(video, memory, rows, rows);
    }
    if (video->fg_rows < rows) {
        video->painter->draw_fg(video, memory, (Band){video->fg_rows, rows});
    }
    video->bg_rows = video->fg_rows = rows;
}

// The row at which BG stops when it runs ahead: the end of a row of its tiles.
static int bg_lead_end(const Memory *memory, int rows)
{
    int end = rows + BG_LEAD - (rows + *memory_vram(memory, REGISTER_BG_SCROLL_Y)) % TILE_SIZE;
    return end < ZILCH_SCREEN_HEIGHT ? end : ZILCH_SCREEN_HEIGHT;
}

void video_before_change(Video *video, const Memory *memory, int rows, unsigned address)
{
    bool in_oam = address >= ADDRESS_OAM && address < ADDRESS_PALETTES;
    bool in_oam16 = address >= ADDRESS_OAM16 && address < ADDRESS_SPARE_VRAM;
    if (!in_oam && !in_oam16) {
        draw_all_to(video, memory, rows);
        video->stale_palettes |= address >= ADDRESS_PALETTES && address < ADDRESS_OAM16;
        return;
    }
    if (video->sprite_rows < rows) {
        draw_sprites_to(video, memory, rows, bg_lead_end(memory, rows));
    }
    // A page of OAM holds one group of sprites, and a page of OAM16 two.
    video->stale_sprite_groups |=
        (uint8_t)(in_oam ? 1 << (address - ADDRESS_OAM) / 256 : 3 << (address - ADDRESS_OAM16) / 256 * 2);
}

void video_forget_memory(Video *video)
{
    video->stale_palettes = true;
    video->stale_sprite_groups = UINT8_MAX;
}

void video_finish_frame(Video *video, const Memory *memory)
{
    draw_all_to(video, memory, ZILCH_SCREEN_HEIGHT);
    video->bg_rows = video->sprite_rows = video->fg_rows = 0;
}

// The picture is state because it stays on the screen through a reset.
void video_walk_state(Video *video, StateWalk *walk)
{
    for (int y = 0; y < ZILCH_SCREEN_HEIGHT; y++) {
        for (int x = 0; x < ZILCH_SCREEN_WIDTH; x++) {
            state_u16_below(walk, &video->canvas[CANVAS_ORIGIN + y * CANVAS_PITCH + x], 0x8000);
        }
    }
}
