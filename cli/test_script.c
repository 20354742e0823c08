// Takes the expectations out of a test, and leaves the rest to the reader of pad scripts.
#include "cli/test_script.h"

#include <inttypes.h>
#include <string.h>

#include "base/file.h"
#include "core/bytes.h"

#define BLANKS " \t,;"
#define RELATIONS "=!<>"

typedef struct Parser {
    TestScript *script;
    Diagnostics *diag;
    Span rest;  // of the line
} Parser;

static bool is_among(char byte, const char *bytes)
{
    return byte != '\0' && strchr(bytes, byte);
}

static Span take(Span *rest, size_t length)
{
    Span taken = {rest->start, length};
    *rest = span_after(*rest, length);
    return taken;
}

// Takes a text in quotes, a relation or a word. At the line's end or a comment, it is empty.
static Span take_token(Parser *parser)
{
    Span *rest = &parser->rest;
    while (rest->length > 0 && is_among(*rest->start, BLANKS)) {
        take(rest, 1);
    }
    if (rest->length == 0 || *rest->start == '#') {
        return take(rest, 0);
    }
    size_t length = 1;
    if (*rest->start == '"') {
        const char *end = memchr(rest->start + 1, '"', rest->length - 1);
        return take(rest, end ? (size_t)(end + 1 - rest->start) : rest->length);
    }
    bool is_relation = is_among(*rest->start, RELATIONS);
    while (length < rest->length && !is_among(rest->start[length], BLANKS "#\"") &&
           is_among(rest->start[length], RELATIONS) == is_relation) {
        length++;
    }
    return take(rest, length);
}

static bool refuse(const Parser *parser, Span token, const char *wanted, const char *example)
{
    diag_error(parser->diag, place_in(&parser->script->source, token), "%s should come here", wanted);
    diag_help(parser->diag, "for example: 90 expect %s", example);
    return false;
}

bool test_number(Span token, int64_t least, int64_t most, int64_t *number)
{
    bool negative = token.length > 0 && *token.start == '-';
    take(&token, negative);
    size_t prefix = token.length > 0 && *token.start == '$' ? 1 : 0;
    prefix = token.length > 2 && span_is((Span){token.start, 2}, "0x") ? 2 : prefix;
    take(&token, prefix);
    uint64_t size = 0;
    bool ok = span_to_number(token, prefix ? 16 : 10, UINT32_MAX, &size);
    *number = negative ? -(int64_t)size : (int64_t)size;
    return ok && *number >= least && *number <= most;
}

static bool to_text(Span token, Span *text)
{
    bool ok = token.length > 2 && token.start[0] == '"' && token.start[token.length - 1] == '"';
    *text = ok ? (Span){token.start + 1, token.length - 2} : token;
    return ok;
}

static bool parse_bytes(Parser *parser, Expectation *expectation)
{
    Buffer bytes = {0};
    Span token = take_token(parser), text;
    for (int64_t number;; token = take_token(parser)) {
        if (to_text(token, &text)) {
            buffer_append(&bytes, text.start, text.length);
        } else if (test_number(token, INT8_MIN, UINT8_MAX, &number)) {
            buffer_append_u8(&bytes, (uint8_t)number);
        } else {
            break;
        }
    }
    Span all = {buffer_text(&bytes), bytes.size};
    expectation->bytes = (Span){arena_string(&parser->script->memory, all), all.length};
    buffer_free(&bytes);
    return (all.length > 0 && token.length == 0) ||
           refuse(parser, token, "a byte or a text in quotes", "bytes name == \"AB\" 0");
}

static bool parse_memory(Parser *parser, Expectation *expectation)
{
    static const struct {
        const char *text;
        unsigned relation;
    } relations[] = {
        {"==", IS_EQUAL},           {"=", IS_EQUAL},   {"!=", IS_LESS | IS_GREATER}, {"<", IS_LESS},
        {"<=", IS_LESS | IS_EQUAL}, {">", IS_GREATER}, {">=", IS_GREATER | IS_EQUAL}};
    Span token = take_token(parser), place = {token.start, 0};
    for (; token.length > 0 && !is_among(*token.start, RELATIONS); token = take_token(parser)) {
        place.length = (size_t)(token.start + token.length - place.start);
    }
    expectation->name = place;
    if (place.length == 0) {
        return refuse(parser, place, "a variable or an address", "byte score == 3");
    }
    for (size_t i = 0; i < COUNT_OF(relations); i++) {
        expectation->relation |= span_is(token, relations[i].text) ? relations[i].relation : 0;
    }
    if (expectation->subject == EXPECT_BYTES) {
        return expectation->relation == IS_EQUAL ? parse_bytes(parser, expectation)
                                                 : refuse(parser, token, "==", "bytes name == \"AB\" 0");
    }
    if (!expectation->relation) {
        return refuse(parser, token, "one of == != < <= > >=", "byte score == 3");
    }
    token = take_token(parser);
    return expectation->subject == EXPECT_BYTE
               ? test_number(token, INT8_MIN, UINT8_MAX, &expectation->value) ||
                     refuse(parser, token, "a number from -128 to 255", "byte score == 3")
               : test_number(token, INT16_MIN, UINT16_MAX, &expectation->value) ||
                     refuse(parser, token, "a number from -32768 to 65535", "word score == 300");
}

