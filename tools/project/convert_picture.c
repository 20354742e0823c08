// Converts a picture into a sprite with its animations, an image, a font or tiles.
#include <string.h>

#include "core/bytes.h"
#include "tools/assets/aseprite.h"
#include "tools/assets/file_kind.h"
#include "tools/project/asset.h"

enum {
    DEFAULT_MILLISECONDS = 100,
    ANIMATION_MAX_TICKS = ZILCH_BANK_SIZE,
    FULL_FONT_GLYPHS = 128,
    TILES_MAX_COUNT = 64 * PATTERNS_PER_BANK,
};

// A picture's file, whose frames are drawn as they are wanted.
typedef struct Sheet {
    Asset *asset;
    const char *path;
    int32_t colour_key;
    Buffer file;
    Aseprite aseprite;  // with no frames for another format
    Drawing drawing;    // the frame that was drawn last
    size_t drawn, translucent;
} Sheet;

static bool sheet_draw(Sheet *sheet, size_t frame)
{
    if (sheet->drawing.inks && sheet->drawn == frame) {
        return true;
    }
    Diagnostics *diag = &sheet->asset->diag;
    Image image = {0};
    bool ok = sheet->aseprite.frame_count
                  ? aseprite_draw(&sheet->aseprite, frame, &image, diag)
                  : image_decode(&image, sheet->path, buffer_bytes(&sheet->file), 0, diag);
    if (ok) {
        free(sheet->drawing.inks);
        sheet->drawing = drawing_from_image(&image, sheet->colour_key, &sheet->translucent);
        sheet->drawn = frame;
    }
    image_free(&image);
    return ok;
}

static bool sheet_open(Sheet *sheet)
{
    return asset_read(sheet->asset, sheet->path, IMAGE_MAX_FILE_SIZE, &sheet->file) &&
           (file_kind(buffer_bytes(&sheet->file)) != FILE_ASEPRITE ||
            aseprite_parse(&sheet->aseprite, sheet->path, buffer_bytes(&sheet->file), &sheet->asset->diag)) &&
           sheet_draw(sheet, 0);
}

// Leaves the drawing to the caller.
static void sheet_close(Sheet *sheet)
{
    drawing_warn_translucent(sheet->path, sheet->translucent, &sheet->asset->diag);
    aseprite_free(&sheet->aseprite);
    buffer_free(&sheet->file);
}

static int number_or(const json_t *json, int absent)
{
    return json ? (int)json_integer_value(json) : absent;
}

// ---- Animations

typedef struct Timeline {
    Buffer *ticks;
    uint64_t milliseconds;
} Timeline;

// Durations are rounded as they add up, so that the whole keeps its length. Every frame gets a tick.
static void timeline_add(Timeline *timeline, int frame, int milliseconds)
{
    timeline->milliseconds += (uint64_t)milliseconds;
    size_t end = (size_t)((timeline->milliseconds * ZILCH_FRAME_RATE + 500) / 1000),
           now = timeline->ticks->size;
    if (now <= ANIMATION_MAX_TICKS) {
        buffer_fill(timeline->ticks, (uint8_t)frame, end > now ? end - now : 1);
    }
}

static Timeline begin_animation(Asset *asset, Span label, bool loops)
{
    Part *part = asset_add_part(asset, PART_ANIMATION, label);
    part->facts.loops = loops;
    return (Timeline){.ticks = &part->table};
}

static bool end_animation(Asset *asset, const Timeline *timeline)
{
    if (timeline->ticks->size > ANIMATION_MAX_TICKS) {
        diag_error(&asset->diag, place_file(asset->path), "the animation \"%s\" lasts over %d seconds",
                   buffer_text(&asset->parts[asset->part_count - 1].label),
                   ANIMATION_MAX_TICKS / ZILCH_FRAME_RATE);
        diag_help(&asset->diag, "shorten its frames, or repeat it fewer times");
    }
    return timeline->ticks->size <= ANIMATION_MAX_TICKS;
}

