// A console game's steps: the assets, the files that name them, the layout, the code, and the package.
#include <string.h>

#include "tools/project/asset_rom.h"
#include "tools/project/builder.h"
#include "tools/project/layout_step.h"

typedef struct Game {
    Assets assets;
    AssetRom asset_rom;
    Code code;
} Game;

// What a game takes of the console.
typedef struct Usage {
    size_t package_size, code_size, code_banks, spare_banks, asset_size, asset_banks, banks, ram_size,
        palettes;
    size_t songs, music_size, sounds, effects_size;
} Usage;

// ---- Assets, and the files that name them

static bool build_assets(const Builder *builder, Game *game)
{
    Build *build = builder->build;
    Assets *assets = &game->assets;
    Strings folders = {0};
    bool ok =
        assets_list(assets, &builder->manifest, &folders, builder->diag) &&
        assets_convert(assets, builder_path(builder, CACHE_FOLDER), builder->options->stamp, builder->diag);
    for (size_t i = 0; i < folders.count; i++) {
        builder_note_input(builder, folders.items[i]);
    }
    for (size_t i = 0; i < assets->list.count; i++) {
        const Asset *asset = &assets->list.items[i];
        build->converted += asset->converted && !asset->from_cache;
        for (size_t k = 0; k < asset->input_count; k++) {
            builder_note_input(builder, buffer_text(&asset->inputs[k].path));
        }
    }
    return ok && asset_rom_make(&game->asset_rom, assets, builder->manifest.background, builder->diag);
}

static void write_c_header(const AssetRom *assets, Buffer *out)
{
    buffer_printf(out, "// The names of this project's assets. Every build writes this file anew.\n"
                       "#ifndef ZILCH_ASSETS_H\n#define ZILCH_ASSETS_H\n\n#include \"asset_helpers.h\"\n\n"
                       "typedef struct MapObject {\n    uint16_t type;\n    int16_t x, y, width, height;\n"
                       "    uint16_t tile;\n");
    if (assets->property_count > 0) {
        buffer_printf(out, "    int16_t properties[%zu];\n", assets->property_count);
    }
    buffer_printf(out, "} MapObject;\n");
    constants_write(&assets->constants, "//", out);
    buffer_printf(out, "\n#endif\n");
}

static void write_assembly_header(const AssetRom *assets, Buffer *out)
{
    buffer_printf(out,
                  "; The names of this project's assets. Every build writes this file anew.\n"
                  "#include \"asset_helpers.inc\"\n\n"
                  "struct MapObject {\n    type ds.w 1\n    x ds.w 1\n    y ds.w 1\n    width ds.w 1\n"
                  "    height ds.w 1\n    tile ds.w 1\n    properties ds.w %zu\n}\n",
                  assets->property_count);
    constants_write(&assets->constants, ";", out);
}

static bool generate(const Builder *builder, const Game *game, const char *path,
                     void (*write)(const AssetRom *, Buffer *))
{
    Buffer text = {0};
    write(&game->asset_rom, &text);
    bool ok = builder_write(builder, path, buffer_bytes(&text));
    buffer_free(&text);
    return ok;
}

static bool generate_files(Builder *builder, const Game *game)
{
    if (builder->c_uses_assets) {
        LIST_ADD(&builder->build->memory, builder->sources) = GENERATED_FOLDER "/asset_helpers.c";
    }
    if (builder->has_assembly) {  // it is empty unless assets.inc is included
        LIST_ADD(&builder->build->memory, builder->sources) = GENERATED_FOLDER "/asset_helpers.asm";
    }
    return generate(builder, game, GENERATED_FOLDER "/assets.h", write_c_header) &&
           generate(builder, game, GENERATED_FOLDER "/assets.inc", write_assembly_header) &&
           builder_copy_from_sdk(builder, "assets/asset_helpers.h", GENERATED_FOLDER) &&
           builder_copy_from_sdk(builder, "assets/asset_helpers.c", GENERATED_FOLDER) &&
           builder_copy_from_sdk(builder, "assets/asset_helpers.inc", GENERATED_FOLDER) &&
           builder_copy_from_sdk(builder, "assets/asset_helpers.asm", GENERATED_FOLDER) &&
           builder_copy_from_sdk(builder, "c/vgs0lib.h", EDITOR_FOLDER);
}

// ---- Code, and the package

static bool build_code(const Builder *builder, Game *game)
{
    CodeOptions options = builder_code_options(builder);
    options.first_free_bank = (unsigned)(CODE_HOME_BANKS + game->asset_rom.rom.bank_count);
    bool ok = code_build(&options, &game->code, builder->diag);
    builder_note_code(builder, &game->code);
    return ok;
}

