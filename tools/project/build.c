// A build's steps: the manifest, the assets, the files that name them, the code, and the package.
#include "tools/project/build.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/output.h"
#include "core/bytes.h"
#include "tools/project/asset_rom.h"
#include "tools/project/code.h"
#include "tools/project/files.h"

#define GENERATED_FOLDER BUILD_FOLDER "/generated"
#define CACHE_FOLDER BUILD_FOLDER "/assets"
#define EDITOR_FOLDER BUILD_FOLDER "/editor"

enum { SOURCE_MAX_SIZE = 16 << 20 };

typedef struct Builder {
    Build *build;
    const BuildOptions *options;
    Diagnostics *diag;
    Manifest manifest;
    Assets assets;
    AssetRom asset_rom;
    Strings sources;
    bool has_assembly, c_uses_assets;
    Code code;
} Builder;

static const char *path_of(const Builder *builder, const char *path)
{
    return project_path(&builder->build->memory, builder->options->folder, path);
}

static void note_input(Build *build, const char *path)
{
    const char *copy = arena_string(&build->memory, span_of(path));
    LIST_ADD(&build->memory, build->inputs) = copy;
}

// Leaves a file that has these bytes alone, so that neither the disk nor an editor is troubled.
static bool write_if_changed(const char *path, ZilchBytes content, Diagnostics *diag)
{
    Buffer old = {0};
    Diagnostics unheard = {0};
    bool changed = !file_read(path, content.size, &old, &unheard) || old.size != content.size ||
                   memcmp(buffer_text(&old), content.data, content.size) != 0;
    buffer_free(&old);
    diag_free(&unheard);
    return !changed || file_write(path, content, diag);
}

// ---- The build folder

// Returns a descriptor whose closing lets the next build of this project begin, or -1.
static int open_build_folder(const Builder *builder)
{
    static const char *const folders[] = {BUILD_FOLDER, GENERATED_FOLDER, CACHE_FOLDER, EDITOR_FOLDER};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        const char *folder = path_of(builder, folders[i]);
        if (!folder_make(folder)) {
            diag_error(builder->diag, place_file(folder), "cannot make the folder: %s", strerror(errno));
            return -1;
        }
        output_sweep(folder);
    }
    const char *path = path_of(builder, BUILD_FOLDER "/.lock");
    int lock = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    if (lock < 0) {
        diag_error(builder->diag, place_file(path), "cannot write the file: %s", strerror(errno));
    } else {
        fcntl(lock, F_SETLKW,
              &(struct flock){.l_type = F_WRLCK});  // a file system without locks can still build
    }
    return lock;
}

// ---- Sources

static bool includes_assets(Builder *builder, const char *path, json_t *seen, int depth);

static bool leads_to_assets(Builder *builder, const char *includer, Span name, json_t *seen, int depth)
{
    Arena *memory = &builder->build->memory;
    const char *header = arena_string(memory, name);
    const Strings *folders = &builder->manifest.include_folders;
    char *beside = path_beside(includer, header);
    bool leads = file_exists(beside) && !strstr(header, "generated/")
                     ? includes_assets(builder, beside, seen, depth + 1)
                     : word_is_among(span_of(path_name(header)), "assets.h asset_helpers.h");
    for (size_t i = 0; !leads && i < folders->count; i++) {
        const char *path = project_path(memory, path_of(builder, folders->items[i]), header);
        leads = includes_assets(builder, path, seen, depth + 1);
    }
    free(beside);
    return leads;
}

// Whether a C file includes assets.h, by itself or through headers. A game that does not is spared the
// helpers' room, and may use their names. The code stage reports a file that cannot be read.
static bool includes_assets(Builder *builder, const char *path, json_t *seen, int depth)
{
    Buffer content = {0};
    Source source = {0};
    Diagnostics unheard = {0};
    char *real = realpath(path, NULL);
    if (real && depth < PROJECT_MAX_NESTING && !json_object_get(seen, real)) {
        json_object_set_new_nocheck(seen, real, json_true());
        file_read_text(path, SOURCE_MAX_SIZE, &content, &source, &unheard);
    }
    bool found = false;
    for (Span line, word; !found && span_take_line(&source.text, &line);) {
        if (span_take_word(&line, " \t#\"<", &word) && span_is(word, "include")) {
            Span rest = span_trim(line);
            found = span_take_word(&rest, "\"<>", &word) && leads_to_assets(builder, path, word, seen, depth);
        }
    }
    free(real);
    buffer_free(&content);
    diag_free(&unheard);
    return found;
}

