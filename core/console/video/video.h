// The picture: docs/hardware.md, "Picture". It is drawn in three passes: BG, sprites and FG.
#ifndef ZILCH_CORE_VIDEO_H
#define ZILCH_CORE_VIDEO_H

#include "core/console/memory.h"
#include "core/state_walk.h"

// The picture has a margin all round, so that a tile at the screen's edge is drawn whole. The margin between
// two rows serves both.
enum {
    CANVAS_PITCH = ZILCH_PICTURE_PITCH,
    CANVAS_ORIGIN = (TILE_SIZE + 1) * CANVAS_PITCH,
    CANVAS_PIXELS = CANVAS_ORIGIN + (ZILCH_SCREEN_HEIGHT + TILE_SIZE) * CANVAS_PITCH,
};

// A palette as two tables of bytes, each of which one vector shuffle can look up.
typedef struct SplitPalette {
    uint8_t low[PALETTE_COLOURS], high[PALETTE_COLOURS];
} SplitPalette;

// Screen rows `top` up to, and not including, `bottom`.
typedef struct Band {
    int top, bottom;
} Band;

typedef struct Video Video;

// painter.h, compiled for one kind of processor.
typedef struct Painter {
    void (*draw_bg)(Video *video, const Memory *memory, Band band);
    void (*draw_sprites)(Video *video, const Memory *memory, int bottom);
    void (*draw_fg)(Video *video, const Memory *memory, Band band);
} Painter;

enum { SPRITE_GROUP = 32, SPRITE_GROUPS = SPRITE_COUNT / SPRITE_GROUP, PAST_GROUPS = 32 };

// The rows that each sprite of a group may cover, modulo 256.
typedef struct SpriteIndex {
    uint8_t top[SPRITE_GROUP], height[SPRITE_GROUP];
} SpriteIndex;

// A group of sprites as it was during a band that is not yet drawn.
typedef struct PastGroup {
    uint8_t oam[SPRITE_GROUP * OAM_BYTES], oam16[SPRITE_GROUP * OAM16_BYTES];
} PastGroup;

struct Video {
    const Painter *painter;
    int bg_rows, sprite_rows, fg_rows;  // how far each pass has got in this frame
    // BG's horizontal scroll in each row, so that a game that waves it need not hold up the drawing.
    int scrolled_rows;
    uint8_t bg_scroll_x[ZILCH_SCREEN_HEIGHT];
    // What follows from video memory, and which of it is out of date.
    bool stale_palettes;
    uint8_t stale_sprite_groups;
    _Alignas(64) SplitPalette palettes[PALETTE_COUNT];
    SpriteIndex sprite_indexes[SPRITE_GROUPS];
    // Likewise for a game that moves sprites: what each group was, and the row from which it is as it is.
    PastGroup past[PAST_GROUPS];
    Band past_bands[PAST_GROUPS];
    unsigned past_count;
    uint32_t pasts_of[SPRITE_GROUPS];  // a bit for each
    uint8_t present_rows[SPRITE_GROUPS];
    uint16_t whole_strip[(TILE_SIZE + 1) * CANVAS_PITCH];  // scratch: a row of BG's tiles, unscrolled
    _Alignas(64) uint16_t canvas[CANVAS_PIXELS];
};

// Returns false if this processor lacks the path.
bool video_select_path(Video *video, ZilchPath path);

// Whether any pass takes its patterns from extra RAM.
bool video_uses_ram_patterns(const Memory *memory);

// Call before the register at `address`, or its page of memory, changes when `rows` rows are due. That page
// may then change freely until another row is due.
void video_before_change(Video *video, const Memory *memory, int rows, unsigned address);

// Call between frames, when any memory may have changed.
void video_forget_memory(Video *video);

void video_finish_frame(Video *video, const Memory *memory);

// The plain path, which needs none of the calls above.
void video_draw_row_plainly(Video *video, const Memory *memory, int y);

void video_walk_state(Video *video, StateWalk *walk);

// Each is NULL on a processor that lacks its instructions.
const Painter *painter_portable(void);
const Painter *painter_ssse3(void);
const Painter *painter_avx2(void);
const Painter *painter_neon(void);
const Painter *painter_wasm(void);

#endif
