// What the stages of one assembly share. In their order:
//
//     files.c          finds and reads files, and cuts them into lines
//     preprocessor.c   follows includes and conditions, collects defines, and lists the live lines
//     lexer.c          cuts a line into tokens, in which defines.c then substitutes
//     outline.c        declares every name, and lists the statements of the program and of each macro
//     names.c          keeps those names, and finds what a word refers to
//     types.c          works out the enums and the structs
//     statements.c     walks the statements, expanding macros, and sends each to
//       operands.c       which parses an instruction, with expressions.c, for
//       encoder.c        which finds its opcode, or has pseudo.c expand it, and gives the bytes to
//       sections.c       which gathers them
//     layout.c         places sections in banks, and fills in the values that had to wait (values.c)
//     program.c        hands over the result
//
// No instruction's length depends on a later label, so the statements are walked only once. Everything is
// allocated in the program's arena.
#ifndef ZILCH_ASM_ASSEMBLY_H
#define ZILCH_ASM_ASSEMBLY_H

#include "tools/asm/assembler.h"
#include "tools/asm/table.h"
#include "tools/asm/tokens.h"

// docs/limits.md states these.
enum {
    MAX_FILE_SIZE = 16 << 20,
    MAX_TOTAL_FILE_SIZE = 32 << 20,
    MAX_LINES = 1000000,  // that hold more than a comment
    MAX_SYMBOLS = 250000,
    MAX_LINE_LENGTH = 1 << 20,
    MAX_WORD_LENGTH = 4096,
    MAX_NESTING = 256,     // of includes, conditions, defines, macro calls and expressions, each
    MAX_TOKENS = 8000000,  // as written
    MAX_LINE_SUBSTITUTION = 100000,
    MAX_SUBSTITUTION = 4000000,  // tokens from defines
    MAX_EXPANSION = 4000000,     // tokens from macros
};

enum { ADDRESS_SPACE = 0x10000, ROM_SPACE = 0x8000, ERASED = 0xFF };

typedef struct Symbol Symbol;
typedef struct Formula Formula;

// ---- Where bytes go

typedef struct Bank {
    const Symbol *symbol;     // NULL if the assembler opened it for sections that name no bank
    const Token *definition;  // what follows the name
    int32_t number, address;  // the number is ASM_NO_BANK until it is chosen
    int32_t used;
} Bank;

typedef struct Section {
    const Symbol *symbol;    // NULL for the main program
    const Token *bank_name;  // or NULL
    Bank *bank;
    int32_t address, size;   // once laid out. The main program's address is 0, so its offsets are addresses
    uint32_t counter;        // the offset of the next byte
    LIST_OF(uint8_t) bytes;  // by offset
} Section;

typedef struct Position {
    Section *section;  // NULL until the walk comes to it
    uint32_t offset;
} Position;

struct Literal {
    Span text;
    bool is_pooled;
    Position position;  // of its copy in the pool
};

// ---- Values

// The result of an expression. One that depends on the layout has a formula in place of its number.
typedef struct Value {
    int32_t number;
    bool failed;     // an error has been reported, and needs no second one
    bool has_label;  // anywhere in its expression
    const Formula *formula;
    const Position *label;  // set if the value is a label, give or take a number
    Location where;
} Value;

// A value to be stored once it is known.
typedef struct Patch {
    Position position;
    unsigned size;
    const Formula *formula;
} Patch;

// ---- Statements and names

typedef enum StatementKind {
    STATEMENT_PLAIN,  // an instruction, a macro call, data or an org
    STATEMENT_LABEL,
    STATEMENT_SECTION,  // begins its `symbol`'s section, or with none returns to the main program
    STATEMENT_NOTHING,  // a struct's definition, or a statement already found to be wrong
} StatementKind;

typedef struct Statement {
    StatementKind kind;
    uint32_t zone;  // an anonymous label reaches only the statements of its own zone
    const Token *tokens;
    const Symbol *symbol;  // of a plain statement: the global label above it
} Statement;

// The statements of the program or of a macro.
typedef struct Block {
    LIST_OF(Statement) statements;
    uint32_t last_zone;
    bool has_marks;  // whether anything refers to its statements' addresses
} Block;

// One walk through a block.
typedef struct Expansion {
    const struct Expansion *caller;  // NULL for the program itself
    const Symbol *macro;
    Location call;
    unsigned depth;
    Block *block;
    const Value *arguments;
    size_t at;        // the statement being assembled
    Position *marks;  // of each statement, and of the end
} Expansion;