// `durations` is NULL for a sheet. As in Aseprite, each way of a ping-pong is one repeat.
static bool add_tag(Asset *asset, AsepriteTag tag, const AsepriteFrame *durations)
{
    Timeline timeline = begin_animation(asset, tag.name, tag.repeats == 0);
    bool bounces =
        (tag.direction == TAG_PING_PONG || tag.direction == TAG_REVERSE_PING_PONG) && tag.first < tag.last;
    bool backward = tag.direction == TAG_REVERSE || tag.direction == TAG_REVERSE_PING_PONG;
    int passes = tag.repeats ? tag.repeats : 1 + bounces, length = tag.last - tag.first + 1;
    for (int pass = 0; pass < passes && timeline.ticks->size <= ANIMATION_MAX_TICKS; pass++) {
        bool turned = bounces && pass > 0;  // the frame at the turn has just been shown
        for (int step = turned; step < length - (turned && tag.repeats == 0); step++) {
            int frame = backward ? tag.last - step : tag.first + step;
            timeline_add(&timeline, frame, durations ? durations[frame].milliseconds : DEFAULT_MILLISECONDS);
        }
        backward ^= bounces;
    }
    return end_animation(asset, &timeline);
}

static bool add_set_animation(Asset *asset, const char *name, const json_t *animation, int frame_count)
{
    const json_t *frames = json_object_get(animation, "frames");
    Timeline timeline =
        begin_animation(asset, span_of(name), !json_is_false(json_object_get(animation, "loop")));
    for (size_t i = 0; i < json_array_size(frames); i++) {
        int frame = number_or(json_array_get(frames, i), 0);
        if (frame >= frame_count) {
            diag_error(&asset->diag, place_file(asset->path),
                       "the animation \"%s\" has frame %d, and this sprite's frames are 0 to %d", name, frame,
                       frame_count - 1);
            diag_help(&asset->diag, "correct its \"frames\", or the size of a \"frame\", in " MANIFEST_NAME);
            return false;
        }
        timeline_add(&timeline, frame, number_or(json_object_get(animation, "ms"), DEFAULT_MILLISECONDS));
    }
    return end_animation(asset, &timeline);
}

static bool add_animations(const Sheet *sheet, int frame_count)
{
    Asset *asset = sheet->asset;
    const Aseprite *aseprite = &sheet->aseprite;
    const AsepriteFrame *durations = aseprite->frame_count == (size_t)frame_count ? aseprite->frames : NULL;
    AsepriteTag all = {.name = span_of(""), .last = (uint16_t)(frame_count - 1)};
    bool ok = add_tag(asset, all, durations);
    for (size_t i = 0; ok && durations && i < aseprite->tag_count; i++) {
        ok = add_tag(asset, aseprite->tags[i], durations);
    }
    const char *name;
    json_t *animation;
    json_object_foreach(json_object_get(asset->settings, "animations"), name, animation)
    {
        ok = ok && add_set_animation(asset, name, animation, frame_count);
    }
    return ok;
}

// ---- Sprites

// The different frames, one under another, each padded to whole tiles.
typedef struct Frames {
    Drawing all;
    int height, count;
    int first_uses[SPRITE_MAX_FRAMES];
} Frames;

static Drawing frame_of(const Frames *frames, int number)
{
    int width = frames->all.width;
    return (Drawing){width, frames->height, frames->all.inks + number * frames->height * width};
}

static void add_frame(Frames *frames, Part *part, const Drawing *sheet, Rectangle area)
{
    Drawing fresh = frame_of(frames, frames->count), flipped = drawing_new(fresh.width, fresh.height);
    memset(fresh.inks, 0, drawing_area(&fresh) * sizeof(Ink));
    drawing_draw(&fresh, 0, 0, sheet, area, 0);
    for (size_t i = 0; i < drawing_area(&fresh); i++) {
        fresh.inks[i] =
            ink_slot(fresh.inks[i]) == 0 && (fresh.inks[i] & INK_PINNED) ? INK_CLEAR : fresh.inks[i];
    }
    uint8_t entry[] = {(uint8_t)frames->count, 0};
    for (unsigned flips = 0; flips <= (FLIP_X | FLIP_Y) && entry[0] == frames->count; flips += FLIP_Y) {
        drawing_cut(&flipped, &fresh, 0, 0, flips);
        for (int known = 0; known < frames->count; known++) {
            if (memcmp(flipped.inks, frame_of(frames, known).inks, drawing_area(&fresh) * sizeof(Ink)) == 0) {
                entry[0] = (uint8_t)known;
                entry[1] = (uint8_t)flips;
            }
        }
    }
    if (entry[0] == frames->count) {
        frames->first_uses[frames->count++] = (int)(part->table.size / sizeof entry);
    }
    buffer_append(&part->table, entry, sizeof entry);
    free(flipped.inks);
}

