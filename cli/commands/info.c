// zilch info: what a package, a bgm.dat, an se.dat or a ROM for the OLED board holds, and those things as
// files.
#include <errno.h>
#include <string.h>

#include "base/file.h"
#include "base/output_set.h"
#include "base/wav_output.h"
#include "cli/command.h"
#include "core/bytes.h"
#include "core/sound/dat.h"
#include "tools/assets/file_kind.h"
#include "tools/assets/rom_image.h"

enum { SAMPLE_SIZE = 2, DAT_COUNT_AT = 8, DAT_HEADER_SIZE = 12 };

typedef struct Contents {
    const char *path;
    size_t size;
    FileKind kind;
    ZilchPackage parts;  // a .dat file is one part
    Dat songs, effects;
} Contents;

static const struct {
    const char *name, *extension;
} music_kinds[] = {
    [ZILCH_MUSIC_NONE] = {"?", "bin"},
    [ZILCH_MUSIC_VGS] = {"VGS", "bgm"},
    [ZILCH_MUSIC_NSF] = {"NSF", "nsf"},
    [ZILCH_MUSIC_VGM] = {"VGM", "vgm"},
};

static void open_dat(Dat *dat, ZilchBytes part, const char *signature, const char *things, Place place,
                     Diagnostics *diag)
{
    dat_open(dat, part, signature);
    bool is_whole = part.size >= DAT_HEADER_SIZE && read_le32(part.data + DAT_COUNT_AT) == dat->count;
    if (part.size > 0 && !is_whole) {
        diag_warning(diag, place, "the list of %s is damaged: the console finds only %u of them", things,
                     (unsigned)dat->count);
    }
}

static bool find_parts(Contents *contents, ZilchBytes file, Diagnostics *diag)
{
    switch (contents->kind) {
    case FILE_SONGS: contents->parts.music = file; return true;
    case FILE_EFFECTS: contents->parts.effects = file; return true;
    case FILE_PACKAGE: break;
    default:
        file_kind_refuse(contents->path, file, "a VGS-Zero package, a bgm.dat or an se.dat", diag);
        diag_help(diag,
                  "name a file that makepkg, makebgm or makese wrote, or the OLED board's .bin, .ihx or .h");
        return false;
    }
    ZilchPackageStatus status = zilch_package_parse(&contents->parts, file);
    if (status != ZILCH_PACKAGE_OK) {
        diag_error(diag, place_file(contents->path), "%s", zilch_package_status_text(status));
        diag_help(diag, "copy, download or build it again");
    }
    return status == ZILCH_PACKAGE_OK;
}

// `contents` points into `bytes`.
static bool read_contents(Contents *contents, const char *path, ZilchBytes bytes, Diagnostics *diag)
{
    *contents = (Contents){.path = path, .size = bytes.size, .kind = file_kind(bytes)};
    if (!find_parts(contents, bytes, diag)) {
        return false;
    }
    Place place = place_file(path);
    open_dat(&contents->songs, contents->parts.music, ZILCH_MUSIC_DAT_SIGNATURE, "songs", place, diag);
    open_dat(&contents->effects, contents->parts.effects, ZILCH_EFFECTS_DAT_SIGNATURE, "effects", place,
             diag);
    return true;
}

// ---- The listing

static void print_heading(const char *title, size_t count, const char *thing, size_t size)
{
    printf("\n%s: %zu %s%s, %zu bytes\n", title, count, thing, count == 1 ? "" : "s", size);
}

// A bank's padding is the run of $00 or $FF that ends it.
static size_t bytes_before_padding(const uint8_t *bank)
{
    uint8_t padding = bank[ZILCH_BANK_SIZE - 1] == 0xFF ? 0xFF : 0;
    size_t size = ZILCH_BANK_SIZE;
    while (size > 0 && bank[size - 1] == padding) {
        size--;
    }
    return size;
}

