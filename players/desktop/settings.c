#include "players/desktop/settings.h"

#include <errno.h>
#include <string.h>

#include "base/file.h"
#include "base/json_walk.h"
#include "base/output.h"
#include "base/user_folder.h"

enum { VERSION = 1, MAX_FILE_SIZE = 1 << 20 };

// The file's members are the settings, and then these.
enum {
    MEMBER_VERSION = SETTING_COUNT,
    MEMBER_SCREENSHOT_FOLDER,
    MEMBER_KEYS,
    MEMBER_PAD = MEMBER_KEYS + DEVICE_PAD,
    MEMBER_COUNT,
};

static const struct {
    const char *name;
    unsigned initial, min, max;  // a switch's maximum is 1
} members[MEMBER_COUNT] = {
    [SETTING_MUSIC_VOLUME] = {"music_volume", ZILCH_MAX_VOLUME, 0, ZILCH_MAX_VOLUME},
    [SETTING_EFFECTS_VOLUME] = {"effects_volume", ZILCH_MAX_VOLUME, 0, ZILCH_MAX_VOLUME},
    [SETTING_SCANLINES] = {"scanlines", 0, 0, 1},
    [SETTING_FULL_SCREEN] = {"full_screen", 0, 0, 1},
    [SETTING_WHOLE_PIXELS] = {"whole_pixels", 0, 0, 1},
    [SETTING_WINDOW_SCALE] = {"window_scale", 0, 0, 32},
    [SETTING_FAST_FORWARD_SPEED] = {"fast_forward_speed", 4, 2, 32},
    [MEMBER_VERSION] = {.name = "version"},
    [MEMBER_SCREENSHOT_FOLDER] = {.name = "screenshot_folder"},
    [MEMBER_KEYS] = {.name = "keys"},
    [MEMBER_PAD] = {.name = "pad"},
};

typedef struct Reader {
    Buffer content;
    Source source;
    Diagnostics *diag;
} Reader;

static Place at(const Reader *reader, Span span)
{
    return place_in(&reader->source, span);
}

static bool is_blank(Span text)
{
    Span word;
    return !span_take_word(&text, " \t\r\n", &word);
}

// People put quotes round numbers, and leave them off a digit's key.
static Span unquoted(const JsonWalk *walk)
{
    return json_is_string(walk->value) ? span_trim(json_span(walk->value)) : walk->value_text;
}

// Negative if the value is no number.
static double number_of(const JsonWalk *walk)
{
    uint64_t whole;
    if (json_is_number(walk->value)) {
        return json_number_value(walk->value);
    }
    return span_to_number(unquoted(walk), 10, UINT32_MAX, &whole) ? (double)whole : -1;
}

// ---- The file as a whole

static const char *syntax_advice(const json_error_t *error, Span token)
{
    const char *text = error->text;
    char first = token.length > 0 ? *token.start : '\0';
    if (json_error_code(error) == json_error_invalid_utf8) {
        return "save the file as UTF-8";
    }
    if (json_error_code(error) == json_error_premature_end_of_input) {
        return "close every {, [ and \" that is opened";
    }
    if (strstr(text, "invalid escape")) {
        return "write a backslash twice, or use / in a path";
    }
    if (first == '/' || first == '#') {
        return "JSON has no comments: remove this one";
    }
    if (strstr(text, "string or '}' expected near '}'") || strstr(text, "unexpected token near ']'")) {
        return "remove the comma after the last item";
    }
    if (strstr(text, "'}' expected near '\"") || strstr(text, "']' expected near '\"")) {
        return "put a comma before this item";
    }
    return "write each setting as \"name\": value, with names and text in straight double quotes, "
           "and true and false in lower case";
}

