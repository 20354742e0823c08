// The chunks are those of the PNG specification's third edition, which libpng 1.6 cannot write. An image is
// the box round the pixels that changed, and a picture that repeats only lengthens the last image's delay.
#include "players/common/animation.h"

#include <zlib.h>

#include "base/canvas.h"
#include "core/bytes.h"

enum { TRUECOLOUR = 2, FILTER_NONE = 0, DISPOSE_NONE = 0, BLEND_SOURCE = 0, BLEND_OVER = 1 };
enum { UNCHANGED = 0x000001 };   // the transparent colour, which the console cannot show
enum { COMPRESSION_LEVEL = 5 };  // higher ones can take longer than a frame

struct Animation {
    Area whole;
    Buffer png;
    size_t control_at;  // where the acTL chunk goes, once the images are counted
    uint32_t frames, images, sequence;
    // The last image, which waits to learn its delay.
    Buffer rows;
    Area box;
    bool is_keyed;
    uint16_t delay;
    uint16_t shown[ZILCH_SCREEN_HEIGHT * ZILCH_PICTURE_PITCH];
};

static void append_big_endian(Buffer *bytes, uint32_t value, int size)
{
    while (size-- > 0) {
        buffer_append_u8(bytes, (uint8_t)(value >> 8 * size));
    }
}

// Appends a chunk, and frees its content.
static void append_chunk(Buffer *png, const char *type, Buffer *content)
{
    append_big_endian(png, (uint32_t)content->size, 4);
    size_t start = png->size;
    buffer_append(png, type, 4);
    buffer_append(png, content->data, content->size);
    append_big_endian(png, (uint32_t)crc32_z(0, png->data + start, png->size - start), 4);
    buffer_free(content);
}

static void append_control(Buffer *png, uint32_t images)
{
    Buffer content = {0};
    append_big_endian(&content, images, 4);
    append_big_endian(&content, 0, 4);  // plays for ever
    append_chunk(png, "acTL", &content);
}

Animation *animation_new(int width, int height)
{
    Animation *animation = memory_new(1, sizeof *animation);
    animation->whole = (Area){0, 0, width, height};
    Buffer *png = &animation->png, content = {0};
    buffer_append(png, "\x89PNG\r\n\x1A\n", 8);
    append_big_endian(&content, (uint32_t)width, 4);
    append_big_endian(&content, (uint32_t)height, 4);
    buffer_append(&content, (const uint8_t[]){8, TRUECOLOUR, 0, 0, 0}, 5);
    append_chunk(png, "IHDR", &content);
    animation->control_at = png->size;
    append_control(png, 0);
    for (int shift = 16; shift >= 0; shift -= 8) {
        append_big_endian(&content, UNCHANGED >> shift & 0xFF, 2);
    }
    append_chunk(png, "tRNS", &content);
    return animation;
}

static void write_image(Animation *animation)
{
    Area box = animation->box;
    Buffer content = {0};
    append_big_endian(&content, animation->sequence++, 4);
    const int place[] = {box.width, box.height, box.left, box.top};
    for (size_t i = 0; i < COUNT_OF(place); i++) {
        append_big_endian(&content, (uint32_t)place[i], 4);
    }
    append_big_endian(&content, animation->delay, 2);
    append_big_endian(&content, ZILCH_FRAME_RATE, 2);
    buffer_append_u8(&content, DISPOSE_NONE);
    buffer_append_u8(&content, animation->is_keyed ? BLEND_OVER : BLEND_SOURCE);
    append_chunk(&animation->png, "fcTL", &content);

    bool is_first = animation->images++ == 0;
    if (!is_first) {
        append_big_endian(&content, animation->sequence++, 4);
    }
    size_t start = content.size;
    uLongf size = compressBound((uLong)animation->rows.size);
    uint8_t *room = buffer_extend(&content, size);
    int status = compress2(room, &size, animation->rows.data, (uLong)animation->rows.size, COMPRESSION_LEVEL);
    memory_checked(status == Z_OK ? room : NULL);
    buffer_truncate(&content, start + size);
    append_chunk(&animation->png, is_first ? "IDAT" : "fdAT", &content);
}

// Returns the number of pixels that differ, and the box round them.
static int find_changes(const uint16_t *old, const uint16_t *now, Area whole, Area *box)
{
    int count = 0, left = whole.width, right = 0, top = 0, bottom = 0;
    for (int y = 0; y < whole.height; y++) {
        for (int x = 0; x < whole.width; x++) {
            if (old[y * ZILCH_PICTURE_PITCH + x] != now[y * ZILCH_PICTURE_PITCH + x]) {
                top = count++ ? top : y;
                bottom = y;
                left = x < left ? x : left;
                right = x > right ? x : right;
            }
        }
    }
    *box = (Area){left, top, right - left + 1, bottom - top + 1};
    return count;
}

static void take_image(Animation *animation, const uint16_t *picture, Area box, bool is_keyed)
{
    buffer_truncate(&animation->rows, 0);
    for (int y = box.top; y < box.top + box.height; y++) {
        uint8_t *to = buffer_extend(&animation->rows, 1 + 3 * (size_t)box.width);
        *to++ = FILTER_NONE;
        for (int at = y * ZILCH_PICTURE_PITCH + box.left, end = at + box.width; at < end; at++) {
            uint32_t colour =
                is_keyed && picture[at] == animation->shown[at] ? UNCHANGED : colour_widen(picture[at]);
            *to++ = (uint8_t)(colour >> 16);
            *to++ = (uint8_t)(colour >> 8);
            *to++ = (uint8_t)colour;
            animation->shown[at] = picture[at];
        }
    }
    animation->box = box;
    animation->is_keyed = is_keyed;
    animation->delay = 1;
}

bool animation_add(Animation *animation, const uint16_t *picture)
{
    if (animation->png.size > ANIMATION_MAX_SIZE - (1 << 20)) {
        return false;
    }
    Area box, whole = animation->whole;
    int changed = find_changes(animation->shown, picture, whole, &box);
    if (animation->frames++ == 0) {
        take_image(animation, picture, whole, false);
    } else if (changed == 0 && animation->delay < UINT16_MAX) {
        animation->delay++;
    } else {
        write_image(animation);
        // Holes in a picture that scrolls would only break up its repeated tiles.
        take_image(animation, picture, changed ? box : whole, changed < box.width * box.height / 8);
    }
    return true;
}

uint32_t animation_frames(const Animation *animation)
{
    return animation->frames;
}

void animation_finish(Animation *animation, Buffer *png)
{
    write_image(animation);
    append_chunk(&animation->png, "IEND", &(Buffer){0});
    Buffer control = {0};
    append_control(&control, animation->images);
    memcpy(animation->png.data + animation->control_at, control.data, control.size);
    buffer_free(&control);
    *png = animation->png;
    animation->png = (Buffer){0};
}

void animation_free(Animation *animation)
{
    if (animation) {
        buffer_free(&animation->png);
        buffer_free(&animation->rows);
        free(animation);
    }
}
