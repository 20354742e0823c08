// zilch vgsasm: assembles a Z80 program.
#include <string.h>

#include "base/file.h"
#include "base/output_set.h"
#include "cli/command.h"
#include "cli/sdk_path.h"
#include "cli/source_guard.h"
#include "tools/asm/assembler.h"

// The original's exit status for anything but a mistake in the arguments.
enum { EXIT_BAD_SOURCE = 255, MAX_PADDED_SIZE = 16 << 20 };

enum { BINARY, LISTING, SYMBOLS, OUTPUT_COUNT };

static bool read_padded_size(const Arguments *arguments, uint64_t *size, Diagnostics *diag)
{
    const char *text = arguments_value(arguments, "-b");
    if (!text) {
        return true;
    }
    size_t prefix = text[0] == '$' ? 1 : text[0] == '0' && (text[1] == 'x' || text[1] == 'X') ? 2 : 0;
    return span_to_number(span_of(text + prefix), prefix ? 16 : 10, MAX_PADDED_SIZE, size) ||
           diag_error(diag, NOWHERE, "-b needs a size of up to %d MiB, such as 8192 or 0x2000, not \"%s\"",
                      MAX_PADDED_SIZE >> 20, text);
}

// A new array of every value given for an option.
static const char **all_values(const Arguments *arguments, const char *name, size_t *count)
{
    const char **values = memory_new((size_t)arguments->option_count + 1, sizeof *values);
    for (int i = 0; i < arguments->option_count; i++) {
        if (strcmp(arguments->options[i].option->name, name) == 0) {
            values[(*count)++] = arguments->options[i].value;
        }
    }
    return values;
}

static AsmStatus assemble(const Arguments *arguments, AsmProgram *program, Diagnostics *diag)
{
    AsmOptions options = {.path = arguments->operands[0]};
    const char **defines = all_values(arguments, "-d", &options.define_count);
    const char **folders = all_values(arguments, "-I", &options.include_folder_count);
    char *standard_folder = sdk_path("asm");
    options.wants_details = arguments_has(arguments, "-v") || arguments_has(arguments, "--listing") ||
                            arguments_has(arguments, "--symbols");
    options.defines = defines;
    options.include_folders = folders;
    options.standard_folder = standard_folder;
    AsmStatus status = asm_assemble(&options, program, diag);
    free(defines);
    free(folders);
    free(standard_folder);
    return status;
}

static bool check_paths(const Arguments *arguments, const char *const *paths, const AsmProgram *program,
                        Diagnostics *diag)
{
    bool ok = check_outputs(paths, OUTPUT_COUNT, program->inputs.items, (int)program->inputs.count, diag);
    for (int i = 0; i < OUTPUT_COUNT; i++) {
        ok = ok && check_not_source(paths[i], SOURCE_NONE, arguments->command, diag);
    }
    return ok;
}

static bool write_program(const Arguments *arguments, const AsmProgram *program, size_t size,
                          Diagnostics *diag)
{
    const char *source = arguments->operands[0], *name = path_name(source);
    if (size > 0 && program->image.size > size) {
        return diag_error(diag, place_file(source),
                          "the program has %zu bytes, which is %zu more than -b allows", program->image.size,
                          program->image.size - size);
    }
    char *default_path = string_format("%.*s.bin", (int)(path_extension(name) - name), name);
    const char *paths[OUTPUT_COUNT] = {
        [BINARY] = arguments_has(arguments, "-o") ? arguments_value(arguments, "-o") : default_path,
        [LISTING] = arguments_value(arguments, "--listing"),
        [SYMBOLS] = arguments_value(arguments, "--symbols"),
    };
    bool is_verbose = arguments_has(arguments, "-v");
    Buffer contents[OUTPUT_COUNT] = {0};
    buffer_append(&contents[BINARY], program->image.data, program->image.size);
    buffer_fill(&contents[BINARY], 0xFF, size > 0 ? size - program->image.size : 0);
    if (paths[LISTING] || is_verbose) {
        asm_write_listing(program, &contents[LISTING]);
    }
    if (paths[SYMBOLS]) {
        asm_write_symbols(program, &contents[SYMBOLS]);
    }
    OutputSet outputs = {.failed = !check_paths(arguments, paths, program, diag)};
    for (int i = 0; i < OUTPUT_COUNT; i++) {
        output_set_add(&outputs, paths[i], buffer_bytes(&contents[i]), diag);
    }
    output_set_add(&outputs, is_verbose ? "-" : NULL, buffer_bytes(&contents[LISTING]), diag);
    bool ok = output_set_commit(&outputs, diag);
    for (int i = 0; i < OUTPUT_COUNT; i++) {
        buffer_free(&contents[i]);
    }
    free(default_path);
    return ok;
}

static int run(const Arguments *arguments, Diagnostics *diag)
{
    uint64_t size = 0;
    if (!read_padded_size(arguments, &size, diag)) {
        return EXIT_FAILURE;
    }
    AsmProgram program;
    AsmStatus status = assemble(arguments, &program, diag);
    bool ok = status == ASM_OK && write_program(arguments, &program, (size_t)size, diag);
    asm_program_free(&program);
    return ok ? EXIT_SUCCESS : status == ASM_BAD_OPTIONS ? EXIT_FAILURE : EXIT_BAD_SOURCE;
}

static const Option options[] = {
    {"-o", "FILE", "The output (default: the source's name, ending in .bin)", "--output"},
    {"-b", "SIZE", "Pad the output with $FF to SIZE bytes", NULL},
    {"-d", "NAME[=VALUE]", "Define a name; may be repeated", NULL},
    {"-I", "FOLDER", "Also look there for #include and #binary; may be repeated", NULL},
    {"-v", NULL, "Print the listing", "--verbose"},
    {"--listing", "FILE", "Write each statement with its address and bytes", NULL},
    {"--symbols", "FILE", "Write the names, banks and source lines, for a debugger", NULL},
    {0},
};

const Command command_vgsasm = {
    .name = "vgsasm",
    .summary = "Assemble a Z80 program",
    .usage = "SOURCE.asm [options]",
    .description = "The SDK's vgszero.inc, init.asm and stdio.asm can be included by name alone.",
    .example = "zilch vgsasm -o program.bin program.asm",
    .options = options,
    .by_first_letter = true,
    .joining = "DI",
    .min_operands = 1,
    .max_operands = 1,
    .run = run,
};
