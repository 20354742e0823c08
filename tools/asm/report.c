// Errors, with the trail that leads to their place.
#include "tools/asm/assembly.h"

enum { TRAIL_END = 4 };  // of a longer trail, only so many steps at each end are shown

static Place place_of(Location where)
{
    return place_in(&where.line->file->source, location_text(where));
}

static void report_trail(Assembly *a, Location where)
{
    if (where.define && !where.define->is_preset) {
        const Token *name = where.define->name;
        asm_note(a, name->where, "\"%.*s\" is defined here", SPAN_ARGS(token_text(name)));
    }
    unsigned shown = 0;
    for (const Expansion *call = a->expansion; call->caller; call = call->caller) {
        if (shown < TRAIL_END || call->depth <= TRAIL_END) {
            asm_note(a, call->call, "in the macro \"%.*s\", called here", SPAN_ARGS(call->macro->name));
        } else if (shown == TRAIL_END) {
            diag_note(a->diag, NOWHERE, "and so on, through %u more", call->depth - TRAIL_END);
        }
        shown++;
        where = call->call;
    }
    const Token *include = where.line->file->included_by;
    for (shown = 0; include && shown < 2 * TRAIL_END; shown++) {
        asm_note(a, include->where, "in the file included here");
        include = include->where.line->file->included_by;
    }
}

// Defines `message` as the text of the enclosing function's format and arguments.
#define FORMAT_MESSAGE()                      \
    Buffer message = {0};                     \
    va_list values;                           \
    va_start(values, format);                 \
    buffer_vprintf(&message, format, values); \
    va_end(values)

bool asm_error(Assembly *a, Location where, const char *format, ...)
{
    FORMAT_MESSAGE();
    diag_error(a->diag, place_of(where), "%s", buffer_text(&message));
    report_trail(a, where);
    buffer_free(&message);
    return false;
}

bool asm_fatal(Assembly *a, Location where, const char *format, ...)
{
    FORMAT_MESSAGE();
    asm_error(a, where, "%s", buffer_text(&message));
    a->has_given_up = true;
    buffer_free(&message);
    return false;
}

void asm_note(Assembly *a, Location where, const char *format, ...)
{
    FORMAT_MESSAGE();
    diag_note(a->diag, place_of(where), "%s", buffer_text(&message));
    buffer_free(&message);
}

bool asm_expect(Assembly *a, const Token **at, TokenKind kind, const char *wanted)
{
    if ((*at)->kind != kind) {
        return asm_unexpected(a, *at, wanted);
    }
    *at += kind != TOKEN_END;
    return true;
}

bool asm_expect_end(Assembly *a, const Token *token)
{
    return asm_expect(a, &token, TOKEN_END, "the end of the line");
}

// Whether the character there is either half of "/*".
static bool begins_block_comment(Location where)
{
    Span line = where.line->text;
    size_t at = where.offset - (where.offset > 0 && line.start[where.offset] == '*');
    return at + 1 < line.length && line.start[at] == '/' && line.start[at + 1] == '*';
}

bool asm_unexpected(Assembly *a, const Token *token, const char *wanted)
{
    Span text = token_text(token);
    if (token->kind == TOKEN_END) {
        return asm_error(a, token->where, "expected %s here", wanted);
    }
    if (token->kind == TOKEN_STRING || token->kind == TOKEN_POOLED_STRING) {
        return asm_error(a, token->where, "expected %s, not a string", wanted);
    }
    asm_error(a, token->where, "expected %s, not \"%.*s\"", wanted, SPAN_ARGS(text));
    if (text.length > 1 && text.start[0] == '%' && token->kind != TOKEN_ASSIGN) {
        diag_help(a->diag, "%% before a digit begins a binary number: for a remainder, put a space after it");
    } else if (text.length == 1 && begins_block_comment(token->where)) {
        diag_help(a->diag, "a comment starts with ; or //, and ends with its line");
    } else if (token_keyword(token) >= KEY_INCLUDE) {
        diag_help(a->diag, "%.*s must be the first word of its line", SPAN_ARGS(text));
    }
    return false;
}
