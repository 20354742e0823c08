// Reads config.sys.
#include "players/pi/portable/config.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum { MAX_LINE = 120, MAX_MISTAKES_SHOWN = 5, CTRL_Z = 0x1A, BYTE_ORDER_MARK = 0xFEFF };

// ---- Characters and lines

typedef enum Encoding { ENCODING_UTF8, ENCODING_UTF16_LE, ENCODING_UTF16_BE } Encoding;

typedef struct Reader {
    ZilchBytes file;
    size_t at;
    Encoding encoding;
    bool after_cr;
} Reader;

static Encoding find_encoding(ZilchBytes file)
{
    if (file.size < 2) {
        return ENCODING_UTF8;
    }
    uint8_t first = file.data[0], second = file.data[1];
    if ((first == 0xFF && second == 0xFE) || (first != 0 && second == 0)) {
        return ENCODING_UTF16_LE;
    }
    return (first == 0xFE && second == 0xFF) || first == 0 ? ENCODING_UTF16_BE : ENCODING_UTF8;
}

// A byte that is no UTF-8 stands for itself, so comments may be in any older encoding.
static unsigned take_character(Reader *reader)
{
    const uint8_t *at = reader->file.data + reader->at;
    size_t left = reader->file.size - reader->at;
    if (reader->encoding != ENCODING_UTF8 && left >= 2) {
        reader->at += 2;
        return (unsigned)(reader->encoding == ENCODING_UTF16_LE ? at[0] | at[1] << 8 : at[0] << 8 | at[1]);
    }
    if (left >= 2 && at[0] >= 0xC2 && at[0] < 0xE0 && at[1] >> 6 == 2) {
        reader->at += 2;
        return (at[0] & 0x1FU) << 6 | (at[1] & 0x3FU);
    }
    if (left >= 3 && at[0] >> 4 == 0xE && at[1] >> 6 == 2 && at[2] >> 6 == 2) {
        reader->at += 3;
        return (at[0] & 0xFU) << 12 | (at[1] & 0x3FU) << 6 | (at[2] & 0x3FU);
    }
    reader->at++;
    return at[0];
}

// Japanese input methods type full-width letters and spaces, and web pages paste no-break spaces.
static char to_ascii(unsigned character)
{
    if (character == '\t' || character == 0xA0 || character == 0x3000) {
        return ' ';
    }
    if (character >= 0xFF01 && character <= 0xFF5E) {
        return (char)(character - 0xFF01 + '!');
    }
    return (char)(character >= ' ' && character <= '~' ? character : '?');
}

// Gives the start of the next line in ASCII, with no space before it and one between words.
static bool take_line(Reader *reader, char line[MAX_LINE + 1])
{
    size_t length = 0;
    bool has_line = reader->at < reader->file.size;
    while (reader->at < reader->file.size) {
        unsigned character = take_character(reader);
        bool ends_crlf = character == '\n' && reader->after_cr;
        reader->after_cr = character == '\r';
        if (ends_crlf || character == BYTE_ORDER_MARK || character == CTRL_Z || character == 0) {
            continue;
        }
        if (character == '\r' || character == '\n') {
            break;
        }
        char ascii = to_ascii(character);
        if (length < MAX_LINE && (ascii != ' ' || (length > 0 && line[length - 1] != ' '))) {
            line[length++] = ascii;
        }
    }
    line[length] = '\0';
    return has_line;
}

// ---- Rules

static bool take_text(const char **at, const char *text)
{
    const char *start = *at + (**at == ' ');
    size_t length = strlen(text);
    if (strncasecmp(start, text, length) != 0) {
        return false;
    }
    *at = start + length;
    return true;
}

static bool take_word(const char **at, const char *word)
{
    const char *end = *at;
    if (!take_text(&end, word) || isalnum((unsigned char)*end) || *end == '_') {
        return false;
    }
    *at = end;
    return true;
}

// Returns its place in button_names, or BUTTON_COUNT.
static unsigned take_key(const char **at)
{
    unsigned key = 0;
    while (key < BUTTON_COUNT && !take_word(at, button_names[key].name)) {
        key++;
    }
    return key;
}

