// Makes a package of a world and sdk/viewers/console_world.asm, which has bank 0.
#include "core/bytes.h"
#include "tools/asm/assembler.h"
#include "tools/assets/pack.h"
#include "tools/world/console.h"

static bool assemble_viewer(const ConsoleWorld *placed, const char *sdk_folder, Buffer *rom,
                            Diagnostics *diag)
{
    uint8_t header[WORLD_CONSOLE_HEADER_SIZE];
    world_console_header(placed, header);
    Buffer text = {0};
    buffer_printf(&text, "#include \"console_world.asm\"\nviewed_world:\n");
    for (size_t i = 0; i < sizeof header; i++) {
        buffer_printf(&text, "    db %d\n", header[i]);
    }
    Source source = {.path = "<viewer>", .text = span_of(buffer_text(&text))};
    char *folders[] = {string_format("%s/viewers", sdk_folder), string_format("%s/lib/world", sdk_folder),
                       string_format("%s/asm", sdk_folder)};
    AsmOptions options = {.path = source.path,
                          .generated = &source,
                          .generated_count = 1,
                          .include_folders = (const char *const *)folders,
                          .include_folder_count = COUNT_OF(folders)};
    AsmProgram program;
    bool ok = asm_assemble(&options, &program, diag) == ASM_OK &&
              pack_rom_part(rom, program.image, source.path, diag);
    asm_program_free(&program);
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        free(folders[i]);
    }
    buffer_free(&text);
    return ok;
}

bool world_console_viewer(const World *world, const char *sdk_folder, Buffer *package, Diagnostics *diag)
{
    ConsoleWorld placed = {.width = world->width, .height = world->height, .first_bank = 1};
    Buffer rom = {0};
    bool ok = assemble_viewer(&placed, sdk_folder, &rom, diag) && world_console_banks(world, &rom, diag);
    if (ok) {
        world_console_relocate(&placed, rom.data + ZILCH_BANK_SIZE);
        ok = pack_package(package, &(ZilchPackage){.rom = buffer_bytes(&rom)}, world->path, diag);
    }
    buffer_free(&rom);
    return ok;
}