static void report_syntax(const Reader *reader, const json_error_t *error)
{
    // jansson stops after the token that it refuses, which it quotes if it is short.
    const char *quoted = strstr(error->text, " near '");
    size_t end = (size_t)error->position, length = quoted ? strlen(quoted) - strlen(" near ''") : 0;
    end = end < reader->source.text.length ? end : reader->source.text.length;
    length = length < end ? length : end;
    Span token = {reader->source.text.start + end - length, length};
    diag_warning(reader->diag, at(reader, token), "this is not JSON, so the default settings are used: %s",
                 error->text);
    diag_help(reader->diag, "%s", syntax_advice(error, token));
}

static bool has_known_version(const Reader *reader)
{
    bool known = true;
    for (JsonWalk walk = {.rest = reader->source.text}; json_walk_next(&walk);) {
        if (name_matches(json_span(walk.key), members[MEMBER_VERSION].name) && number_of(&walk) != VERSION) {
            diag_warning(reader->diag, at(reader, walk.value_text),
                         "this Zilch reads settings of version %d only, so the defaults are used", VERSION);
            diag_help(reader->diag, "use a newer Zilch, or give this one its own file with --settings FILE");
            known = false;
        }
    }
    return known;
}

// Returns whether the file is blank, or else a JSON object of our version. Free the content either way.
static bool open_file(Reader *reader, const char *path)
{
    if (!file_read_text(path, MAX_FILE_SIZE, &reader->content, &reader->source, reader->diag)) {
        return false;
    }
    Span text = reader->source.text;
    if (is_blank(text)) {
        return true;
    }
    json_error_t error;
    json_t *root = json_loadb(text.start, text.length, JSON_DECODE_ANY, &error);
    bool is_object = json_is_object(root);
    if (!root) {
        report_syntax(reader, &error);
    } else if (!is_object) {
        diag_warning(reader->diag, at(reader, (Span){text.start, 1}),
                     "the settings are not within { and }, so the defaults are used");
        diag_help(reader->diag, "delete the file to get a new one to start from");
    }
    json_decref(root);
    return is_object && has_known_version(reader);
}

// ---- Reading

static const char *member_name(unsigned index)
{
    return members[index].name;
}

static const char *action_name_at(unsigned index)
{
    return action_name((Action)index);
}

// Finds the item's key among `count` names, and adds it to `seen`. Returns `count`, after a warning, for a
// name that is unknown or has been seen.
static unsigned identify(const Reader *reader, const JsonWalk *walk, const char *(*name_at)(unsigned),
                         unsigned count, const char *kind, uint32_t *seen)
{
    Suggestion likely = {.word = json_span(walk->key)};
    for (unsigned i = 0; i < count; i++) {
        suggestion_offer(&likely, span_of(name_at(i)));
        if (!name_matches(likely.word, name_at(i))) {
            continue;
        }
        if (*seen >> i & 1) {
            diag_warning(reader->diag, at(reader, walk->key_text), "\"%s\" is given twice", name_at(i));
            diag_help(reader->diag, "only the first counts: remove one of them");
            return count;
        }
        *seen |= UINT32_C(1) << i;
        return i;
    }
    diag_warning(reader->diag, at(reader, walk->key_text), "there is no %s called %.*s", kind,
                 SPAN_ARGS(walk->key_text));
    if (!diag_suggest(reader->diag, &likely)) {
        Buffer names = {0};
        for (unsigned i = 0; i < count; i++) {
            buffer_printf(&names, "%s%s", i ? ", " : "", name_at(i));
        }
        diag_help(reader->diag, "the names are %s", buffer_text(&names));
        buffer_free(&names);
    }
    return count;
}

static void read_value(const Reader *reader, const JsonWalk *walk, Setting setting, unsigned *value)
{
    unsigned min = members[setting].min, max = members[setting].max;
    Span word = unquoted(walk);
    double number = number_of(walk);
    if (max == 1 && (span_is(word, "true") || span_is(word, "false"))) {
        *value = span_is(word, "true");
    } else if (number >= min && number <= max && number == (unsigned)number) {
        *value = (unsigned)number;
    } else {
        diag_warning(reader->diag, at(reader, walk->value_text), "\"%s\" cannot have this value",
                     members[setting].name);
        if (max == 1) {
            diag_help(reader->diag, "write true or false");
        } else {
            diag_help(reader->diag, "write a whole number from %u to %u", min, max);
        }
    }
}