static bool find_sources(Builder *builder)
{
    Build *build = builder->build;
    FileSearch search = {
        .folder = builder->options->folder, .memory = &build->memory, .visited = &build->inputs};
    if (!files_find(&search, &builder->manifest.sources, builder->diag)) {
        return false;
    }
    bool has_start = false;
    json_t *seen = memory_checked(json_object());
    for (size_t i = 0; i < search.found.count; i++) {
        const char *path = search.found.items[i].path;
        bool is_c = path_has_extension(path, ".c"), is_assembly = path_has_extension(path, ".asm");
        if (is_c || is_assembly) {
            LIST_ADD(&build->memory, builder->sources) = path;
        }
        if (path_has_extension(path, ".c .h .asm .inc")) {
            note_input(build, path_of(builder, path));
        }
        builder->c_uses_assets =
            builder->c_uses_assets || (is_c && includes_assets(builder, path_of(builder, path), seen, 0));
        has_start |= is_c || span_is(span_of(path_name(path)), "main.asm");
        builder->has_assembly |= is_assembly;
    }
    json_decref(seen);
    if (builder->sources.count > 0 && !has_start) {
        diag_error(builder->diag, place_file(path_of(builder, builder->sources.items[0])),
                   "a game in assembly starts at main.asm, and there is none");
        diag_help(builder->diag, "give that name to the file that should come first");
    } else if (builder->sources.count == 0) {
        diag_error(builder->diag, place_file(builder->options->folder), "the project has no code");
        diag_help(builder->diag,
                  "write src/main.c or src/main.asm, or list folders under \"sources\" in " MANIFEST_NAME);
    }
    return has_start;
}

// ---- Assets, and the files that name them

