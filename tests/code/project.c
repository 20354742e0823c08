#include "tests/code/project.h"

#include <glob.h>
#include <unistd.h>

#include "base/file.h"
#include "tests/support/games.h"

static ZilchBytes make_rom(const Code *code)
{
    size_t banks = code->banks.items[code->banks.count - 1].number + 1;
    banks = banks < 8 ? 8 : banks;
    uint8_t *rom = test_keep(memory_new(banks, ZILCH_BANK_SIZE));
    for (size_t i = 0; i < banks; i++) {
        memset(rom + i * ZILCH_BANK_SIZE, (int)i, ZILCH_BANK_SIZE);
    }
    for (size_t i = 0; i < code->banks.count; i++) {
        const CodeBank *bank = &code->banks.items[i];
        memcpy(rom + (size_t)bank->number * ZILCH_BANK_SIZE, bank->bytes, ZILCH_BANK_SIZE);
    }
    return (ZilchBytes){rom, banks * ZILCH_BANK_SIZE};
}

static void find_sources(CodeOptions *options)
{
    static const char *const patterns[] = {"src/*.c", "src/*/*.c", "src/*.asm", "src/*/*.asm"};
    char *here = test_keep(realpath(".", NULL));
    assert_int_equal(chdir(options->project_folder), 0);
    glob_t found = {0};
    for (size_t i = 0; i < COUNT_OF(patterns); i++) {
        glob(patterns[i], i ? GLOB_APPEND : 0, NULL, &found);
    }
    const char **sources = test_keep(memory_new(found.gl_pathc + 1, sizeof *sources));
    for (size_t i = 0; i < found.gl_pathc; i++) {
        sources[i] = test_format("%s", found.gl_pathv[i]);
    }
    options->sources = sources;
    options->source_count = found.gl_pathc;
    globfree(&found);
    assert_int_equal(chdir(here), 0);
}

Built build_with(CodeOptions options)
{
    options.project_folder = options.project_folder ? options.project_folder : ".";
    options.build_folder = test_format("%s/build", options.project_folder);
    const char *generated = test_format("%s/generated", options.project_folder);
    options.generated_folder = file_exists(generated) ? generated : NULL;
    options.sdk_folder = test_source_path("sdk");
    options.stamp = "test";
    options.first_free_bank = options.first_free_bank ? options.first_free_bank : 8;
    find_sources(&options);

    Code code;
    Diagnostics diag = {0};
    Built built = {.ok = code_build(&options, &code, &diag), .inputs = ""};
    assert_int_equal(built.ok, diag.errors == 0);
    built.messages = test_format("%s", buffer_text(&diag.text));
    built.compiled = code.compiled;
    for (size_t i = 0; i < code.inputs.count; i++) {
        built.inputs = test_format("%s%s\n", built.inputs, code.inputs.items[i]);
    }
    if (built.ok) {
        test_write(test_format("%s/game.sym", options.build_folder), buffer_text(&code.symbols),
                   code.symbols.size);
        test_write(test_format("%s/game.cdb", options.build_folder), buffer_text(&code.records),
                   code.records.size);
        built.ram_used = code.ram_used;
        built.bank_count = code.banks.count;
        built.last_bank = code.banks.items[code.banks.count - 1].number;
        built.rom = make_rom(&code);
    }
    for (size_t i = 0; i < code.banks.count; i++) {
        assert_true(code.banks.items[i].number < CODE_HOME_BANKS ||
                    code.banks.items[i].number >= options.first_free_bank);
    }
    code_free(&code);
    diag_free(&diag);
    return built;
}

Built build_c(void)
{
    test_need_program("sdcc");
    return build_with((CodeOptions){0});
}

Built build_main(const char *text)
{
    test_write_text("src/main.c", test_format("#include \"vgs0lib.h\"\n%s", text));
    return build_c();
}

// ---- Running

typedef struct Host {
    Buffer log, saves[ZILCH_SAVE_COUNT];
} Host;

static const ZilchConsole *last_console;

static void write_port(void *context, uint8_t port, uint8_t value)
{
    if (port == ZILCH_LOG_PORT) {
        buffer_append_u8(&((Host *)context)->log, value ? value : '\n');
    }
}

static bool load(void *context, unsigned number, ZilchBytes *content)
{
    *content = buffer_bytes(&((Host *)context)->saves[number]);
    return content->size > 0;
}

static bool save(void *context, unsigned number, ZilchBytes content)
{
    Buffer *kept = &((Host *)context)->saves[number];
    buffer_free(kept);
    buffer_append(kept, content.data, content.size);
    return true;
}

const char *run_package(ZilchBytes file, unsigned frames, uint8_t buttons)
{
    ZilchPackage package;
    assert_int_equal(zilch_package_parse(&package, file), ZILCH_PACKAGE_OK);
    Host host = {0};
    ZilchConsole *console = zilch_console_init(
        test_keep(memory_new(1, zilch_console_size())), &package,
        &(ZilchHost){.context = &host, .write_port = write_port, .load = load, .save = save});
    for (unsigned i = 0; i < frames; i++) {
        zilch_console_run_frame(console, buttons);
    }
    last_console = console;
    const char *log = test_format("%s", buffer_text(&host.log));
    buffer_free(&host.log);
    for (size_t i = 0; i < ZILCH_SAVE_COUNT; i++) {
        buffer_free(&host.saves[i]);
    }
    return log;
}

const char *run_log(Built built, unsigned frames)
{
    assert_string_equal(built.messages, "");
    return run_package(test_package(built.rom, (ZilchBytes){0}, (ZilchBytes){0}), frames, 0);
}

uint16_t last_pixel(unsigned x, unsigned y)
{
    return zilch_console_picture(last_console)[y * ZILCH_PICTURE_PITCH + x];
}
