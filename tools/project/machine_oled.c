// A program for the OLED board: its assembly, in each form that a ROM, an emulator or the Nano takes.
#include <errno.h>
#include <string.h>

#include "base/file.h"
#include "core/bytes.h"
#include "tools/assets/rom_image.h"
#include "tools/project/builder.h"

#define SKETCH_FOLDER BUILD_FOLDER "/nano_rom"
#define SKETCH "../hardware/nano_rom/nano_rom.ino"  // from the SDK

static bool check_sources(const Builder *builder)
{
    for (size_t i = 0; i < builder->sources.count; i++) {
        if (path_has_extension(builder->sources.items[i], ".c")) {
            diag_error(builder->diag, place_file(builder_path(builder, builder->sources.items[i])),
                       "a project for the OLED board is written in assembly");
            diag_help(builder->diag,
                      "build C with SDCC yourself, and run its .ihx with `zilch run --machine oled`");
            return false;
        }
    }
    return true;
}

// The Arduino IDE wants a sketch in a folder of its own name.
static bool write_sketch(const Builder *builder)
{
    const char *folder = builder_path(builder, SKETCH_FOLDER);
    if (!folder_make(folder)) {
        return diag_error(builder->diag, place_file(folder), "cannot make the folder: %s", strerror(errno));
    }
    return builder_copy_from_sdk(builder, SKETCH, SKETCH_FOLDER);
}

static bool build_code(const Builder *builder, ZilchOledProfile profile, Code *code)
{
    CodeOptions options = builder_code_options(builder);
    options.first_free_bank = CODE_HOME_BANKS;
    options.flat_size = zilch_oled_rom_size(profile);
    bool ok = code_build(&options, code, builder->diag);
    builder_note_code(builder, code);
    return ok;
}

static bool publish(const Builder *builder, ZilchBytes image, const Code *code, bool has_sketch)
{
    Buffer hex = {0}, header = {0}, none = {0};
    rom_image_write_hex(image, &hex);
    rom_image_write_header(image, &header);
    const Companion forms[] = {{BUILD_FOLDER "/game.ihx", buffer_bytes(&hex)},
                               {BUILD_FOLDER "/z80_rom.h", buffer_bytes(&header)},
                               {SKETCH_FOLDER "/z80_rom.h", buffer_bytes(has_sketch ? &header : &none)}};
    bool ok = (!has_sketch || write_sketch(builder)) &&
              builder_publish(builder, image, code, forms, COUNT_OF(forms));
    buffer_free(&hex);
    buffer_free(&header);
    return ok;
}

static void describe(const Builder *builder, size_t size, size_t rom_size, bool has_sketch)
{
    Build *build = builder->build;
    build->summary = builder_keep(builder, string_format("%zu of %zu bytes", size, rom_size));
    build->usage = builder_keep(
        builder, string_format("%s\n  also as game.ihx and z80_rom.h%s\n", build->summary,
                               has_sketch ? "; the Nano's sketch is nano_rom/nano_rom.ino" : ""));
}

bool build_for_oled(Builder *builder)
{
    bool has_nano = builder->manifest.machine == MACHINE_OLED;
    ZilchOledProfile profile = has_nano ? ZILCH_OLED_1K : ZILCH_OLED_32K;
    Code code = {0};
    Buffer image = {0};
    bool ok = sources_find(builder) && check_sources(builder) && build_code(builder, profile, &code);
    for (size_t i = 0; ok && i < code.banks.count; i++) {
        const CodeBank *bank = &code.banks.items[i];
        buffer_fill(&image, 0xFF, bank->used > 0 ? i * ZILCH_BANK_SIZE - image.size : 0);
        buffer_append(&image, bank->bytes, bank->used);
    }
    ok = ok && rom_image_check_size(builder->options->folder, image.size, profile, builder->diag) &&
         publish(builder, buffer_bytes(&image), &code, has_nano);
    describe(builder, image.size, zilch_oled_rom_size(profile), has_nano);
    buffer_free(&image);
    code_free(&code);
    return ok;
}
