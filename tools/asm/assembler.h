// The Z80 assembler as a library. docs/assembler.md describes its language.
#ifndef ZILCH_ASM_ASSEMBLER_H
#define ZILCH_ASM_ASSEMBLER_H

#include "base/arena.h"
#include "base/diagnostics.h"

// The program keeps copies of whatever it needs from these.
typedef struct AsmOptions {
    const char *path;  // of the main source: one of `generated`, or a file

    // Sources that follow it, but for those that the program includes.
    const char *const *more_paths;
    size_t more_path_count;

    // #include and #binary look beside the file that names them, then in these three, in this order.
    const Source *generated;  // files that exist only in memory, found by their exact path
    size_t generated_count;
    const char *const *include_folders;
    size_t include_folder_count;
    const char *standard_folder;  // the SDK's asm folder, or NULL

    const char *const *defines;  // each "NAME" or "NAME=TOKENS"
    size_t define_count;

    unsigned first_free_bank;  // the assembler chooses no bank below this one

    // For a program that is linked with other code: the main program's first address, and a function that
    // knows the addresses of that code's names. It may be asked about a name several times.
    uint16_t origin;
    bool (*import)(void *context, Span name, uint16_t *address);
    void *context;
    bool wants_details;  // the program's `symbols` and `statements`, which a listing and a debugger need
} AsmOptions;

enum { ASM_NO_BANK = -1 };

// Where something lies as the program runs. Outside ROM there is no bank.
typedef struct AsmAddress {
    int bank;
    uint16_t address;
} AsmAddress;

// A line of one of the program's `files`. The first line is 1.
typedef struct AsmOrigin {
    uint32_t file, line;
} AsmOrigin;

typedef struct AsmSection {
    const char *name;       // NULL for the main program, which is the first section
    const char *bank_name;  // NULL unless the source names the section's bank
    AsmAddress start;
    ZilchBytes bytes;
} AsmSection;

typedef enum AsmSymbolKind {
    ASM_LABEL,
    ASM_DATA,      // a struct, or a field of one
    ASM_CONSTANT,  // an enum's member, or a bank
} AsmSymbolKind;

typedef struct AsmSymbol {
    AsmSymbolKind kind;
    const char *name;  // as the source refers to it from anywhere: "loop@main", "Game.mode"
    int bank;
    int32_t value;
    int32_t size;  // of ASM_DATA
    AsmOrigin origin;
} AsmSymbol;

typedef enum AsmStatementKind {
    ASM_STATEMENT_LABEL,
    ASM_STATEMENT_CODE,
    ASM_STATEMENT_DATA,
    ASM_STATEMENT_CALL,    // of a macro: its bytes are those of the deeper statements that follow it
    ASM_STATEMENT_STRING,  // the pooled copy of a string, which its line is the first to use
} AsmStatementKind;

typedef struct AsmStatement {
    AsmStatementKind kind;
    unsigned depth;  // the number of macro calls that it lies within
    AsmAddress start;
    ZilchBytes bytes;
    AsmOrigin origin;
    Span text;  // its whole line
} AsmStatement;

typedef struct AsmProgram {
    ZilchBytes image;  // the main program; or, if there are banks, the whole ROM

    LIST_OF(const char *) inputs;  // every file read from the disk; set even when assembly fails
    LIST_OF(const char *) files;   // the sources, generated ones too
    LIST_OF(AsmSection) sections;
    LIST_OF(AsmSymbol) symbols;        // in the order of their definitions
    LIST_OF(AsmStatement) statements;  // in the order of assembly

    Arena memory;
} AsmProgram;

typedef enum AsmStatus { ASM_OK, ASM_BAD_OPTIONS, ASM_BAD_SOURCE } AsmStatus;

// Fills in `program`, which the caller frees whatever the status.
AsmStatus asm_assemble(const AsmOptions *options, AsmProgram *program, Diagnostics *diag);

void asm_program_free(AsmProgram *program);

// These append text in the formats of docs/assembler.md.
void asm_write_listing(const AsmProgram *program, Buffer *out);
void asm_write_symbols(const AsmProgram *program, Buffer *out);

#endif
