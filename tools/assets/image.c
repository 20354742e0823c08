// Tells a picture's format by its content, and holds what the formats' readers share.
#include "tools/assets/image.h"

#include <inttypes.h>

#include "base/file.h"
#include "tools/assets/aseprite.h"
#include "tools/assets/file_kind.h"

bool image_check_size(const char *path, uint32_t width, uint32_t height, Diagnostics *diag)
{
    uint64_t area = (uint64_t)width * height;
    if (area > 0 && area <= IMAGE_MAX_PIXELS && width <= IMAGE_MAX_SIDE && height <= IMAGE_MAX_SIDE) {
        return true;
    }
    diag_error(diag, place_file(path), "the picture is %s: it claims %" PRIu32 "x%" PRIu32 " pixels",
               area ? "too large" : "empty", width, height);
    diag_help(diag, area ? "the limit is as many pixels as 4096x4096, and 131072 a side; split it"
                         : "save it again");
    return false;
}

Image image_new(uint32_t width, uint32_t height, unsigned palette_size)
{
    Image image = {.width = width, .height = height, .palette_size = palette_size};
    if (palette_size) {
        image.indices = memory_new(image_area(&image), 1);
    } else {
        image.colours = memory_new(image_area(&image), sizeof(Colour));
    }
    for (int i = 0; i < IMAGE_FULL_PALETTE; i++) {
        image.palette[i].alpha = OPAQUE;
    }
    return image;
}

bool image_damaged(const char *path, const char *format, const char *cause, Diagnostics *diag)
{
    diag_error(diag, place_file(path), "cannot read this %s file: %s", format, cause);
    diag_help(diag, "save it again from the editor");
    return false;
}

static bool check_frame(const char *path, unsigned frame, size_t count, Diagnostics *diag)
{
    return frame < count ||
           diag_error(diag, place_file(path), "there is no frame %u: the file has %zu", frame + 1, count);
}

static bool decode_aseprite(Image *image, const char *path, ZilchBytes file, unsigned frame,
                            Diagnostics *diag)
{
    Aseprite sprite;
    bool ok = aseprite_parse(&sprite, path, file, diag) &&
              check_frame(path, frame, sprite.frame_count, diag) &&
              aseprite_draw(&sprite, frame, image, diag);
    aseprite_free(&sprite);
    return ok;
}

static bool decode(Image *image, const char *path, ZilchBytes file, unsigned frame, Diagnostics *diag)
{
    switch (file_kind(file)) {
    case FILE_BMP: return check_frame(path, frame, 1, diag) && bmp_decode(image, path, file, diag);
    case FILE_PNG: return check_frame(path, frame, 1, diag) && png_decode(image, path, file, diag);
    case FILE_ASEPRITE: return decode_aseprite(image, path, file, frame, diag);
    default: break;
    }
    file_kind_refuse(path, file, "a BMP, PNG or Aseprite picture", diag);
    diag_help(diag, "save the picture as PNG, in indexed colour if you can");
    return false;
}

bool image_decode(Image *image, const char *path, ZilchBytes file, unsigned frame, Diagnostics *diag)
{
    *image = (Image){0};
    bool ok = decode(image, path, file, frame, diag);
    if (!ok) {
        image_free(image);
    }
    return ok;
}

bool image_read(Image *image, const char *path, unsigned frame, Diagnostics *diag)
{
    Buffer file = {0};
    bool ok = file_read(path, IMAGE_MAX_FILE_SIZE, &file, diag) &&
              image_decode(image, path, buffer_bytes(&file), frame, diag);
    buffer_free(&file);
    return ok;
}

void image_free(Image *image)
{
    free(image->indices);
    free(image->colours);
    *image = (Image){0};
}