static bool build_assets(Builder *builder)
{
    Build *build = builder->build;
    Assets *assets = &builder->assets;
    Strings folders = {0};
    bool ok = assets_list(assets, &builder->manifest, &folders, builder->diag) &&
              assets_convert(assets, path_of(builder, CACHE_FOLDER), builder->options->stamp, builder->diag);
    for (size_t i = 0; i < folders.count; i++) {
        note_input(build, folders.items[i]);
    }
    for (size_t i = 0; i < assets->list.count; i++) {
        const Asset *asset = &assets->list.items[i];
        build->converted += asset->converted && !asset->from_cache;
        for (size_t k = 0; k < asset->input_count; k++) {
            note_input(build, buffer_text(&asset->inputs[k].path));
        }
    }
    return ok && asset_rom_make(&builder->asset_rom, assets, builder->manifest.background, builder->diag);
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

static bool generate(const Builder *builder, const char *path, void (*write)(const AssetRom *, Buffer *))
{
    Buffer text = {0};
    write(&builder->asset_rom, &text);
    bool ok = write_if_changed(path_of(builder, path), buffer_bytes(&text), builder->diag);
    buffer_free(&text);
    return ok;
}

static bool copy_from_sdk(const Builder *builder, const char *name, const char *folder)
{
    Arena *memory = &builder->build->memory;
    const char *to = project_path(memory, path_of(builder, folder), path_name(name));
    Buffer content = {0};
    bool ok = file_read(project_path(memory, builder->options->sdk_folder, name), SOURCE_MAX_SIZE, &content,
                        builder->diag) &&
              write_if_changed(to, buffer_bytes(&content), builder->diag);
    buffer_free(&content);
    return ok;
}

// Editors get their own copies, so that a project's settings for them hold no path of one machine.
static bool generate_files(Builder *builder)
{
    if (builder->c_uses_assets) {
        LIST_ADD(&builder->build->memory, builder->sources) = GENERATED_FOLDER "/asset_helpers.c";
    }
    if (builder->has_assembly) {  // it is empty unless assets.inc is included
        LIST_ADD(&builder->build->memory, builder->sources) = GENERATED_FOLDER "/asset_helpers.asm";
    }
    return generate(builder, GENERATED_FOLDER "/assets.h", write_c_header) &&
           generate(builder, GENERATED_FOLDER "/assets.inc", write_assembly_header) &&
           copy_from_sdk(builder, "assets/asset_helpers.h", GENERATED_FOLDER) &&
           copy_from_sdk(builder, "assets/asset_helpers.c", GENERATED_FOLDER) &&
           copy_from_sdk(builder, "assets/asset_helpers.inc", GENERATED_FOLDER) &&
           copy_from_sdk(builder, "assets/asset_helpers.asm", GENERATED_FOLDER) &&
           copy_from_sdk(builder, "c/vgs0lib.h", EDITOR_FOLDER) &&
           copy_from_sdk(builder, "zilch.schema.json", EDITOR_FOLDER);
}

// ---- Code, and the package

static bool build_code(Builder *builder)
{
    const Manifest *manifest = &builder->manifest;
    CodeOptions options = {
        .project_folder = builder->options->folder,
        .build_folder = path_of(builder, BUILD_FOLDER),
        .generated_folder = path_of(builder, GENERATED_FOLDER),
        .sdk_folder = builder->options->sdk_folder,
        .stamp = builder->options->stamp,
        .sources = builder->sources.items,
        .source_count = builder->sources.count,
        .include_folders = manifest->include_folders.items,
        .include_folder_count = manifest->include_folders.count,
        .defines = manifest->defines.items,
        .define_count = manifest->defines.count,
        .c_flags = manifest->c_flags.items,
        .c_flag_count = manifest->c_flags.count,
        .first_free_bank = (unsigned)(CODE_HOME_BANKS + builder->asset_rom.rom.bank_count),
        .progress = builder->options->progress,
        .context = builder->options->context,
    };
    bool ok = code_build(&options, &builder->code, builder->diag);
    for (size_t i = 0; i < builder->code.inputs.count; i++) {
        note_input(builder->build, builder->code.inputs.items[i]);
    }
    builder->build->compiled = builder->code.compiled;
    return ok;
}

static void join_banks(const Builder *builder, Buffer *rom, Usage *usage)
{
    const Rom *assets = &builder->asset_rom.rom;
    buffer_fill(rom, 0xFF, CODE_HOME_BANKS * ZILCH_BANK_SIZE);
    buffer_append(rom, assets->bytes.data, assets->bytes.size);
    for (size_t i = 0; i < assets->bank_count; i++) {
        usage->asset_size += assets->banks[i].used;
    }
    for (size_t i = 0; i < builder->code.banks.count; i++) {
        const CodeBank *bank = &builder->code.banks.items[i];
        size_t start = (size_t)bank->number * ZILCH_BANK_SIZE, end = start + ZILCH_BANK_SIZE;
        buffer_fill(rom, 0xFF, end > rom->size ? end - rom->size : 0);
        memcpy(rom->data + start, bank->bytes, ZILCH_BANK_SIZE);
        usage->code_size += bank->used;
        usage->code_banks += bank->used > 0;
        usage->spare_banks += bank->used == 0;
    }
}

static bool build_package(const Builder *builder)
{
    Build *build = builder->build;
    const AssetRom *assets = &builder->asset_rom;
    Buffer rom = {0}, music = {0}, effects = {0}, file = {0};
    Usage usage = {
        .asset_banks = assets->rom.bank_count,
        .ram_size = builder->code.ram_used,
        .palettes = assets->palette_count,
        .songs = assets->song_count,
        .music_size = assets->music.contents.size,
        .sounds = assets->sound_count,
        .effects_size = assets->effects.contents.size,
    };
    join_banks(builder, &rom, &usage);
    if (assets->song_count > 0) {
        pack_dat(&music, ZILCH_MUSIC_DAT_SIGNATURE, &assets->music);
    }
    if (assets->sound_count > 0) {
        pack_dat(&effects, ZILCH_EFFECTS_DAT_SIGNATURE, &assets->effects);
    }
    ZilchPackage package = {buffer_bytes(&rom), buffer_bytes(&music), buffer_bytes(&effects)};
    bool ok = pack_package(&file, &package, build->package, builder->diag) &&
              write_if_changed(build->package, buffer_bytes(&file), builder->diag);
    usage.banks = rom.size / ZILCH_BANK_SIZE;
    usage.package_size = file.size;
    build->usage = usage;
    buffer_free(&rom);
    buffer_free(&music);
    buffer_free(&effects);
    buffer_free(&file);
    return ok;
}

bool project_build(Build *build, const BuildOptions *options, Diagnostics *diag)
{
    *build = (Build){0};
    Builder builder = {.build = build, .options = options, .diag = diag};
    build->package = path_of(&builder, BUILD_FOLDER "/game.pkg");
    build->home = path_of(&builder, "game.pkg");
    note_input(build, path_of(&builder, MANIFEST_NAME));
    int lock = manifest_read(&builder.manifest, options->folder, diag) ? open_build_folder(&builder) : -1;
    bool ok = lock >= 0 && find_sources(&builder) && build_assets(&builder) && generate_files(&builder) &&
              build_code(&builder) && build_package(&builder);
    if (lock >= 0) {
        close(lock);
    }
    code_free(&builder.code);
    asset_rom_free(&builder.asset_rom);
    assets_free(&builder.assets);
    manifest_free(&builder.manifest);
    return ok;
}

void build_free(Build *build)
{
    arena_free(&build->memory);
    *build = (Build){0};
}
