// The code stage of a project's build: C and assembly in, ROM banks and debugging files out.
// docs/c-library.md describes what the author sees of it.
#ifndef ZILCH_CODE_CODE_H
#define ZILCH_CODE_CODE_H

#include "base/arena.h"
#include "base/diagnostics.h"

enum {
    CODE_HOME_BANKS = 4,  // banks 0 to 3 are always the code's
    CODE_RAM_SIZE = 0x4000,
};

typedef enum CodeProcessor { CODE_Z80, CODE_SM83 } CodeProcessor;

struct CodeBuild;

typedef struct CodeOptions {
    CodeProcessor processor;

    // Takes the place of the console's linker, for a machine with a memory map of its own. May be NULL.
    bool (*link)(struct CodeBuild *build);

    // Each is absolute, or starts from the current folder. Messages name a source as project_folder/source.
    const char *project_folder;
    const char *build_folder;      // gets a working folder "code"
    const char *generated_folder;  // holds assets.h and assets.inc; may be NULL
    const char *sdk_folder;        // holds c/ and asm/
    const char *stamp;             // tells this Zilch from others, whose cached work it must not use

    // The .c and .asm files, in any order; at least one, unless there is a `link`. These and the include
    // folders start from project_folder. The .asm files make one program, main.asm first; one that another
    // has included is not added again.
    const char *const *sources;
    size_t source_count;
    const char *const *include_folders;
    size_t include_folder_count;

    const char *const *defines;  // for both languages, each "NAME" or "NAME=VALUE"
    size_t define_count;
    const char *const *c_flags;  // further words for SDCC, such as "--opt-code-speed"
    size_t c_flag_count;

    unsigned
        first_free_bank;  // the one after the assets: code that outgrows its home banks goes from here up

    size_t flat_size;  // if not 0, the machine has no banks: only this much ROM, from address 0

    // Called as each C file is compiled. May be NULL.
    void (*progress)(void *context, size_t done, size_t total);
    void *context;
} CodeOptions;

typedef struct CodeBank {
    unsigned number;
    size_t used;           // bytes
    const uint8_t *bytes;  // ZILCH_BANK_SIZE of them, padded with $FF
} CodeBank;

typedef struct Code {
    LIST_OF(CodeBank) banks;  // by number: all of the home banks, then any others, none among the assets
    size_t ram_used;          // bytes of main RAM in variables; the stack has the rest
    size_t compiled;          // the C files that this build had to compile

    Buffer symbols, records;  // for game.sym and, if there is C for the Z80, game.cdb

    // Every file of the author's that was read, headers too, for a watcher. Set even when the build fails.
    LIST_OF(const char *) inputs;

    Arena memory;
} Code;

// Fills in `code`, which the caller frees whether or not this succeeds. A file's content counts, not its
// time, so a generated include that is written again unchanged costs no compile. Two builds must not
// share a build folder at once.
bool code_build(const CodeOptions *options, Code *code, Diagnostics *diag);

void code_free(Code *code);

#endif