// The frames share a palette if they can, so that the game can recolour the sprite.
static bool colour_frames(Asset *asset, Part *part, const Frames *frames)
{
    Palette needs[SPRITE_MAX_FRAMES];
    uint8_t homes[SPRITE_MAX_FRAMES];
    for (int i = 0; i < frames->count; i++) {
        Drawing frame = frame_of(frames, i);
        if (!palette_of(&needs[i], &frame, ZERO_UNSEEN, 0)) {
            char *what = string_format("frame %d of %d", frames->first_uses[i] + 1, part->facts.count);
            convert_refuse_colours(asset, &frame, part->facts.count == 1 ? "this sprite" : what);
            if (asset->kind == ASSET_PICTURE) {
                diag_help(&asset->diag, "if it is no sprite, move it to a folder called images");
            }
            free(what);
            return false;
        }
    }
    if (!convert_fit_palettes(asset, part, needs, (size_t)frames->count, ZERO_UNSEEN, homes)) {
        return false;
    }
    for (int i = 0; i < frames->count; i++) {
        Drawing frame = frame_of(frames, i);
        convert_add_patterns(part, &frame, homes[i]);
    }
    for (size_t i = 0; i < part->table.size; i += 2) {
        part->table.data[i + 1] |= (uint8_t)(ATTRIBUTE_VISIBLE | homes[part->table.data[i]]);
    }
    return true;
}

static bool check_frames(const Sheet *sheet, int width, int height, size_t count)
{
    Diagnostics *diag = &sheet->asset->diag;
    Place place = place_file(sheet->path);
    if (width > SPRITE_MAX_SIDE || height > SPRITE_MAX_SIDE) {
        diag_error(diag, place, "a frame is %dx%d pixels, and a sprite may be %dx%d", width, height,
                   SPRITE_MAX_SIDE, SPRITE_MAX_SIDE);
        diag_help(diag, "give a sheet's frame size in its name, as in coin.16x16.png; a background goes in a "
                        "folder called images");
    } else if (sheet->drawing.width % width != 0 || sheet->drawing.height % height != 0) {
        diag_error(diag, place, "the picture is %dx%d pixels, which frames of %dx%d do not fill",
                   sheet->drawing.width, sheet->drawing.height, width, height);
        diag_help(diag, "correct the frame size, or export the sheet with no border and no spacing");
    } else if (count > SPRITE_MAX_FRAMES) {
        diag_error(diag, place, "there are %zu frames, and a sprite may have %d", count, SPRITE_MAX_FRAMES);
        diag_help(diag, "split it into several files");
    } else {
        return true;
    }
    return false;
}

static bool convert_sprite(Sheet *sheet)
{
    Asset *asset = sheet->asset;
    const json_t *size = json_object_get(asset->settings, "frame");
    int width = number_or(json_array_get(size, 0), sheet->drawing.width);
    int height = number_or(json_array_get(size, 1), sheet->drawing.height);
    int across = sheet->drawing.width / width, per_page = across * (sheet->drawing.height / height);
    size_t count = (size_t)per_page * (sheet->aseprite.frame_count ? sheet->aseprite.frame_count : 1);
    if (!check_frames(sheet, width, height, count)) {
        return false;
    }
    Part *part = asset_add_part(asset, PART_SPRITE, span_of(""));
    PartFacts *facts = &part->facts;
    *facts = (PartFacts){PART_SPRITE,
                         .width = width,
                         .height = height,
                         .columns = cells_for(width),
                         .rows = cells_for(height),
                         .count = (int)count};
    Frames frames = {.height = facts->rows * TILE_SIZE};
    frames.all = drawing_new(facts->columns * TILE_SIZE, frames.height * facts->count);
    bool ok = true;
    for (int i = 0; ok && i < facts->count; i++) {
        Rectangle area = {i % across * width, i % per_page / across * height, width, height};
        ok = sheet_draw(sheet, (size_t)(i / per_page));
        add_frame(&frames, part, &sheet->drawing, area);
    }
    ok = ok && colour_frames(asset, part, &frames) && add_animations(sheet, (int)count);
    free(frames.all.inks);
    return ok;
}