static void read_folder(const Reader *reader, const JsonWalk *walk, Settings *settings)
{
    const char *folder = json_string_value(walk->value), *home = getenv("HOME");
    if (!folder) {
        diag_warning(reader->diag, at(reader, walk->value_text), "this is not a folder's path");
        diag_help(reader->diag, "write it in quotes, such as \"~/Pictures\"");
    } else if (home && folder[0] == '~' && (folder[1] == '/' || !folder[1])) {
        settings->screenshot_folder = string_format("%s%s", home, folder + 1);
    } else if (*folder) {
        settings->screenshot_folder = string_format("%s", folder);
    }
}

// Adds one key or pad button to an action's list. Returns false after a warning.
static bool read_input(const Reader *reader, const JsonWalk *walk, Device device, Action action,
                       Bindings *given)
{
    Place place = at(reader, walk->value_text);
    Input input;
    Suggestion likely;
    Span name = unquoted(walk);
    if (!input_from_name(device, name, &input, &likely)) {
        diag_warning(reader->diag, place, "there is no %s called \"%.*s\"",
                     device == DEVICE_KEYS ? "key" : "pad button", SPAN_ARGS(name));
        if (name.length < 3 || !diag_suggest(reader->diag, &likely)) {
            diag_help(
                reader->diag, "%s",
                device == DEVICE_KEYS
                    ? "name each key by its place on a US keyboard, as in [\"Q\", \"Left Shift\", \"F5\"]"
                    : "name each as on an Xbox pad, as in [\"a\", \"dpup\", \"lefty-\", \"leftshoulder\"]");
        }
        return false;
    }
    // One key may press several of the console's buttons, but a command needs a key to itself.
    ActionSet others = bindings_find(given, device, input) & ~ACTION_BIT(action);
    if (others && (others | ACTION_BIT(action)) & ~BUTTON_ACTIONS) {
        diag_warning(reader->diag, place, "\"%.*s\" is already taken by \"%s\"", SPAN_ARGS(name),
                     action_name((Action)__builtin_ctz(others)));
        diag_help(reader->diag, "give one of the two another, or [] for none");
        return false;
    }
    InputList *list = &given->lists[device][action];
    if (list->count == MAX_INPUTS) {
        diag_warning(reader->diag, place, "\"%s\" has more than the limit of %d", action_name(action),
                     MAX_INPUTS);
        diag_help(reader->diag, "remove some of them");
        return false;
    }
    list->inputs[list->count++] = input;
    return true;
}

// Reads a name or a list of them. Returns false if mistakes were all that it held.
static bool read_inputs(const Reader *reader, const JsonWalk *walk, Device device, Action action,
                        Bindings *given)
{
    if (!json_is_array(walk->value)) {
        bool is_none = json_is_null(walk->value) || span_is(walk->value_text, "\"\"");
        return is_none || read_input(reader, walk, device, action, given);
    }
    bool usable = json_array_size(walk->value) == 0;
    for (JsonWalk item = {.rest = walk->value_text}; json_walk_next(&item);) {
        usable |= read_input(reader, &item, device, action, given);
    }
    return usable;
}

static void read_bindings(const Reader *reader, const JsonWalk *section, Device device, Bindings *bindings)
{
    if (!json_is_object(section->value)) {
        diag_warning(reader->diag, at(reader, section->value_text), "this is not within { and }");
        diag_help(reader->diag, "write it as {\"start\": [\"%s\"]}",
                  device == DEVICE_KEYS ? "Space" : "start");
        return;
    }
    Bindings given = {0};
    ActionSet seen = 0, rebound = 0;
    for (JsonWalk walk = {.rest = section->value_text}; json_walk_next(&walk);) {
        Action action = identify(reader, &walk, action_name_at, ACTION_COUNT, "button or command", &seen);
        if (action < ACTION_COUNT && read_inputs(reader, &walk, device, action, &given)) {
            rebound |= ACTION_BIT(action);
        }
    }
    // The other actions keep those of their defaults that the person has not put to another use.
    for (Action action = 0; action < ACTION_COUNT; action++) {
        InputList *list = &bindings->lists[device][action], defaults = *list;
        *list = given.lists[device][action];
        for (size_t i = 0; i < defaults.count && !(rebound & ACTION_BIT(action)); i++) {
            if (!bindings_find(&given, device, defaults.inputs[i])) {
                list->inputs[list->count++] = defaults.inputs[i];
            }
        }
    }
}

