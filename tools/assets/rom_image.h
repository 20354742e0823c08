// A program for the OLED board in the three forms in which people keep one: bare bytes, Intel HEX, and the
// array in z80_rom.h that the Nano's firmware includes. docs/oled.md, "ROM files".
#ifndef ZILCH_ASSETS_ROM_IMAGE_H
#define ZILCH_ASSETS_ROM_IMAGE_H

#include "base/diagnostics.h"
#include "zilch_oled.h"

enum { ROM_FILE_MAX_SIZE = 4 << 20 };

typedef enum RomForm { ROM_BINARY, ROM_INTEL_HEX, ROM_HEADER } RomForm;

// By a path's extension. Returns false if that tells nothing.
bool rom_form_of_path(const char *path, RomForm *form);

// Reads a file into an empty buffer, which the caller frees whether or not this succeeds. A file whose name
// does not tell its form is known by its content.
bool rom_image_read(const char *path, Buffer *image, Diagnostics *diag);

// The same for text that is already in memory.
bool rom_image_parse_hex(const Source *source, Buffer *image, Diagnostics *diag);
bool rom_image_parse_header(const Source *source, Buffer *image, Diagnostics *diag);

// Refuses an image that is empty, or too big for the profile. `path` is what the message names.
bool rom_image_check_size(const char *path, size_t size, ZilchOledProfile profile, Diagnostics *diag);

// These append a file's text, for an image of up to 32 KB.
void rom_image_write_hex(ZilchBytes image, Buffer *text);
void rom_image_write_header(ZilchBytes image, Buffer *text);

#endif
