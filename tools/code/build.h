// What the stages of one code build share. In their order:
//
//     code.c             sorts the sources, and skips all that follows if nothing has changed (stamp.c)
//     compile.c          has SDCC (sdcc.c) compile the C files that have changed, with
//       messages.c         which puts its messages in our form, and
//       split.c            which gives each function and constant an area of its own
//     library.c          assembles the SDK's routines
//     object.c           reads all of those, and SDCC's own library
//     link.c             finds what each name means, across C and assembly (assembly.c)
//     layout.c           places the variables, and the code that is always in view, with
//       banking.c          which moves code out to banks, and
//       escapes.c          which tells it the constants that may go along
//     image.c            writes the bytes of the banks
//     debug_files.c      makes the text of game.sym and game.cdb
//
// Zilch links by itself because a call between banks needs a gate that SDCC knows nothing of:
// sdk/c/lib/far.s. Everything is allocated in the result's arena.
#ifndef ZILCH_CODE_BUILD_H
#define ZILCH_CODE_BUILD_H

#include <time.h>

#include "tools/asm/table.h"
#include "tools/code/code.h"

enum { RAM_START = 0xC000, ADDRESS_END = 0x10000, MAX_WORK_FILE_SIZE = 256 << 20 };

// A C file. Its working files are named after its module: NAME.i (preprocessed), NAME.asm, NAME.rel and so
// on.
typedef struct Unit {
    const char *source;  // from the project's folder
    const char *module;
    Strings files;  // the source and its headers, as the preprocessor names them; SDCC knows file n as "fn.c"
} Unit;

typedef struct CodeBuild {
    const CodeOptions *options;
    Code *code;
    Arena *arena;
    Diagnostics *diag;

    const char *project, *sdk, *generated, *work;  // real paths of folders; `generated` may be NULL
    LIST_OF(Unit) units;
    Strings assembly;  // the .asm files, from the project's folder

    const char *sdcc, *assembler;  // the paths of SDCC and of its assembler
    uint64_t tools;                // a fingerprint of those and of this program
    struct timespec start;
    Table fingerprints;  // of the files read so far, by path
    Strings inputs;      // the files that the result depends on, or would if they existed
    Table is_input;
    uint8_t *banks[ZILCH_MAX_BANKS];  // the result's bytes
} Build;

const char *build_format(Build *b, const char *format, ...) PRINTF_LIKE(2);

// Keeps a string that has been allocated, or passes NULL on.
const char *build_keep(Build *b, char *string);

// Paths that start from the project's folder, or are absolute: as this program opens one, and as messages
// show it.
const char *build_path(Build *b, const char *path);
const char *build_shown_path(Build *b, const char *path);

// Whether a real path is of the SDK's or of a generated file, and so not the author's.
bool build_is_ours(const Build *b, const char *path);

// The path of a working file.
const char *build_work_path(Build *b, const char *name, const char *extension);

// A zero byte follows the text.
bool build_read(Build *b, const char *path, Span *text);

// Writes a working file. It need not outlive a power cut, since stamps would show the damage.
bool write_work_file(const char *path, ZilchBytes content, Diagnostics *diag);

void build_add_input(Build *b, const char *path);

// A line of a source, for a message. It marks `word` if the line has it, or else the whole line.
Place build_place(Build *b, const char *path, size_t line, Span word);

// Adds bytes to the result's ROM. They may run on into the next banks, and with none the bank is only listed.
void build_store(Build *b, unsigned bank, unsigned address, ZilchBytes bytes);

bool is_in_identifier(char c);

#endif
