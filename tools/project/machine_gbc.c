// A Game Boy Color game's steps: the assets, the header that names them, the code, and the cartridge.
#include <string.h>

#include "core/bytes.h"
#include "tools/project/builder.h"
#include "tools/project/gbc_assets.h"
#include "tools/world/gbc_code.h"

enum { MAX_DATA_SIZE = 0x10000 };

static const char *const runtime_files[] = {"world.h",   "gb_runtime.h", "gb_actors.c",
                                            "gb_cels.c", "gb_text.c",    "gb_world.c"};

// ---- Assets

bool gbc_define(GbcAssets *placed, const Asset *asset, const char *kind, const Buffer *words,
                const char *suffix, long value)
{
    Buffer name = {0};
    buffer_printf(&name, "%s", asset ? asset->name : "");
    identifier_append(&name, span_of(words ? buffer_text(words) : ""));
    char *whole = string_format("%s%s%s", kind, buffer_text(&name), suffix);
    Constant constant = {whole, value, asset ? asset->path : NULL, asset ? asset->listed_path : NULL};
    bool ok = constants_add(&placed->constants, constant, placed->diag);
    free(whole);
    buffer_free(&name);
    return ok;
}

uint16_t gbc_place_table(GbcAssets *placed, ZilchBytes bytes, size_t record_size)
{
    Buffer entry = {0};
    gbc_append_far(&entry, gbc_rom_add(&placed->rom, bytes, 1));
    buffer_append_le16(&entry, (uint16_t)record_size);
    buffer_append_le16(&entry, (uint16_t)(GBC_BANK_SIZE / record_size));
    return gbc_rom_add_entry(&placed->rom, &entry);
}

static bool place_data(GbcAssets *placed, const Asset *asset)
{
    ZilchBytes bytes = buffer_bytes(&asset->parts[0].table);
    if (bytes.size > MAX_DATA_SIZE) {
        diag_error(placed->diag, place_file(asset->path), "there are %zu bytes, and read_data reaches %d",
                   bytes.size, MAX_DATA_SIZE);
        diag_help(placed->diag, "split it into several files");
        return false;
    }
    return gbc_define(placed, asset, "DATA_", NULL, "", gbc_place_table(placed, bytes, 1)) &&
           gbc_define(placed, asset, "DATA_", NULL, "_SIZE", (long)bytes.size);
}

static bool place_asset(GbcAssets *placed, const Asset *asset)
{
    if (asset->kind == ASSET_IGNORED) {
        return true;
    }
    if (asset->kind == ASSET_DATA) {
        return place_data(placed, asset);
    }
    if (asset->parts[0].facts.kind == PART_SPRITE) {
        return gbc_place_sprite(placed, asset);
    }
    diag_error(placed->diag, place_file(asset->path),
               "a Game Boy Color project can use only worlds, sprites and data, and this is none of those");
    diag_help(placed->diag,
              "move it to a folder called worlds or data, or begin its name with _ to leave it out");
    return false;
}

static bool build_assets(const Builder *builder, Assets *assets, GbcAssets *placed)
{
    const char *cache = builder_path(builder, CACHE_FOLDER), *stamp = builder->options->stamp;
    Strings folders = {0};
    bool ok = assets_list(assets, &builder->manifest, &folders, builder->diag);
    if (ok) {
        ok = gbc_convert_worlds(assets, cache, builder_path(builder, BUILD_FOLDER), stamp);
        ok &= assets_convert(assets, cache, stamp, builder->diag);  // which also tells the worlds' messages
    }
    for (size_t i = 0; i < folders.count; i++) {
        builder_note_input(builder, folders.items[i]);
    }
    for (const Asset *asset = assets->list.items; asset && asset < assets->list.items + assets->list.count;
         asset++) {
        for (size_t i = 0; i < asset->input_count; i++) {
            builder_note_input(builder, buffer_text(&asset->inputs[i].path));
        }
        builder->build->converted += asset->converted && !asset->from_cache;
    }
    const char *font = project_path(&assets->memory, builder->options->sdk_folder, GBC_FONT);
    if (!ok || !gbc_rom_begin(&placed->rom, font, builder->diag) || !gbc_place_texts(placed, assets)) {
        return false;
    }
    for (size_t i = 0; i < assets->list.count && !diag_is_full(builder->diag); i++) {
        ok &= place_asset(placed, &assets->list.items[i]);
    }
    return ok && gbc_place_worlds(placed, assets);
}

// ---- Code