static void read_members(const Reader *reader, Settings *settings)
{
    uint32_t seen = 0;
    for (JsonWalk walk = {.rest = reader->source.text}; json_walk_next(&walk);) {
        unsigned member = identify(reader, &walk, member_name, MEMBER_COUNT, "setting", &seen);
        if (member < SETTING_COUNT) {
            read_value(reader, &walk, (Setting)member, &settings->values[member]);
        } else if (member == MEMBER_SCREENSHOT_FOLDER) {
            read_folder(reader, &walk, settings);
        } else if (member == MEMBER_KEYS || member == MEMBER_PAD) {
            read_bindings(reader, &walk, (Device)(member - MEMBER_KEYS), &settings->bindings);
        }
    }
}

void settings_load(Settings *settings, const char *path, Diagnostics *diag)
{
    *settings = (Settings){.path = path ? string_format("%s", path) : user_config_path("settings.json"),
                           .bindings = bindings_default()};
    for (Setting setting = 0; setting < SETTING_COUNT; setting++) {
        settings->values[setting] = members[setting].initial;
    }
    unsigned reports = diag->errors + diag->warnings;
    Reader reader = {.diag = diag};
    if (settings->path && file_exists(settings->path) && open_file(&reader, settings->path)) {
        read_members(&reader, settings);
    }
    buffer_free(&reader.content);
    settings->has_mistakes = diag->errors + diag->warnings > reports;
    memcpy(settings->loaded, settings->values, sizeof settings->loaded);
}

void settings_withhold(Settings *settings, ActionSet actions)
{
    settings->withheld = actions;
    for (Action action = 0; action < ACTION_COUNT; action++) {
        for (Device device = 0; actions & ACTION_BIT(action) && device < DEVICE_COUNT; device++) {
            settings->bindings.lists[device][action].count = 0;
        }
    }
}

void settings_free(Settings *settings)
{
    free(settings->path);
    free(settings->screenshot_folder);
}

// ---- Writing

static void append_value(Buffer *text, Setting setting, unsigned value)
{
    if (members[setting].max == 1) {
        buffer_printf(text, "%s", value ? "true" : "false");
    } else {
        buffer_printf(text, "%u", value);
    }
}

static void append_default_file(Buffer *text, ActionSet withheld)
{
    buffer_printf(text, "{\n  \"%s\": %d", members[MEMBER_VERSION].name, VERSION);
    for (Setting setting = 0; setting < SETTING_COUNT; setting++) {
        if (setting == SETTING_FAST_FORWARD_SPEED && withheld & ACTION_BIT(ACTION_FAST_FORWARD)) {
            continue;
        }
        buffer_printf(text, ",\n  \"%s\": ", members[setting].name);
        append_value(text, setting, members[setting].initial);
    }
    if (!(withheld & ACTION_BIT(ACTION_SCREENSHOT))) {
        buffer_printf(text, ",\n  \"%s\": \"\"", members[MEMBER_SCREENSHOT_FOLDER].name);
    }
    Bindings bindings = bindings_default();
    for (Device device = 0; device < DEVICE_COUNT; device++) {
        buffer_printf(text, ",\n  \"%s\": {", members[MEMBER_KEYS + device].name);
        for (Action action = 0; action < ACTION_COUNT; action++) {
            if (withheld & ACTION_BIT(action)) {
                continue;
            }
            const InputList *list = &bindings.lists[device][action];
            buffer_printf(text, "%s\n    \"%s\": [", action ? "," : "", action_name(action));
            for (size_t i = 0; i < list->count; i++) {
                buffer_printf(text, "%s\"", i ? ", " : "");
                input_append_name(device, list->inputs[i], text);
                buffer_printf(text, "\"");
            }
            buffer_printf(text, "]");
        }
        buffer_printf(text, "\n  }");
    }
    buffer_printf(text, "\n}\n");
}