static void print_rom(ZilchBytes rom)
{
    enum { BANKS_PER_LINE = 8 };
    size_t banks = rom.size / ZILCH_BANK_SIZE;
    print_heading("ROM", banks, "bank", rom.size);
    printf("  banks    bytes in each, up to its padding");
    for (size_t i = 0; i < banks; i++) {
        if (i % BANKS_PER_LINE == 0) {
            printf("\n  %3zu-%-3zu", i, (i + BANKS_PER_LINE < banks ? i + BANKS_PER_LINE : banks) - 1);
        }
        printf(" %5zu", bytes_before_padding(rom.data + i * ZILCH_BANK_SIZE));
    }
    printf("\n");
}

static void print_songs(const Contents *contents)
{
    print_heading("Music", contents->songs.count, "song", contents->parts.music.size);
    for (unsigned i = 0; i < contents->songs.count; i++) {
        ZilchBytes song = contents->songs.entries[i];
        ZilchMusicStatus status = zilch_music_check(song);
        printf("  %3u %8zu bytes  %s", i, song.size, music_kinds[zilch_music_kind(song)].name);
        if (status != ZILCH_MUSIC_OK) {
            printf("  silent: %s", zilch_music_status_text(status));
        } else if (zilch_music_length(song) > 0) {
            printf("  %.1f s", (double)zilch_music_length(song) / ZILCH_SAMPLE_RATE);
        }
        printf("\n");
    }
}

static void print_effects(const Contents *contents)
{
    print_heading("Effects", contents->effects.count, "effect", contents->parts.effects.size);
    for (unsigned i = 0; i < contents->effects.count; i++) {
        size_t size = contents->effects.entries[i].size;
        printf("  %3u %8zu bytes  %.2f s\n", i, size, (double)size / SAMPLE_SIZE / ZILCH_SAMPLE_RATE);
    }
}

static void print_name(const char *path)
{
    Buffer name = {0};
    buffer_append_printable(&name, span_of(path));
    printf("%s: ", buffer_text(&name));
    buffer_free(&name);
}

static void print_contents(const Contents *contents)
{
    print_name(contents->path);
    printf("%zu bytes, %.1f%% of a package's 16 MiB\n", contents->size,
           100.0 * (double)contents->size / ZILCH_MAX_PACKAGE_SIZE);
    if (contents->kind == FILE_PACKAGE) {
        print_rom(contents->parts.rom);
    }
    if (contents->kind != FILE_EFFECTS) {
        print_songs(contents);
    }
    if (contents->kind != FILE_SONGS) {
        print_effects(contents);
    }
}

// ---- Unpacking

typedef struct Unpacker {
    const char *folder;
    OutputSet outputs;
    Diagnostics *diag;
} Unpacker;

// A file that is already there may be someone's only copy, so it is never replaced.
static void add_file(Unpacker *unpacker, const char *name, ZilchBytes content, bool as_wav)
{
    char *path = string_format("%s/%s", unpacker->folder, name);
    if (!unpacker->outputs.failed && file_exists(path)) {
        diag_error(unpacker->diag, place_file(path), "unpacking would overwrite this file");
        diag_help(unpacker->diag, "unpack into a new folder");
        unpacker->outputs.failed = true;
    }
    Output *output = output_set_open(&unpacker->outputs, path, unpacker->diag);
    if (output && as_wav) {
        content.size -= content.size % SAMPLE_SIZE;
        wav_write_header(output, (uint32_t)(content.size / SAMPLE_SIZE));
    }
    if (output) {
        output_write(output, content.data, content.size);
    }
    free(path);
}

static Unpacker begin_unpacking(const char *folder, Diagnostics *diag)
{
    bool has_folder = folder_make(folder) ||
                      diag_error(diag, place_file(folder), "cannot make the folder: %s", strerror(errno));
    return (Unpacker){folder, {.failed = !has_folder}, diag};
}

static bool end_unpacking(Unpacker *unpacker)
{
    size_t count = unpacker->outputs.count;
    if (!output_set_commit(&unpacker->outputs, unpacker->diag)) {
        return false;
    }
    diag_info(unpacker->diag, "unpacked %zu file%s into %s", count, count == 1 ? "" : "s", unpacker->folder);
    return true;
}

