// Pictures into patterns of 4 bits a pixel, and palettes of 5 bits a channel.
#include "tools/assets/chr.h"

#include <inttypes.h>

enum { HALF_OPAQUE = 128, TRUE_COLOURS = 1 << 24, CHANNEL_SHIFT = 3 };

static uint32_t colour_key(Colour colour)
{
    return (uint32_t)(colour.red << 16 | colour.green << 8 | colour.blue);
}

static void refuse_colours(const Image *image, size_t first_extra, const char *path, Diagnostics *diag)
{
    uint8_t *seen = memory_new(TRUE_COLOURS / 8, 1);
    size_t count = 0;
    for (size_t i = 0; i < image_area(image); i++) {
        uint32_t key = colour_key(image->colours[i]);
        if (image->colours[i].alpha >= HALF_OPAQUE && !(seen[key / 8] >> key % 8 & 1)) {
            seen[key / 8] |= (uint8_t)(1 << key % 8);
            count++;
        }
    }
    free(seen);
    diag_error(diag, place_file(path),
               "the picture has %zu colours, and a palette holds 15; the 16th is #%06" PRIX32
               " at x=%zu, y=%zu",
               count, colour_key(image->colours[first_extra]), first_extra % image->width,
               first_extra / image->width);
    diag_help(diag, "reduce it to 15 colours and transparency, or save it in indexed colour");
}

// Transparent pixels get index 0, and colours 1 to 15 in the order in which they first appear.
static bool number_colours(Image *image, const char *path, Diagnostics *diag)
{
    Image indexed = image_new(image->width, image->height, IMAGE_SHORT_PALETTE);
    indexed.palette[0].alpha = 0;
    uint8_t used = 1;
    size_t translucent = 0;
    for (size_t i = 0; i < image_area(image); i++) {
        Colour colour = image->colours[i];
        translucent += colour.alpha != 0 && colour.alpha != OPAQUE;
        if (colour.alpha < HALF_OPAQUE) {
            continue;
        }
        uint8_t index = 1;
        while (index < used && colour_key(indexed.palette[index]) != colour_key(colour)) {
            index++;
        }
        if (index == COLOURS_PER_PALETTE) {
            refuse_colours(image, i, path, diag);
            image_free(&indexed);
            return false;
        }
        if (index == used) {
            indexed.palette[used++] = (Colour){colour.red, colour.green, colour.blue, OPAQUE};
        }
        indexed.indices[i] = index;
    }
    if (translucent > 0) {
        diag_warning(diag, place_file(path), "the console cannot draw partly transparent pixels (%zu here)",
                     translucent);
        diag_help(diag, "those under half opacity became transparent, and the others solid");
    }
    image_free(image);
    *image = indexed;
    return true;
}

static void check_transparency(const Image *image, const char *path, Diagnostics *diag)
{
    for (int i = 0; i < IMAGE_FULL_PALETTE; i++) {
        if (image->palette[i].alpha == 0 && i % COLOURS_PER_PALETTE != 0) {
            diag_warning(diag, place_file(path),
                         "index %d is transparent in this picture, but solid on the console", i);
            diag_help(diag, "make the transparent colour index 0, or another multiple of 16");
            return;
        }
    }
}

static uint32_t round_up_to_tiles(uint32_t pixels)
{
    return (pixels + TILE_SIZE - 1) / TILE_SIZE * TILE_SIZE;
}

bool chr_append_tiles(Buffer *chr, Image *image, const char *path, Diagnostics *diag)
{
    if (image->width % TILE_SIZE != 0 || image->height % TILE_SIZE != 0) {
        diag_error(diag, place_file(path),
                   "the picture is %" PRIu32 "x%" PRIu32 ", and each side must be a multiple of 8",
                   image->width, image->height);
        diag_help(diag, "enlarge its canvas to %" PRIu32 "x%" PRIu32, round_up_to_tiles(image->width),
                  round_up_to_tiles(image->height));
        return false;
    }
    if (image->colours && !number_colours(image, path, diag)) {
        return false;
    }
    check_transparency(image, path, diag);
    uint8_t *out = buffer_extend(chr, image_area(image) / 2);
    for (size_t top = 0; top < image->height; top += TILE_SIZE) {
        for (size_t left = 0; left < image->width; left += TILE_SIZE) {
            for (size_t y = top; y < top + TILE_SIZE; y++) {
                const uint8_t *row = image->indices + y * image->width + left;
                for (int x = 0; x < TILE_SIZE; x += 2) {
                    *out++ = (uint8_t)(row[x] << 4 | (row[x + 1] & 0x0F));
                }
            }
        }
    }
    return true;
}

void chr_append_palette_bank(Buffer *bank, const Image *image)
{
    for (unsigned i = 0; i < image->palette_size; i++) {
        Colour colour = image->palette[i];
        buffer_append_le16(bank,
                           (uint16_t)(colour.red >> CHANNEL_SHIFT << 10 | colour.green >> CHANNEL_SHIFT << 5 |
                                      colour.blue >> CHANNEL_SHIFT));
    }
    buffer_fill(bank, 0xFF, ZILCH_BANK_SIZE - image->palette_size * sizeof(uint16_t));
}

void chr_append_palette_code(Buffer *code, const Image *image)
{
    buffer_printf(code, "void init_palette(void)\n{\n");
    for (unsigned i = 0; i < image->palette_size; i++) {
        Colour colour = image->palette[i];
        buffer_printf(code, "    vgs0_palette_set(%u, %u, %d, %d, %d);\n", i / COLOURS_PER_PALETTE,
                      i % COLOURS_PER_PALETTE, colour.red >> CHANNEL_SHIFT, colour.green >> CHANNEL_SHIFT,
                      colour.blue >> CHANNEL_SHIFT);
    }
    buffer_printf(code, "}\n");
}