static bool generate_files(Builder *builder, const GbcAssets *placed)
{
    size_t property_count = json_object_size(placed->properties);
    Buffer text = {0};
    buffer_printf(&text,
                  "// The names of this project's assets. Every build writes this file anew.\n"
                  "#ifndef ZILCH_ASSETS_H\n#define ZILCH_ASSETS_H\n\n#include <stdint.h>\n\n"
                  "typedef struct MapObject {\n    uint16_t type;\n    int16_t x, y, width, height;\n"
                  "    uint16_t tile;\n    int16_t properties[%zu];\n} MapObject;\n",
                  property_count ? property_count : 1);
    constants_write(&placed->constants, "//", &text);
    buffer_printf(&text, "\n#endif\n");
    bool ok = builder_write(builder, GENERATED_FOLDER "/assets.h", buffer_bytes(&text));
    buffer_free(&text);
    Arena *memory = &builder->build->memory;
    for (size_t i = 0; ok && i < COUNT_OF(runtime_files); i++) {
        ok =
            builder_copy_from_sdk(builder, project_path(memory, "gbc/c", runtime_files[i]), GENERATED_FOLDER);
        if (path_has_extension(runtime_files[i], ".c")) {
            const char *copy = project_path(memory, GENERATED_FOLDER, runtime_files[i]);
            LIST_ADD(memory, builder->sources) = copy;
        }
    }
    return ok;
}

static bool check_sources(const Builder *builder)
{
    for (size_t i = 0; i < builder->sources.count; i++) {
        if (!path_has_extension(builder->sources.items[i], ".c")) {
            diag_error(builder->diag, place_file(builder_path(builder, builder->sources.items[i])),
                       "Zilch's assembler is for the Z80, which the Game Boy Color does not have");
            diag_help(builder->diag, "write it in C, or between __asm and __endasm in a C file");
            return false;
        }
    }
    return true;
}

static bool build_code(const Builder *builder, Code *code, ZilchBytes *image)
{
    bool ok = gbc_code_build(builder_code_options(builder), GBC_GAME, code, image, builder->diag);
    builder_note_code(builder, code);
    return ok;
}

// ---- The cartridge

static bool build_cartridge(const Builder *builder, GbcAssets *placed, const Code *code, ZilchBytes image)
{
    Build *build = builder->build;
    size_t assets_size = placed->rom.bytes.size - GBC_CODE_SIZE;
    char *folder = realpath(builder->options->folder, NULL);
    const char *title = builder->manifest.title ? builder->manifest.title : folder ? path_name(folder) : "";
    bool ok = gbc_rom_finish(&placed->rom, image, title, place_file(build->package), builder->diag) &&
              builder_publish(builder, buffer_bytes(&placed->rom.bytes), code, NULL, 0);
    free(folder);
    size_t size = placed->rom.bytes.size / 1024;
    build->usage = builder_keep(
        builder, string_format("%zu of %d KiB\n"
                               "  code     %8zu of %d bytes\n"
                               "  assets   %8zu bytes in %zu world%s and %zu sprite%s\n"
                               "  RAM      %8zu of %d bytes\n"
                               "  palettes %8d of %d on the busiest screen\n",
                               size, GBC_MAX_BANKS * GBC_BANK_SIZE / 1024, image.size, GBC_CODE_SIZE,
                               assets_size, placed->world_count, plural(placed->world_count),
                               placed->sprite_count, plural(placed->sprite_count), code->ram_used,
                               GBC_VARIABLES_SIZE, placed->peak_palettes, GBC_MAP_PALETTES));
    build->summary =
        builder_keep(builder, string_format("%zu KiB, %zu of %d bytes of code, %zu of %d of RAM", size,
                                            image.size, GBC_CODE_SIZE, code->ram_used, GBC_VARIABLES_SIZE));
    return ok;
}

bool build_for_gbc(Builder *builder)
{
    Assets assets = {0};
    GbcAssets placed = {.diag = builder->diag};
    json_t **const tables[] = {&placed.sprites, &placed.types, &placed.properties, &placed.text_offsets};
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        *tables[i] = memory_checked(json_object());
    }
    Code code = {0};
    ZilchBytes image = {0};
    bool ok = sources_find(builder) && check_sources(builder) && build_assets(builder, &assets, &placed) &&
              generate_files(builder, &placed) && build_code(builder, &code, &image) &&
              build_cartridge(builder, &placed, &code, image);
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        json_decref(*tables[i]);
    }
    code_free(&code);
    buffer_free(&placed.texts);
    buffer_free(&placed.rom.bytes);
    buffer_free(&placed.sprite_palettes);
    constants_free(&placed.constants);
    assets_free(&assets);
    return ok;
}