typedef enum SymbolKind {
    SYMBOL_LABEL,
    SYMBOL_MACRO,
    SYMBOL_PARAMETER,
    SYMBOL_ENUM,
    SYMBOL_MEMBER,
    SYMBOL_STRUCT,
    SYMBOL_FIELD,
    SYMBOL_BANK,
    SYMBOL_SECTION,
} SymbolKind;

typedef enum Progress { NOT_BEGUN, UNDER_WAY, DONE } Progress;

struct Symbol {
    SymbolKind kind;
    Span name;
    Location where;
    const Symbol *scope;  // a local label's global label or macro, a parameter's macro, a field's struct
    size_t order;         // among all symbols
    Symbol *next;         // in that order
    bool is_broken;       // its definition has an error, so its uses need none
    union {
        size_t index;  // of a label's statement, or of a parameter
        struct {
            Block body;
            size_t parameter_count;
            Progress progress;  // of measuring one call's
            size_t cost;        // tokens
            unsigned depth;     // and calls within calls
        } macro;
        struct {
            const Token *definition;  // or NULL: it is so many `steps` on from `anchor`, or from 0
            Symbol *anchor;
            int32_t steps;
            Progress progress;
            Value value;
        } member;
        struct {
            const Token *definition;  // of its base. Its fields are the symbols that follow it
            Progress base_progress, size_progress;
            Value base;
            int32_t size;
        } structure;
        struct {
            const Token *definition;
            Symbol *type;  // NULL for bytes and words
            int32_t offset, element_size, size;
        } field;
        Bank *bank;
        Position start;  // of a section
    };
};

// ---- The whole

// A statement as it was assembled, for the listing and the debugger.
typedef struct Record {
    AsmStatementKind kind;
    unsigned depth;
    const Line *line;
    Position start;
    uint32_t size;
} Record;

// A section's jump or call to a label, or its use of a string: the section's own bank must not hide it.
typedef struct Reach {
    const Section *from;
    const Position *target;
    Location where;
    const Expansion *expansion;
} Reach;

typedef struct Assembly {
    const AsmOptions *options;
    AsmProgram *program;
    Arena *arena;
    Diagnostics *diag;
    bool has_given_up;  // after an error that would only be followed by more of its kind

    Table files, paths;
    size_t total_file_size, total_lines;
    LIST_OF(const Line *) lines;  // the live ones, in order
    Table words, literals;
    LIST_OF(Token) scratch;  // the line that is being made
    LIST_OF(Define *) defines;
    size_t written, substituted, expanded;  // tokens so far
    unsigned nesting;                       // of the expression being read

    Table symbols;
    Symbol *first_symbol, *last_symbol;
    Block block;
    Expansion outermost;
    const Expansion *expansion;   // the one being walked
    const Symbol *global_label;   // the one above the statement being assembled
    Location statement;           // that statement; it has no line outside the walk
    LIST_OF(const Token *) pool;  // the first use of each pooled string

    Table encodings;
    Section main, *section;
    LIST_OF(Section *) sections;  // besides the main program
    LIST_OF(Bank *) banks;
    int32_t origin, last_org;  // the main program's first address, and its latest org; -1 while there is none
    Location last_org_place;
    size_t total_size;
    Formula *first_formula, *last_formula;
    LIST_OF(Patch) patches;
    LIST_OF(Reach) reaches;
    LIST_OF(Record) records;
} Assembly;

// ---- report.c

// Reports an error with its trail of defines, macro calls and includes. Returns false.
bool asm_error(Assembly *a, Location where, const char *format, ...) PRINTF_LIKE(3);

// The same, and gives up.
bool asm_fatal(Assembly *a, Location where, const char *format, ...) PRINTF_LIKE(3);

void asm_note(Assembly *a, Location where, const char *format, ...) PRINTF_LIKE(3);

// Reports that a token is not what the grammar wants: "expected `wanted`, not ...". Returns false.
bool asm_unexpected(Assembly *a, const Token *token, const char *wanted);

// Steps over a token of the given kind, or reports it so.
bool asm_expect(Assembly *a, const Token **at, TokenKind kind, const char *wanted);
bool asm_expect_end(Assembly *a, const Token *token);

static inline bool asm_must_stop(const Assembly *a)
{
    return a->has_given_up || diag_is_full(a->diag);
}

#endif