static bool unpack(const Contents *contents, const char *folder, Diagnostics *diag)
{
    Unpacker unpacker = begin_unpacking(folder, diag);
    const ZilchBytes parts[] = {contents->parts.rom, contents->parts.music, contents->parts.effects};
    const char *const part_names[] = {"game.rom", "bgm.dat", "se.dat"};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (contents->kind == FILE_PACKAGE && parts[i].size > 0) {
            add_file(&unpacker, part_names[i], parts[i], false);
        }
    }
    char name[32];
    for (unsigned i = 0; i < contents->songs.count; i++) {
        ZilchBytes song = contents->songs.entries[i];
        snprintf(name, sizeof name, "song-%03u.%s", i, music_kinds[zilch_music_kind(song)].extension);
        add_file(&unpacker, name, song, false);
    }
    for (unsigned i = 0; i < contents->effects.count; i++) {
        snprintf(name, sizeof name, "effect-%03u.wav", i);
        add_file(&unpacker, name, contents->effects.entries[i], true);
    }
    return end_unpacking(&unpacker);
}

// ---- The OLED board's ROMs

// They have no signature, so the name tells. What makerom writes is called .rom too, and is whole banks.
static bool is_board_rom(const char *path, ZilchBytes file)
{
    RomForm form;
    return file_kind(file) == FILE_UNKNOWN && rom_form_of_path(path, &form) &&
           !(span_is(span_of(path_extension(path)), ".rom") && file.size % ZILCH_BANK_SIZE == 0);
}

static bool unpack_board_rom(ZilchBytes image, const char *folder, Diagnostics *diag)
{
    Unpacker unpacker = begin_unpacking(folder, diag);
    Buffer hex = {0}, header = {0};
    rom_image_write_hex(image, &hex);
    rom_image_write_header(image, &header);
    add_file(&unpacker, "game.bin", image, false);
    add_file(&unpacker, "game.ihx", buffer_bytes(&hex), false);
    add_file(&unpacker, "z80_rom.h", buffer_bytes(&header), false);
    buffer_free(&hex);
    buffer_free(&header);
    return end_unpacking(&unpacker);
}

static void print_fit(const char *machine, size_t size, size_t room)
{
    printf(size <= room ? "  %-9s fits, with %zu to spare\n" : "  %-9s too big by %zu\n", machine,
           size <= room ? room - size : size - room);
}

static bool describe_board_rom(const char *path, const char *folder, Diagnostics *diag)
{
    Buffer image = {0};
    bool ok = rom_image_read(path, &image, diag) &&
              rom_image_check_size(path, image.size, ZILCH_OLED_32K, diag) &&
              (!folder || unpack_board_rom(buffer_bytes(&image), folder, diag));
    if (ok) {
        print_name(path);
        printf("as a ROM for the OLED board, %zu bytes\n", image.size);
        print_fit("oled", image.size, ZILCH_OLED_ROM_SIZE);
        print_fit("oled-32k", image.size, ZILCH_OLED_ROM_SIZE_32K);
    }
    buffer_free(&image);
    return ok;
}

// ---- The command

static bool describe(const char *path, ZilchBytes file, const char *folder, Diagnostics *diag)
{
    if (is_board_rom(path, file)) {
        return describe_board_rom(path, folder, diag);
    }
    Contents contents;
    bool ok = read_contents(&contents, path, file, diag) && (!folder || unpack(&contents, folder, diag));
    if (ok) {
        print_contents(&contents);
    }
    return ok;
}

static int run(const Arguments *arguments, Diagnostics *diag)
{
    const char *path = arguments->operands[0];
    Buffer file = {0};
    bool ok = file_read(path, ZILCH_MAX_PACKAGE_SIZE, &file, diag) &&
              describe(path, buffer_bytes(&file), arguments_value(arguments, "--unpack"), diag);
    buffer_free(&file);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

static const Option options[] = {
    {"--unpack", "FOLDER", "also write the parts, each song and each effect into FOLDER", NULL},
    {0},
};

const Command command_info = {
    .name = "info",
    .summary = "Say what a package holds, or unpack it",
    .usage = "FILE [options]",
    .description = "FILE is a package, a bgm.dat or an se.dat; or a ROM for the OLED board, which unpacks\n"
                   "as game.bin, game.ihx and z80_rom.h. Unpacking never replaces a file.",
    .example = "zilch info game.pkg --unpack parts",
    .options = options,
    .min_operands = 1,
    .max_operands = 1,
    .run = run,
};