static bool parse_picture(Parser *parser, Expectation *expectation)
{
    Span token = take_token(parser), *name = &expectation->name;
    to_text(token, name);
    if (name->length > 4 && span_is((Span){name->start + name->length - 4, 4}, ".png")) {
        name->length -= 4;
    }
    for (size_t i = 0; i < name->length; i++) {
        if ((unsigned char)name->start[i] < ' ' || is_among(name->start[i], "/\\\"")) {
            return refuse(parser, token, "a name with no folder", "picture title");
        }
    }
    return true;
}

static bool parse_subject(Parser *parser, Expectation *expectation)
{
    static const char *const subjects[] = {"picture", "byte", "word", "bytes", "log", "sound"};
    Span token = take_token(parser);
    expectation->negated = span_is(token, "no");
    token = expectation->negated ? take_token(parser) : token;
    Suggestion suggestion = {.word = token};
    for (Subject subject = expectation->negated ? EXPECT_LOG : 0; subject < COUNT_OF(subjects); subject++) {
        if (span_is(token, subjects[subject])) {
            expectation->subject = subject;
            return true;
        }
        suggestion_offer(&suggestion, span_of(subjects[subject]));
    }
    diag_error(parser->diag, place_in(&parser->script->source, token), "a test cannot expect \"%s%.*s\"",
               expectation->negated ? "no " : "", SPAN_ARGS(token));
    if (!diag_suggest(parser->diag, &suggestion)) {
        diag_help(parser->diag,
                  "after \"expect\" comes picture, byte, word, bytes, log, no log, sound or no sound");
    }
    return false;
}

static bool parse_expectation(Parser *parser, Expectation *expectation)
{
    if (!parse_subject(parser, expectation)) {
        return false;
    }
    bool ok = true;
    if (expectation->subject == EXPECT_PICTURE) {
        ok = parse_picture(parser, expectation);
    } else if (expectation->subject == EXPECT_LOG) {
        Span token = take_token(parser);
        ok = to_text(token, &expectation->bytes) ||
             refuse(parser, token, "a text in quotes", "log \"level 2\"");
        expectation->bytes.start = arena_string(&parser->script->memory, expectation->bytes);
    } else if (expectation->subject != EXPECT_SOUND) {
        ok = parse_memory(parser, expectation);
    }
    Span extra = take_token(parser);
    return ok && (extra.length == 0 || diag_error(parser->diag, place_in(&parser->script->source, extra),
                                                  "the line should end here"));
}

// Returns whether the line is an expectation.
static bool parse_line(TestScript *script, Span line, Diagnostics *diag)
{
    Parser parser = {script, diag, line};
    Span number = take_token(&parser);
    Place place = place_in(&script->source, number);
    uint64_t frame = 0;
    if (!span_to_number(number, 10, UINT32_MAX, &frame)) {
        return span_is(number, "expect") && !refuse(&parser, number, "a frame's number", "picture");
    }
    Span word = take_token(&parser);
    Suggestion suggestion = {.word = word};
    suggestion_offer(&suggestion, span_of("expect"));
    bool expects = span_is(word, "expect");
    if (frame < script->last_frame) {
        diag_error(diag, place, "frame %" PRIu64 " comes after frame %" PRIu32, frame, script->last_frame);
        diag_help(diag, "put the lines in the order of their frames, which count from the start of the game");
        return true;
    }
    if (frame > TEST_MAX_FRAMES || (expects && frame == 0)) {
        return !diag_error(diag, place, "a test's frames are 1 to %d, which is a day", TEST_MAX_FRAMES);
    }
    script->last_frame = (uint32_t)frame;
    Expectation expectation = {.frame = (uint32_t)frame, .line = span_trim(line)};
    if (expects && parse_expectation(&parser, &expectation)) {
        LIST_ADD(&script->memory, script->expectations) = expectation;
    } else if (!expects && suggestion.best.start && word.length > 0 && (*word.start | ' ') == 'e') {
        diag_error(diag, place_in(&script->source, word), "this is neither a button nor \"expect\"");
        return diag_suggest(diag, &suggestion);
    }
    return expects;
}

bool test_script_read(TestScript *script, const char *path, Diagnostics *diag)
{
    *script = (TestScript){0};
    if (!file_read_text(path, PAD_SCRIPT_MAX_SIZE, &script->content, &script->source, diag)) {
        return false;
    }
    unsigned errors = diag->errors;
    Span text = script->source.text, line;
    char *pad_text = arena_string(&script->memory, text);
    for (Span rest = text; (diag->errors == errors || !diag_is_full(diag)) && span_take_line(&rest, &line);) {
        if (parse_line(script, line, diag)) {
            memset(pad_text + (line.start - text.start), ' ', line.length);
        }
    }
    pad_script_parse(&script->pad, &(Source){path, {pad_text, text.length}}, diag);
    if (diag->errors == errors && script->expectations.count == 0) {
        diag_error(diag, place_file(path), "this test expects nothing, so it could never fail");
        diag_help(diag, "end it with a line such as \"%" PRIu32 " expect picture\"", script->last_frame + 60);
    }
    return diag->errors == errors;
}

void test_script_free(TestScript *script)
{
    pad_script_free(&script->pad);
    buffer_free(&script->content);
    arena_free(&script->memory);
}