static void join_banks(const Game *game, Buffer *rom, Usage *usage)
{
    const Rom *assets = &game->asset_rom.rom;
    buffer_fill(rom, 0xFF, CODE_HOME_BANKS * ZILCH_BANK_SIZE);
    buffer_append(rom, assets->bytes.data, assets->bytes.size);
    for (size_t i = 0; i < assets->bank_count; i++) {
        usage->asset_size += assets->banks[i].used;
    }
    for (size_t i = 0; i < game->code.banks.count; i++) {
        const CodeBank *bank = &game->code.banks.items[i];
        size_t start = (size_t)bank->number * ZILCH_BANK_SIZE, end = start + ZILCH_BANK_SIZE;
        buffer_fill(rom, 0xFF, end > rom->size ? end - rom->size : 0);
        memcpy(rom->data + start, bank->bytes, ZILCH_BANK_SIZE);
        usage->code_size += bank->used;
        usage->code_banks += bank->used > 0;
        usage->spare_banks += bank->used == 0;
    }
}

static void describe(const Builder *builder, const Usage *usage)
{
    Buffer text = {0};
    buffer_printf(&text, "%zu of %d KiB\n", (usage->package_size + 1023) / 1024,
                  ZILCH_MAX_PACKAGE_SIZE / 1024);
    buffer_printf(&text, "  ROM      %8zu of %d banks\n", usage->banks, ZILCH_MAX_BANKS);
    buffer_printf(&text, "    code   %8zu bytes in %zu bank%s", usage->code_size, usage->code_banks,
                  plural(usage->code_banks));
    if (usage->spare_banks > 0) {
        buffer_printf(&text, ", with %zu more kept for it", usage->spare_banks);
    }
    buffer_printf(&text, "\n    assets %8zu bytes in %zu bank%s\n", usage->asset_size, usage->asset_banks,
                  plural(usage->asset_banks));
    buffer_printf(&text, "  RAM      %8zu of %d bytes, and the stack\n", usage->ram_size, CODE_RAM_SIZE);
    buffer_printf(&text, "  palettes %8zu of %d\n", usage->palettes, PALETTE_COUNT);
    buffer_printf(&text, "  music    %8zu bytes in %zu song%s\n", usage->music_size, usage->songs,
                  plural(usage->songs));
    buffer_printf(&text, "  effects  %8zu bytes in %zu sound%s\n", usage->effects_size, usage->sounds,
                  plural(usage->sounds));
    builder->build->usage = arena_string(&builder->build->memory, span_of(buffer_text(&text)));
    builder->build->summary = builder_keep(
        builder, string_format("%zu of %d banks, %zu bytes of code, %zu of %d of RAM, %zu of %d palettes",
                               usage->banks, ZILCH_MAX_BANKS, usage->code_size, usage->ram_size,
                               CODE_RAM_SIZE, usage->palettes, PALETTE_COUNT));
    buffer_free(&text);
}

static bool build_package(const Builder *builder, const Game *game)
{
    Build *build = builder->build;
    const AssetRom *assets = &game->asset_rom;
    Buffer rom = {0}, music = {0}, effects = {0}, file = {0};
    Usage usage = {
        .asset_banks = assets->rom.bank_count,
        .ram_size = game->code.ram_used,
        .palettes = assets->palette_count,
        .songs = assets->song_count,
        .music_size = assets->music.contents.size,
        .sounds = assets->sound_count,
        .effects_size = assets->effects.contents.size,
    };
    join_banks(game, &rom, &usage);
    if (assets->song_count > 0) {
        pack_dat(&music, ZILCH_MUSIC_DAT_SIGNATURE, &assets->music);
    }
    if (assets->sound_count > 0) {
        pack_dat(&effects, ZILCH_EFFECTS_DAT_SIGNATURE, &assets->effects);
    }
    ZilchPackage package = {buffer_bytes(&rom), buffer_bytes(&music), buffer_bytes(&effects)};
    bool ok = pack_package(&file, &package, build->package, builder->diag) &&
              builder_publish(builder, buffer_bytes(&file), &game->code, NULL, 0);
    usage.banks = rom.size / ZILCH_BANK_SIZE;
    usage.package_size = file.size;
    if (ok && usage.banks == ZILCH_MAX_BANKS) {
        diag_warning(builder->diag, place_file(build->package),
                     "the original VGS-Zero takes a ROM of %d banks as empty", ZILCH_MAX_BANKS);
        diag_help(builder->diag, "Zilch plays it; for the original, stay at %d", ZILCH_MAX_BANKS - 1);
    }
    describe(builder, &usage);
    buffer_free(&rom);
    buffer_free(&music);
    buffer_free(&effects);
    buffer_free(&file);
    return ok;
}

bool build_for_console(Builder *builder)
{
    Game game = {0};
    bool ok = sources_find(builder) && build_assets(builder, &game) && sources_add_libraries(builder) &&
              generate_files(builder, &game) && layout_step(builder, &game.assets, &game.asset_rom) &&
              build_code(builder, &game) && build_package(builder, &game);
    code_free(&game.code);
    asset_rom_free(&game.asset_rom);
    assets_free(&game.assets);
    return ok;
}
