// Reads PNG files with libpng. Indices and colours are taken as stored: gamma and profiles play no part.
#include <png.h>
#include <string.h>

#include "tools/assets/image.h"

enum { ENDING_SLACK = 64 << 10 };  // compressed bytes, for what may follow the last row

typedef struct PngReader {
    const char *path;
    ZilchBytes rest;
    bool is_ending;  // and `rest` has been cut down
    Diagnostics *diag;
} PngReader;

static void take_bytes(png_structp png, png_bytep to, size_t size)
{
    PngReader *reader = png_get_io_ptr(png);
    if (size > reader->rest.size) {
        png_error(png,
                  reader->is_ending ? "it holds far more pixels than its header says" : "it is cut short");
    }
    memcpy(to, reader->rest.data, size);
    reader->rest = (ZilchBytes){reader->rest.data + size, reader->rest.size - size};
}

static void on_error(png_structp png, png_const_charp message)
{
    const PngReader *reader = png_get_error_ptr(png);
    image_damaged(reader->path, "PNG", message, reader->diag);
    png_longjmp(png, 1);
}

// Warnings are about chunks that play no part.
static void on_warning(png_structp png, png_const_charp message)
{
    (void)png, (void)message;
}

static void copy_palette(Image *image, png_structp png, png_infop info)
{
    png_colorp colours = NULL;
    png_bytep alphas = NULL;
    int colour_count = 0, alpha_count = 0;
    png_get_PLTE(png, info, &colours, &colour_count);
    png_get_tRNS(png, info, &alphas, &alpha_count, NULL);
    for (int i = 0; i < colour_count; i++) {
        image->palette[i] =
            (Colour){colours[i].red, colours[i].green, colours[i].blue, i < alpha_count ? alphas[i] : OPAQUE};
    }
}

// With the last row, libpng inflates all that is left, however much, only to throw it away.
static void limit_ending(PngReader *reader, size_t width)
{
    size_t enough = 2 * width * 4 * sizeof(uint16_t) + ENDING_SLACK;  // twice the deepest row
    reader->is_ending = reader->rest.size > enough;
    reader->rest.size = reader->is_ending ? enough : reader->rest.size;
}

static bool read_pixels(Image *image, png_structp png, png_infop info, PngReader *reader)
{
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);          // ours come with a better message
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);  // text and profiles stay packed
    png_set_crc_action(png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);     // or a damaged tRNS would be dropped
    png_read_info(png, info);
    uint32_t width = png_get_image_width(png, info), height = png_get_image_height(png, info);
    if (!image_check_size(reader->path, width, height, reader->diag)) {
        return false;
    }
    if (png_get_color_type(png, info) == PNG_COLOR_TYPE_PALETTE) {
        *image = image_new(width, height,
                           png_get_bit_depth(png, info) <= 4 ? IMAGE_SHORT_PALETTE : IMAGE_FULL_PALETTE);
        copy_palette(image, png, info);
        png_set_packing(png);
    } else {
        *image = image_new(width, height, 0);
        png_set_expand(png);
        png_set_strip_16(png);
        png_set_gray_to_rgb(png);
        png_set_add_alpha(png, OPAQUE, PNG_FILLER_AFTER);
    }
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    uint8_t *pixels = image->indices ? image->indices : (uint8_t *)image->colours;
    for (int pass = 0; pass < passes; pass++) {
        for (size_t y = 0; y < height; y++) {
            if (pass == passes - 1 && y == height - 1) {
                limit_ending(reader, width);
            }
            png_read_row(png, pixels + y * png_get_rowbytes(png, info), NULL);
        }
    }
    return true;
}

// libpng's errors jump back here.
static bool try_reading(Image *image, png_structp png, png_infop info, PngReader *reader)
{
    if (setjmp(png_jmpbuf(png))) {
        return false;
    }
    return read_pixels(image, png, info, reader);
}

bool png_decode(Image *image, const char *path, ZilchBytes file, Diagnostics *diag)
{
    PngReader reader = {.path = path, .rest = file, .diag = diag};
    png_structp png =
        memory_checked(png_create_read_struct(PNG_LIBPNG_VER_STRING, &reader, on_error, on_warning));
    png_infop info = memory_checked(png_create_info_struct(png));
    png_set_read_fn(png, &reader, take_bytes);
    bool ok = try_reading(image, png, info, &reader);
    png_destroy_read_struct(&png, &info, NULL);
    return ok;
}
