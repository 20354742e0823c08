// Decides when each pass draws which rows.
//
// Drawing is quickest in tall bands, so the passes go at their own pace, and a change to video memory moves
// only the pass that reads it and those beneath. A change to sprites or to BG's horizontal scroll moves none:
// what they were is noted, and drawn later.
#include "core/console/video/video.h"

#include <string.h>

bool video_select_path(Video *video, ZilchPath path)
{
    const Painter *painter = NULL;
    switch (path) {
    case ZILCH_PATH_PLAIN: return true;
    case ZILCH_PATH_PORTABLE: painter = painter_portable(); break;
    case ZILCH_PATH_SSSE3: painter = painter_ssse3(); break;
    case ZILCH_PATH_AVX2: painter = painter_avx2(); break;
    case ZILCH_PATH_NEON: painter = painter_neon(); break;
    case ZILCH_PATH_WASM: painter = painter_wasm(); break;
    default: break;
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

static void split_palettes(SplitPalette *restrict palettes, const uint8_t *restrict colours)
{
    for (size_t p = 0; p < PALETTE_COUNT; p++, colours += 2 * PALETTE_COLOURS) {
        for (size_t i = 0; i < PALETTE_COLOURS; i++) {
            palettes[p].low[i] = colours[2 * i];
            palettes[p].high[i] = colours[2 * i + 1] & 0x7F;
        }
    }
}

static void note_bg_scroll(Video *video, const Memory *memory, int rows)
{
    memset(video->bg_scroll_x + video->scrolled_rows, *memory_vram(memory, REGISTER_BG_SCROLL_X),
           (size_t)(rows - video->scrolled_rows));
    video->scrolled_rows = rows;
}

static void draw_bg_to(Video *video, const Memory *memory, int rows)
{
    if (video->stale_palettes && video->fg_rows < rows) {
        split_palettes(video->palettes, memory_vram(memory, ADDRESS_PALETTES));
        video->stale_palettes = false;
    }
    if (video->bg_rows < rows) {
        note_bg_scroll(video, memory, rows);
        video->painter->draw_bg(video, memory, (Band){video->bg_rows, rows});
        video->bg_rows = rows;
    }
}

static void draw_sprites_to(Video *video, const Memory *memory, int rows)
{
    draw_bg_to(video, memory, rows);
    if (video->sprite_rows < rows) {
        video->painter->draw_sprites(video, memory, rows);
        video->sprite_rows = rows;
        memset(video->present_rows, rows, sizeof video->present_rows);
        memset(video->pasts_of, 0, sizeof video->pasts_of);
        video->past_count = 0;
    }
}

static void keep_past_group(Video *video, const Memory *memory, int rows, unsigned group)
{
    if (video->past_count == PAST_GROUPS) {
        draw_sprites_to(video, memory, rows);
    }
    if (video->present_rows[group] < rows) {
        PastGroup *past = &video->past[video->past_count];
        memcpy(past->oam, memory_vram(memory, ADDRESS_OAM) + group * sizeof past->oam, sizeof past->oam);
        memcpy(past->oam16, memory_vram(memory, ADDRESS_OAM16) + group * sizeof past->oam16,
               sizeof past->oam16);
        video->past_bands[video->past_count] = (Band){video->present_rows[group], rows};
        video->pasts_of[group] |= 1u << video->past_count++;
        video->present_rows[group] = (uint8_t)rows;
    }
}

static void draw_all_to(Video *video, const Memory *memory, int rows)
{
    draw_sprites_to(video, memory, rows);
    if (video->fg_rows < rows) {
        video->painter->draw_fg(video, memory, (Band){video->fg_rows, rows});
        video->fg_rows = rows;
    }
}

static bool is_within(unsigned address, unsigned first, unsigned end)
{
    return address >= first && address < end;
}

// A page of OAM holds one group of sprites, and a page of OAM16 two.
static unsigned sprite_groups_at(unsigned address)
{
    if (is_within(address, ADDRESS_OAM, ADDRESS_PALETTES)) {
        return 1u << (address - ADDRESS_OAM) / 256;
    }
    return is_within(address, ADDRESS_OAM16, ADDRESS_SPARE_VRAM) ? 3u << (address - ADDRESS_OAM16) / 256 * 2
                                                                 : 0;
}

void video_before_change(Video *video, const Memory *memory, int rows, unsigned address)
{
    unsigned sprite_groups = sprite_groups_at(address);
    if (sprite_groups) {
        for (unsigned rest = sprite_groups; rest; rest &= rest - 1) {
            keep_past_group(video, memory, rows, (unsigned)__builtin_ctz(rest));
        }
        video->stale_sprite_groups |= (uint8_t)sprite_groups;
    } else if (address == REGISTER_BG_SCROLL_X) {
        note_bg_scroll(video, memory, rows);
    } else if (address < ADDRESS_FG_NAMES || address == REGISTER_BG_SCROLL_Y || address == REGISTER_BG_DPM) {
        draw_bg_to(video, memory, rows);
    } else {
        draw_all_to(video, memory, rows);
        video->stale_palettes |= is_within(address, ADDRESS_PALETTES, ADDRESS_OAM16);
    }
}

void video_forget_memory(Video *video)
{
    video->stale_palettes = true;
    video->stale_sprite_groups = UINT8_MAX;
}

void video_finish_frame(Video *video, const Memory *memory)
{
    draw_all_to(video, memory, ZILCH_SCREEN_HEIGHT);
    video->bg_rows = video->sprite_rows = video->fg_rows = video->scrolled_rows = 0;
    memset(video->present_rows, 0, sizeof video->present_rows);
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