// Gives a setting a new value in the text of a JSON object, adding it at the end if it is not there.
static void edit_value(Buffer *text, Setting setting, unsigned value)
{
    Span object = source_from_bytes(NULL, buffer_bytes(text)).text, old = {0};
    const char *start = buffer_text(text), *inside = strchr(start, '{') + 1, *last_end = inside;
    for (JsonWalk walk = {.rest = object}; json_walk_next(&walk);) {
        if (!old.start && name_matches(json_span(walk.key), members[setting].name)) {
            old = walk.value_text;
        }
        last_end = walk.value_text.start + walk.value_text.length;
    }
    Buffer edited = {0};
    buffer_append(&edited, start, (size_t)((old.start ? old.start : last_end) - start));
    if (!old.start) {
        // The white space before the first member has the file's line end and indent.
        buffer_printf(&edited, "%s%.*s\"%s\": ", last_end == inside ? "" : ",",
                      (int)strspn(inside, " \t\r\n"), inside, members[setting].name);
    }
    append_value(&edited, setting, value);
    buffer_printf(&edited, "%s", old.start ? old.start + old.length : last_end);
    buffer_free(text);
    *text = edited;
}

static bool write_file(const char *path, const Buffer *text, Diagnostics *diag)
{
    char *folder = path_beside(path, ".");
    bool written = folder_make(folder) ? file_write(path, buffer_bytes(text), diag)
                                       : diag_error(diag, place_file(path),
                                                    "cannot make the file's folder: %s", strerror(errno));
    if (!written) {
        diag_help(diag, "to keep your settings, name a file that you can write with --settings FILE");
    }
    free(folder);
    return written;
}

void settings_create_file(const Settings *settings, Diagnostics *diag)
{
    if (!settings->path || file_exists(settings->path)) {
        return;
    }
    Buffer text = {0};
    append_default_file(&text, settings->withheld);
    // A failure loses nothing yet. It is reported once there is a change to keep.
    Diagnostics unheard = {0};
    if (write_file(settings->path, &text, &unheard)) {
        diag_info(diag, "made %s, where you can change the keys and other settings", settings->path);
    }
    diag_free(&unheard);
    buffer_free(&text);
}

void settings_save(const Settings *settings, Diagnostics *diag)
{
    if (memcmp(settings->values, settings->loaded, sizeof settings->values) == 0) {
        return;
    }
    if (!settings->path) {
        diag_warning(diag, NOWHERE, "the settings that you changed are not kept, because HOME is not set");
        diag_help(diag, "name a file for them with --settings FILE");
        return;
    }
    Diagnostics mistakes = {0};
    Reader reader = {.diag = &mistakes};
    if (file_exists(settings->path) && !open_file(&reader, settings->path)) {
        diag_warning(diag, place_file(settings->path),
                     "the settings that you changed are not kept, because this file cannot be understood");
        diag_help(diag, "correct the file, or delete it to get a new one");
    } else {
        if (is_blank(reader.source.text)) {
            buffer_free(&reader.content);
            append_default_file(&reader.content, settings->withheld);
        }
        for (Setting setting = 0; setting < SETTING_COUNT; setting++) {
            if (settings->values[setting] != settings->loaded[setting]) {
                edit_value(&reader.content, setting, settings->values[setting]);
            }
        }
        write_file(settings->path, &reader.content, diag);
    }
    buffer_free(&reader.content);
    diag_free(&mistakes);
}