// ---- Fonts, tiles and images

static bool convert_tiles(Asset *asset, const Drawing *drawing)
{
    bool is_font = asset->kind == ASSET_FONT;
    int count = (int)(drawing_area(drawing) / TILE_SIZE / TILE_SIZE);
    int usual_first = count < FULL_FONT_GLYPHS ? ' ' : 0;
    int first = is_font ? number_or(json_object_get(asset->settings, "first"), usual_first) : 0;
    if (drawing->width % TILE_SIZE != 0 || drawing->height % TILE_SIZE != 0) {
        diag_error(&asset->diag, place_file(asset->path),
                   "the picture is %dx%d pixels, and its tiles are 8x8", drawing->width, drawing->height);
        diag_help(&asset->diag, "make each side a multiple of 8, with no spacing between tiles");
        return false;
    }
    if (count > TILES_MAX_COUNT) {
        diag_error(&asset->diag, place_file(asset->path), "there are %d tiles, and the limit is %d", count,
                   TILES_MAX_COUNT);
        diag_help(&asset->diag, "split it into several files");
        return false;
    }
    Palette need;
    uint8_t home;
    if (!palette_of(&need, drawing, ZERO_BACKGROUND, asset->background)) {
        convert_refuse_colours(asset, drawing, "this picture, whose tiles share a palette,");
        diag_help(&asset->diag, "if only a map uses it, move it to a folder called tilesets");
        return false;
    }
    Part *part = asset_add_part(asset, PART_TILES, span_of(""));
    part->facts.count = count;
    convert_fit_palettes(asset, part, &need, 1, ZERO_BACKGROUND, &home);
    buffer_fill(&part->patterns, 0, (size_t)first * PATTERN_SIZE);
    buffer_fill(&part->owners, home, (size_t)first);
    convert_add_patterns(part, drawing, home);
    return true;
}

static void draw_image(const void *drawing, Drawing *band, int top)
{
    drawing_cut(band, drawing, 0, top, 0);
}

static bool looks_like_sprite(const Sheet *sheet)
{
    return sheet->aseprite.frame_count > 1 || json_object_get(sheet->asset->settings, "frame") ||
           (sheet->drawing.width <= SPRITE_MAX_SIDE && sheet->drawing.height <= SPRITE_MAX_SIDE);
}

static bool convert_sheet(Sheet *sheet)
{
    Asset *asset = sheet->asset;
    if (asset->kind == ASSET_SPRITE || asset->kind == ASSET_ACTOR ||
        (asset->kind == ASSET_PICTURE && looks_like_sprite(sheet))) {
        return convert_sprite(sheet);
    }
    if (sheet->aseprite.frame_count > 1) {
        diag_warning(&asset->diag, place_file(asset->path), "only the first of its %zu frames is used",
                     sheet->aseprite.frame_count);
        diag_help(&asset->diag, "an animation goes in a folder called sprites");
    }
    if (asset->kind == ASSET_FONT || asset->kind == ASSET_TILES) {
        return convert_tiles(asset, &sheet->drawing);
    }
    return convert_scenery(
        asset, &(Scenery){sheet->drawing.width, sheet->drawing.height, draw_image, &sheet->drawing, false});
}

bool convert_picture(Asset *asset)
{
    Sheet sheet = {.asset = asset, .path = asset->path, .colour_key = NO_COLOUR_KEY};
    const char *key = json_string_value(json_object_get(asset->settings, "transparent"));
    bool ok = (!key || colour_parse(key, &sheet.colour_key)) && sheet_open(&sheet) && convert_sheet(&sheet);
    sheet_close(&sheet);
    free(sheet.drawing.inks);
    return ok;
}
