// Reads BMP files. SDL decodes the pixels, once the header is known to claim nothing absurd.
#include <SDL.h>

#include "core/bytes.h"
#include "tools/assets/image.h"

enum {
    FILE_HEADER_SIZE = 14,
    CORE_HEADER_SIZE = 12,  // OS/2's, with 16-bit sizes and 3-byte palette entries
    INFO_HEADER_SIZE = 40,  // later headers add to this one
    PIXEL_OFFSET_AT = 10,
    HEADER_SIZE_AT = 14,
    COLOUR_COUNT_AT = 46,
};

enum { UNCOMPRESSED, RLE8, RLE4, BIT_MASKS };

typedef struct BmpHeader {
    uint32_t size, pixel_offset, width, height, bits, compression, colours;
} BmpHeader;

// Returns what is wrong, or NULL.
static const char *read_header(BmpHeader *header, ZilchBytes file)
{
    const uint8_t *data = file.data;
    if (file.size < HEADER_SIZE_AT + 4 || read_le32(data + HEADER_SIZE_AT) > file.size - FILE_HEADER_SIZE) {
        return "it is cut short in its header";
    }
    header->pixel_offset = read_le32(data + PIXEL_OFFSET_AT);
    header->size = read_le32(data + HEADER_SIZE_AT);
    if (header->size == CORE_HEADER_SIZE) {
        header->width = read_le16(data + 18);
        header->height = read_le16(data + 20);
        header->bits = read_le16(data + 24);
    } else if (header->size >= INFO_HEADER_SIZE) {
        uint32_t height = read_le32(data + 22);  // negative if the rows run downward
        header->width = read_le32(data + 18);
        header->height = height > INT32_MAX ? -height : height;
        header->bits = read_le16(data + 28);
        header->compression = read_le32(data + 30);
        header->colours = read_le32(data + COLOUR_COUNT_AT);
    } else {
        return "its header is of no known kind";
    }
    return NULL;
}

static bool is_known_layout(const BmpHeader *header)
{
    switch (header->bits) {
    case 1:
    case 2: return header->compression == UNCOMPRESSED;
    case 4: return header->compression == UNCOMPRESSED || header->compression == RLE4;
    case 8: return header->compression == UNCOMPRESSED || header->compression == RLE8;
    case 16:
    case 24:
    case 32: return header->compression == UNCOMPRESSED || header->compression == BIT_MASKS;
    default: return false;
    }
}

static bool has_runs(const BmpHeader *header)
{
    return header->compression == RLE4 || header->compression == RLE8;
}

static const char *check_pixels(const BmpHeader *header, ZilchBytes file)
{
    if (!is_known_layout(header)) {
        return "its depth or its compression is not one in common use";
    }
    if (header->pixel_offset < FILE_HEADER_SIZE + header->size) {
        return "its pixels begin inside its header";
    }
    uint64_t row_size = ((uint64_t)header->width * header->bits + 31) / 32 * 4;
    if (header->pixel_offset + (has_runs(header) ? 2 : row_size * header->height) > file.size) {
        return "it is cut short in its pixels";
    }
    return NULL;
}

static void copy_palette(Image *image, const BmpHeader *header, ZilchBytes file)
{
    uint32_t start = FILE_HEADER_SIZE + header->size, entry_size = header->size == CORE_HEADER_SIZE ? 3 : 4;
    uint32_t room = (header->pixel_offset - start) / entry_size, full = 1u << header->bits;
    // Some editors store a whole palette but count only the colours in use, and the original reads it all.
    bool is_whole = room == full || header->colours == 0 || header->colours > full;
    uint32_t count = SDL_min(room, is_whole ? full : header->colours);
    for (uint32_t i = 0; i < count; i++) {
        const uint8_t *entry = file.data + start + i * entry_size;
        image->palette[i] = (Colour){entry[2], entry[1], entry[0], OPAQUE};
    }
}

// Returns one byte a pixel for an indexed picture, and a Colour for any other.
static SDL_Surface *load_surface(const BmpHeader *header, ZilchBytes file)
{
    Buffer copy = {0};
    buffer_append(&copy, file.data, header->pixel_offset);
    if (header->bits <= 8) {
        // SDL is shown a whole palette, so that it keeps every index however few colours the file lists.
        buffer_fill(&copy, 0, IMAGE_FULL_PALETTE * 4);
        write_le32(copy.data + PIXEL_OFFSET_AT, (uint32_t)copy.size);
    }
    if (header->size >= INFO_HEADER_SIZE) {
        write_le32(copy.data + COLOUR_COUNT_AT, 0);
    }
    buffer_append(&copy, file.data + header->pixel_offset, file.size - header->pixel_offset);
    SDL_Surface *surface = SDL_LoadBMP_RW(SDL_RWFromConstMem(copy.data, (int)copy.size), SDL_TRUE);
    buffer_free(&copy);
    if (surface && header->bits > 8) {
        SDL_Surface *stored = surface;
        surface = SDL_ConvertSurfaceFormat(stored, SDL_PIXELFORMAT_RGBA32, 0);
        SDL_FreeSurface(stored);
    }
    return surface;
}

bool bmp_decode(Image *image, const char *path, ZilchBytes file, Diagnostics *diag)
{
    BmpHeader header = {0};
    const char *fault = read_header(&header, file);
    if (!fault && !image_check_size(path, header.width, header.height, diag)) {
        return false;
    }
    fault = fault ? fault : check_pixels(&header, file);
    SDL_Surface *surface = fault ? NULL : load_surface(&header, file);
    if (!surface) {
        const char *cause =
            has_runs(&header) ? "its run-length data is cut short or damaged" : SDL_GetError();
        return image_damaged(path, "BMP", fault ? fault : cause, diag);
    }
    bool indexed = header.bits <= 8;
    unsigned palette_size = header.bits <= 4 ? IMAGE_SHORT_PALETTE : IMAGE_FULL_PALETTE;
    *image = image_new(header.width, header.height, indexed ? palette_size : 0);
    uint8_t *pixels = indexed ? image->indices : (uint8_t *)image->colours;
    size_t row_size = header.width * (indexed ? 1 : sizeof(Colour));
    for (size_t y = 0; y < header.height; y++) {
        memcpy(pixels + y * row_size, (const uint8_t *)surface->pixels + y * (size_t)surface->pitch,
               row_size);
    }
    SDL_FreeSurface(surface);
    if (indexed) {
        copy_palette(image, &header, file);
    }
    return true;
}
