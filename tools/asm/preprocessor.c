// The preprocessor reads the program twice. A define outside every condition counts for #ifdef even above
// itself, so the first pass surveys those alone. The second decides the conditions.
#include "tools/asm/preprocessor.h"

#include <string.h>

#include "tools/asm/files.h"
#include "tools/asm/lexer.h"

static const char presets[] = "#define jz jp z,\n#define jnz jp nz,\n#define jc jp c,\n#define jnc jp nc,\n"
                              "#define jpe jp pe,\n#define jpo jp po,\n#define jpp jp p,\n"
                              "#define jpm jp m,\n#define jm jp m,\n";

enum { PASS_SURVEY = 1, PASS_FINAL };

typedef struct Condition {
    Location where;
    bool was_live;  // whether the lines round it are
    bool has_else;
} Condition;

typedef struct Preprocessor {
    Assembly *a;
    int pass;
    bool is_live;
    unsigned errors_before;
    unsigned include_depth, condition_depth;
    Condition conditions[MAX_NESTING];
} Preprocessor;

static void read_file(Preprocessor *p, File *file);

// The survey leaves mistakes in directives for the final pass to report.
static bool expect(Preprocessor *p, const Token *token, TokenKind kind, const char *wanted)
{
    return token->kind == kind || (p->pass == PASS_FINAL && asm_unexpected(p->a, token, wanted));
}

static bool expect_end(Preprocessor *p, const Token *token)
{
    return expect(p, token, TOKEN_END, "the end of the line");
}

static void read_include(Preprocessor *p, const Token *tokens)
{
    Assembly *a = p->a;
    if (!expect(p, &tokens[1], TOKEN_STRING, "a path in double quotes") || !expect_end(p, &tokens[2])) {
        return;
    }
    const Token *path = &asm_keep_tokens(a)[1];
    File *file = asm_open_include(a, path);
    if (file) {
        file->is_included = true;
    }
    if (!file || file->last_pass == p->pass) {
        return;
    }
    if (p->include_depth == MAX_NESTING) {
        asm_fatal(a, path->where, "includes are nested too deeply: the limit is %d", MAX_NESTING);
        return;
    }
    file->included_by = path;
    p->include_depth++;
    read_file(p, file);
    p->include_depth--;
}

static void read_define(Preprocessor *p, const Token *tokens)
{
    if (expect(p, &tokens[1], TOKEN_WORD, "a name")) {
        tokens[1].word->is_defined = true;
        if (p->pass == PASS_FINAL) {
            asm_add_define(p->a, &asm_keep_tokens(p->a)[1]);
        }
    }
}

static bool push_condition(Preprocessor *p, Location where)
{
    if (p->condition_depth == MAX_NESTING) {
        return asm_fatal(p->a, where, "conditions are nested too deeply: the limit is %d", MAX_NESTING);
    }
    p->conditions[p->condition_depth++] = (Condition){where, p->is_live, false};
    return true;
}

static void open_condition(Preprocessor *p, const Token *tokens)
{
    if (!push_condition(p, tokens->where)) {
        return;
    }
    bool is_sound = expect(p, &tokens[1], TOKEN_WORD, "a name") && expect_end(p, &tokens[2]);
    p->is_live = p->is_live && p->pass == PASS_FINAL && is_sound &&
                 tokens[1].word->is_defined == (token_keyword(tokens) == KEY_IFDEF);
}

// #else or #endif.
static void continue_condition(Preprocessor *p, const Token *tokens)
{
    expect_end(p, &tokens[1]);
    if (p->condition_depth == 0) {
        if (p->pass == PASS_FINAL) {
            asm_error(p->a, tokens->where, "%.*s has no #ifdef or #ifndef before it",
                      SPAN_ARGS(token_text(tokens)));
        }
        return;
    }
    Condition *condition = &p->conditions[p->condition_depth - 1];
    if (token_keyword(tokens) == KEY_ENDIF) {
        p->is_live = condition->was_live;
        p->condition_depth--;
    } else if (p->pass == PASS_FINAL && condition->has_else) {
        asm_error(p->a, tokens->where, "the condition already has an #else");
        asm_note(p->a, condition->where, "it begins here");
    } else if (p->pass == PASS_FINAL) {
        p->is_live = condition->was_live && !p->is_live;
        condition->has_else = true;
    }
}

// C's other conditionals. An #if opens a condition all the same, so that its #endif gets no second error.
static bool refuse_foreign_condition(Preprocessor *p, const Token *tokens)
{
    Span first = token_text(tokens);
    bool opens = span_is(first, "#if");
    if (!opens && !span_is(first, "#elif") && !span_is(first, "#elseif")) {
        return false;
    }
    if (p->pass == PASS_FINAL) {
        asm_error(p->a, tokens->where, "there is no directive \"%.*s\"", SPAN_ARGS(first));
        diag_help(p->a->diag, "conditions are #ifdef and #ifndef, which may be nested after an #else");
    }
    if (opens && push_condition(p, tokens->where)) {
        p->is_live = false;
    }
    return true;
}

