#include "players/common/pad_script.h"

#include <inttypes.h>

#include "base/file.h"
#include "players/common/buttons.h"

// Besides spaces, what a spreadsheet or a habit puts between words.
#define SEPARATORS " \t,;+\""

void pad_script_add(PadScript *script, PadChange change)
{
    script->changes = memory_grow(script->changes, &script->capacity, script->count + 1, sizeof change);
    script->changes[script->count++] = change;
}

static uint8_t parse_button(const Source *source, Span word, Diagnostics *diag)
{
    Suggestion suggestion = {.word = word};
    for (int i = 0; i < BUTTON_COUNT; i++) {
        if (span_is(word, button_names[i].name)) {
            return button_names[i].bit;
        }
        suggestion_offer(&suggestion, span_of(button_names[i].name));
    }
    diag_error(diag, place_in(source, word), "there is no button called \"%.*s\"", SPAN_ARGS(word));
    if (!diag_suggest(diag, &suggestion)) {
        diag_help(diag, "the buttons are up, down, left, right, start, select, a and b");
    }
    return 0;
}

static void parse_line(PadScript *script, const Source *source, Span line, Diagnostics *diag)
{
    Span word;
    uint64_t frame;
    if (!span_take_word(&line, SEPARATORS, &word)) {
        return;
    }
    if (!span_to_number(word, 10, UINT32_MAX, &frame)) {
        diag_error(diag, place_in(source, word), "a line starts with a frame number, of at most %" PRIu32,
                   UINT32_MAX);
        diag_help(diag, "\"30 left a\" holds left and A from frame 30 on; \"#\" starts a comment");
        return;
    }
    uint32_t previous = script->count ? script->changes[script->count - 1].frame : 0;
    if (frame < previous) {
        diag_error(diag, place_in(source, word), "frame %" PRIu64 " comes after frame %" PRIu32, frame,
                   previous);
        diag_help(diag, "put the lines in the order of their frames, which count from the start of the game");
    }
    PadChange change = {.frame = (uint32_t)frame};
    while (!diag_is_full(diag) && span_take_word(&line, SEPARATORS, &word)) {
        change.buttons |= parse_button(source, word, diag);
    }
    pad_script_add(script, change);
}

bool pad_script_parse(PadScript *script, const Source *source, Diagnostics *diag)
{
    unsigned errors = diag->errors;
    Span rest = source->text, line;
    while ((diag->errors == errors || !diag_is_full(diag)) && span_take_line(&rest, &line)) {
        parse_line(script, source, span_before(line, '#'), diag);
    }
    return diag->errors == errors;
}

bool pad_script_read(PadScript *script, const char *path, Diagnostics *diag)
{
    Buffer content = {0};
    Source source;
    bool ok = file_read_text(path, PAD_SCRIPT_MAX_SIZE, &content, &source, diag) &&
              pad_script_parse(script, &source, diag);
    buffer_free(&content);
    return ok;
}

uint8_t pad_script_buttons(const PadScript *script, uint32_t frame)
{
    size_t begun = 0;  // the changes up to and including this frame
    for (size_t end = script->count; begun < end;) {
        size_t middle = begun + (end - begun) / 2;
        if (script->changes[middle].frame <= frame) {
            begun = middle + 1;
        } else {
            end = middle;
        }
    }
    return begun ? script->changes[begun - 1].buttons : 0;
}

void pad_script_free(PadScript *script)
{
    free(script->changes);
    *script = (PadScript){0};
}

void pad_script_format(Buffer *text, PadChange change)
{
    buffer_printf(text, "%" PRIu32, change.frame);
    for (int i = 0; i < BUTTON_COUNT; i++) {
        if (change.buttons & button_names[i].bit) {
            buffer_printf(text, " %s", button_names[i].name);
        }
    }
    buffer_append_u8(text, '\n');
}