static bool take_number(const char **at, int64_t min, int64_t max, int64_t *value)
{
    *at += **at == ' ';
    bool is_negative = **at == '-';
    *at += is_negative;
    const char *digits = *at;
    for (*value = 0; isdigit((unsigned char)**at) && *value <= UINT32_MAX; ++*at) {
        *value = *value * 10 + (**at - '0');
    }
    *value = is_negative ? -*value : *value;
    return *at > digits && *value >= min && *value <= max;
}

static bool take_index(const char **at, unsigned count, Rule *rule)
{
    int64_t index;
    bool ok = take_number(at, 0, count - 1, &index);
    rule->index = (unsigned)index;
    return ok;
}

// These return what is wrong, or NULL.

static const char *read_axis(const char *at, Rule *rule)
{
    if (!take_index(&at, PAD_MAX_AXES, rule)) {
        return "axes are AXIS_0 to AXIS_15";
    }
    rule->kind = take_text(&at, "<") ? RULE_AXIS_BELOW : take_text(&at, ">") ? RULE_AXIS_ABOVE : RULE_DEFAULT;
    bool ok = rule->kind != RULE_DEFAULT && take_number(&at, INT32_MIN, UINT32_MAX, &rule->value);
    return ok ? NULL : "an axis needs < or > and a number";
}

static const char *read_hat(const char *at, unsigned key, Rule *rule)
{
    if (!take_index(&at, PAD_MAX_HATS, rule)) {
        return "hats are HAT_0 to HAT_3";
    }
    at += *at == ' ';
    unsigned direction = isalpha((unsigned char)*at) ? take_key(&at) : key;
    if (direction == BUTTON_COUNT || !(button_names[direction].bit & PAD_DIRECTIONS)) {
        return "a hat needs UP, DOWN, LEFT or RIGHT";
    }
    rule->kind = RULE_HAT;
    rule->value = button_names[direction].bit;
    return NULL;
}

static const char *read_rule(const char *at, unsigned key, Rule *rule)
{
    if (take_text(&at, "BUTTON_")) {
        rule->kind = RULE_BUTTON;
        return take_index(&at, PAD_MAX_BUTTONS, rule) ? NULL : "buttons are BUTTON_0 to BUTTON_31";
    }
    if (take_text(&at, "AXIS_")) {
        return read_axis(at, rule);
    }
    return take_text(&at, "HAT_") ? read_hat(at, key, rule) : "expected BUTTON_n, AXIS_n or HAT_n";
}

static const char *read_line(Config *config, const char *at)
{
    if (*at == '\0' || *at == '#' || *at == ';' || take_text(&at, "//") || take_word(&at, "REM")) {
        return NULL;
    }
    if (take_word(&at, "TESTER")) {
        at += *at == ' ';
        bool is_alone = !isalnum((unsigned char)*at) && *at != '=';
        config->wants_tester |= is_alone;
        return is_alone ? NULL : "TESTER stands alone on its line";
    }
    unsigned key = take_key(&at);
    if (key == BUTTON_COUNT) {
        return "not A, B, START, SELECT or a direction";
    }
    Rule rule = {0};
    const char *mistake = read_rule(at, key, &rule);
    if (!mistake) {
        config->rules[key] = rule;
    }
    return mistake;
}

void config_parse(Config *config, ZilchBytes file)
{
    *config = (Config){0};
    if (file.size > INPUT_MAX_CONFIG_SIZE) {
        config->mistake_count = 1;
        pad_text_print(&config->mistakes, "config.sys is over %d KiB,\nso it is not used.\n",
                       INPUT_MAX_CONFIG_SIZE >> 10);
        return;
    }
    Reader reader = {.file = file, .encoding = find_encoding(file)};
    char line[MAX_LINE + 1] = "";
    for (unsigned number = 1; take_line(&reader, line); number++) {
        const char *mistake = read_line(config, line);
        if (mistake && config->mistake_count++ < MAX_MISTAKES_SHOWN) {
            pad_text_print(&config->mistakes, "config.sys line %u is skipped:\n  %s\n  %s\n", number, line,
                           mistake);
        }
    }
    if (config->mistake_count > MAX_MISTAKES_SHOWN) {
        pad_text_print(&config->mistakes, "and %u more\n", config->mistake_count - MAX_MISTAKES_SHOWN);
    }
}