// Nothing else in an excluded line matters, but a conditional that it hides would exclude the wrong lines.
static void check_excluded_line(Preprocessor *p, const Token *tokens)
{
    for (const Token *token = tokens; token->kind != TOKEN_END; token++) {
        if (token_keyword(token) >= KEY_IFDEF) {
            asm_error(p->a, token->where, "%.*s must be the first word of its line",
                      SPAN_ARGS(token_text(token)));
        }
    }
}

// Returns whether the line is the preprocessor's own.
static bool read_directive(Preprocessor *p, const Line *line)
{
    Assembly *a = p->a;
    bool is_sound = asm_lex(a, line, true);
    const Token *tokens = a->scratch.items;
    Keyword keyword = token_keyword(tokens);
    if (keyword == KEY_IFDEF || keyword == KEY_IFNDEF) {
        open_condition(p, tokens);
    } else if (keyword == KEY_ELSE || keyword == KEY_ENDIF) {
        continue_condition(p, tokens);
    } else if (refuse_foreign_condition(p, tokens)) {
        return true;
    } else if (!p->is_live) {
        if (p->pass == PASS_FINAL) {
            check_excluded_line(p, tokens);
        }
        return false;
    } else if (keyword == KEY_INCLUDE && is_sound) {
        read_include(p, tokens);
    } else if (keyword == KEY_DEFINE && is_sound) {
        read_define(p, tokens);
    }
    if (keyword >= KEY_INCLUDE && !is_sound && p->pass == PASS_FINAL) {
        asm_lex(a, line, false);
    }
    return keyword >= KEY_INCLUDE;
}

static void read_file(Preprocessor *p, File *file)
{
    file->last_pass = p->pass;
    LIST_RESERVE(p->a->arena, p->a->lines, file->lines.count);
    for (size_t i = 0; i < file->lines.count && !asm_must_stop(p->a); i++) {
        const Line *line = &file->lines.items[i];
        bool is_directive = memchr(line->text.start, '#', line->text.length) && read_directive(p, line);
        if (!is_directive && p->is_live && p->pass == PASS_FINAL) {
            LIST_ADD(p->a->arena, p->a->lines) = line;
        }
    }
}

// A source that a later one includes waits for that. The second round finds any that only include each other.
static void read_more_sources(Preprocessor *p)
{
    const AsmOptions *options = p->a->options;
    for (int round = 0; round < 2; round++) {
        for (size_t i = 0; i < options->more_path_count && p->a->diag->errors == p->errors_before; i++) {
            File *file = asm_open_main(p->a, options->more_paths[i]);
            if (file && file->last_pass != p->pass && (round > 0 || !file->is_included)) {
                read_file(p, file);
            }
        }
    }
}

void asm_preprocess(Assembly *a)
{
    unsigned errors = a->diag->errors;
    File *file = asm_open_main(a, a->options->path);
    for (int pass = PASS_SURVEY; file && pass <= PASS_FINAL; pass++) {
        Preprocessor p = {.a = a, .pass = pass, .is_live = true, .errors_before = errors};
        read_file(&p, file);
        read_more_sources(&p);
        if (pass == PASS_FINAL && p.condition_depth > 0 && !asm_must_stop(a)) {
            asm_error(a, p.conditions[p.condition_depth - 1].where, "the condition has no #endif");
        }
    }
    asm_measure_defines(a);
}

// Reads "NAME" or "NAME=TOKENS" as a line of its own, so that messages can show it.
static void define_option(Assembly *a, const char *option)
{
    const File *file = asm_file_of_text(a, "<command line>", span_of(option));
    if (file->lines.count != 1) {
        diag_error(a->diag, NOWHERE, "a define is NAME or NAME=VALUE on one line, not \"%s\"", option);
        return;
    }
    if (!asm_lex(a, file->lines.items, false)) {
        return;
    }
    Token *name = asm_keep_tokens(a);
    if (name->kind != TOKEN_WORD || asm_is_reserved(name->word)) {
        asm_unexpected(a, name, "a name that is not a reserved word");
    } else if (name[1].kind == TOKEN_END) {
        asm_add_define(a, name);
    } else if (name[1].kind == TOKEN_ASSIGN && name[1].number == LD) {
        name[1] = name[0];
        asm_add_define(a, &name[1]);
    } else {
        asm_unexpected(a, &name[1], "\"=\"");
    }
}

void asm_predefine(Assembly *a)
{
    const File *file = asm_file_of_text(a, "<built in>", span_of(presets));
    for (size_t i = 0; i < file->lines.count; i++) {
        asm_lex(a, &file->lines.items[i], false);
        asm_add_define(a, &asm_keep_tokens(a)[1])->is_preset = true;
    }
    for (size_t i = 0; i < a->options->define_count; i++) {
        define_option(a, a->options->defines[i]);
    }
}
