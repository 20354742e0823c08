// Reads all of a layout file but its regions: options, variables, scenes and memories.
#include <ctype.h>
#include <string.h>

#include "base/file.h"
#include "base/identifier.h"
#include "core/bytes.h"
#include "tools/layout/stages.h"

#define SHORTEST "{\"format\": 1, \"memories\": [{\"name\": \"patterns\", \"preset\": \"patterns\"}]}"

static const LayoutMemory presets[] = {
    {.name = "patterns",
     .unit = "tile",
     .unit_bytes = 32,
     .size = 256 * 32,
     .address = 0xA000,
     .row = 16,
     .holds_assets = true,
     .is_pattern_bank = true},
    {.name = "oam", .unit = "sprite", .unit_bytes = 8, .size = 256 * 8, .address = 0x9000},
    {.name = "palettes", .unit = "palette", .unit_bytes = 32, .size = 16 * 32, .address = 0x9800},
    {.name = "banks",
     .unit = "bank",
     .unit_bytes = ZILCH_BANK_SIZE,
     .size = ZILCH_MAX_BANKS * ZILCH_BANK_SIZE,
     .holds_assets = true},
};

static Reading *reading_of(const JsonMember *member)
{
    return member->context;
}

// ---- Names

static bool is_plain_text(const char *text)
{
    size_t length = 0;
    while (text && (unsigned char)text[length] >= ' ' && text[length] != '\x7F') {
        length++;
    }
    return length > 0 && length <= LAYOUT_MAX_NAME && !text[length];
}

// Reports, and returns NULL for, a name that cannot be one.
static const char *read_identifier(const JsonMember *member, const char *prefix, const char *name)
{
    Buffer identifier = {0};
    buffer_printf(&identifier, "%s", prefix);
    if (is_plain_text(name)) {
        identifier_append(&identifier, span_of(name));
    }
    const char *kept = NULL;
    if (identifier.size > strlen(prefix)) {
        kept = words_format(reading_of(member)->layout, "%s", buffer_text(&identifier));
    } else {
        diag_error(member->diag, json_place(member), "this cannot be a name");
        diag_help(member->diag,
                  "a name is a line of up to %d bytes in quotes, with a letter or a digit in it",
                  LAYOUT_MAX_NAME);
    }
    buffer_free(&identifier);
    return kept;
}

bool is_item_list(const JsonMember *member)
{
    return json_is_array(member->value);
}

const char *read_item_name(JsonMember *item, const char *prefix, const char **name)
{
    JsonMember member;
    if (!json_find(item, "name", &member)) {
        diag_error(item->diag, json_place(item), "this item has no \"name\"");
        diag_help(item->diag, "write it as an object, such as {\"name\": \"font\", \"size\": 96}");
        return NULL;
    }
    item->span = member.value_text;
    *name = json_string_value(member.value);
    return read_identifier(item, prefix, *name);
}

// Variables and options are written in sums and on command lines.
static bool check_word(const JsonMember *member)
{
    size_t length = 0;
    while (isalnum((unsigned char)member->key[length]) || member->key[length] == '_') {
        length++;
    }
    if (length > 0 && length <= LAYOUT_MAX_NAME && !member->key[length] &&
        !isdigit((unsigned char)*member->key)) {
        return true;
    }
    diag_error(member->diag, json_place(member), "this cannot be the name of a variable or an option");
    diag_help(member->diag, "one has up to %d letters, digits and _, and does not begin with a digit",
              LAYOUT_MAX_NAME);
    return false;
}

// Adds the likeliest of an object's keys to the last message, or else the first few of them.
static void suggest_key(Diagnostics *diag, Span word, json_t *object, const char *what)
{
    Suggestion suggestion = {.word = word};
    Buffer all = {0};
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        suggestion_offer(&suggestion, span_of(json_object_iter_key(at)));
        if (all.size < 2 * LAYOUT_MAX_NAME) {
            buffer_printf(&all, "%s%s", all.size ? ", " : "", json_object_iter_key(at));
        }
    }
    if (!diag_suggest(diag, &suggestion)) {
        diag_help(diag, all.size ? "the %s include %s" : "the file has no %s%s", what, buffer_text(&all));
    }
    buffer_free(&all);
}

// ---- Options and variables

static bool read_options(const JsonMember *holder)
{
    Reading *reading = reading_of(holder);
    for (JsonMember option = json_before(holder);
         json_is_object(holder->value) && json_next(holder, &option);) {
        json_t *values = memory_checked(json_object());
        size_t count = json_array_size(option.value);
        for (size_t i = 0; i < count && is_plain_text(json_string_value(json_array_get(option.value, i)));
             i++) {
            json_object_set_new(values, json_string_value(json_array_get(option.value, i)), json_true());
        }
        if (count == 0 || json_object_size(values) != count) {
            diag_error(option.diag, json_place(&option), "an option is a list of its different values");
            diag_help(option.diag, "write it as [\"english\", \"japanese\"]; the first is the default");
        } else if (check_word(&option)) {
            json_object_set(reading->options, option.key, values);
            json_object_set(reading->layout->choices, option.key, json_array_get(option.value, 0));
        }
        json_decref(values);
    }
    return json_is_object(holder->value);
}

static void read_choice(const JsonMember *option, Written *amount)
{
    Reading *reading = reading_of(option);
    json_t *values = json_object_get(reading->options, option->key);
    if (!values) {
        diag_error(option->diag, json_place(option), "there is no option called \"%s\"", option->key);
        suggest_key(option->diag, span_of(option->key), reading->options, "options");
        return;
    }
    const char *chosen = json_string_value(json_object_get(reading->layout->choices, option->key));
    unsigned errors = option->diag->errors;
    for (JsonMember branch = json_before(option);
         !diag_is_full(option->diag) && json_next(option, &branch);) {
        Written unchosen;
        if (!json_object_get(values, branch.key)) {
            diag_error(branch.diag, json_place(&branch), "\"%s\" is no value of the option \"%s\"",
                       branch.key, option->key);
            suggest_key(branch.diag, span_of(branch.key), values, "values");
        } else if (!read_amount(&branch, strcmp(branch.key, chosen) == 0 ? amount : &unchosen)) {
            diag_error(branch.diag, json_place(&branch), "\"%s\" cannot have this value", branch.key);
            diag_help(branch.diag, "it takes " AMOUNT_WANTED);
        }
    }
    for (void *at = json_object_iter(values); at && option->diag->errors == errors;
         at = json_object_iter_next(values, at)) {
        if (!json_object_get(option->value, json_object_iter_key(at))) {
            diag_error(option->diag, json_place(option), "this choice has nothing for \"%s\"",
                       json_object_iter_key(at));
            diag_help(option->diag, "give an amount for every value of the option");
        }
    }
}

bool read_amount(const JsonMember *member, Written *amount)
{
    Layout *layout = reading_of(member)->layout;
    if (json_is_integer(member->value) || json_member_is_text(member)) {
        *amount = (Written){member->value, member->span, member->value_text};
        return true;
    }
    JsonMember option = json_before(member);
    if (json_object_size(member->value) != 1 || layout->depth == LAYOUT_MAX_NESTING ||
        !json_next(member, &option) || !json_is_object(option.value)) {
        return false;
    }
    layout->depth++;
    read_choice(&option, amount);
    layout->depth--;
    return true;
}

static bool read_variables(const JsonMember *holder)
{
    Reading *reading = reading_of(holder);
    Layout *layout = reading->layout;
    for (JsonMember member = json_before(holder);
         json_is_object(holder->value) && json_next(holder, &member);) {
        Variable variable = {.name = member.key};
        if (json_object_get(reading->options, member.key)) {
            diag_error(member.diag, json_place(&member), "an option is already called \"%s\"", member.key);
            diag_help(member.diag, "rename one of the two");
        } else if (!read_amount(&member, &variable.written)) {
            diag_error(member.diag, json_place(&member), "\"%s\" cannot have this value", member.key);
            diag_help(member.diag, "it takes a whole number, or a sum in quotes; words go under \"options\"");
        } else if (check_word(&member)) {
            json_object_set_new(layout->variable_numbers, member.key,
                                json_integer((json_int_t)layout->variables.count));
            LIST_ADD(&layout->arena, layout->variables) = variable;
        }
    }
    return json_is_object(holder->value);
}

// Options are set before any amount is read, and variables after.
static void apply_setting(Reading *reading, const char *setting, bool to_options)
{
    Layout *layout = reading->layout;
    Span word = span_before(span_of(setting), '=');
    const char *name = arena_string(&layout->arena, span_trim(word));
    const char *value =
        arena_string(&layout->arena, span_trim(span_of(setting + word.length + (setting[word.length] != 0))));
    json_t *values = json_object_get(reading->options, name);
    json_t *number = json_object_get(layout->variable_numbers, name);
    if (to_options != (values != NULL)) {
        return;
    }
    if (!*value) {
        diag_error(layout->diag, NOWHERE, "the setting \"%s\" has no value", name);
        diag_help(layout->diag, "write it as NAME=VALUE");
    } else if (json_object_get(values, value)) {
        json_object_set_new(layout->choices, name, json_string(value));
    } else if (values) {
        diag_error(layout->diag, NOWHERE, "\"%s\" is no value of the option \"%s\"", value, name);
        suggest_key(layout->diag, span_of(value), values, "values");
    } else if (number) {
        Written *written = &layout->variables.items[json_integer_value(number)].written;
        *written = (Written){.value = memory_checked(json_string_nocheck(value))};
        json_object_set_new(json_object_get(layout->root, "variables"), name, written->value);
    } else {
        json_t *names = memory_checked(json_copy(reading->options));
        json_object_update(names, layout->variable_numbers);
        diag_error(layout->diag, place_file(layout->source.path),
                   "there is no variable or option called \"%s\"", name);
        suggest_key(layout->diag, span_of(name), names, "variables and options");
        json_decref(names);
    }
}

// ---- Scenes

static bool check_new_scene(const JsonMember *member, const char *name)
{
    if (!read_identifier(member, "", name)) {
        return false;
    }
    if (json_object_get(reading_of(member)->scene_sets, name)) {
        diag_error(member->diag, json_place(member), "a scene is already called \"%s\"", name);
        diag_help(member->diag, "rename one of the two");
        return false;
    }
    return true;
}

static bool read_scenes(const JsonMember *holder)
{
    Reading *reading = reading_of(holder);
    Layout *layout = reading->layout;
    size_t count = json_array_size(holder->value);
    for (JsonMember member = json_before(holder);
         count > 0 && count <= LAYOUT_MAX_SCENES && json_next(holder, &member);) {
        const char *name = json_string_value(member.value);
        member.span = member.value_text;
        if (check_new_scene(&member, name)) {
            json_object_set_new(reading->scene_sets, name, json_pack("[i]", (int)layout->scene_names.count));
            LIST_ADD(&layout->arena, layout->scene_names) = name;
        }
    }
    return count > 0 && count <= LAYOUT_MAX_SCENES;
}

bool read_scene_set(const JsonMember *holder, Scenes *scenes)
{
    json_t *sets = reading_of(holder)->scene_sets;
    WrittenList names = {0};
    bool ok = read_names(holder, &names);
    for (size_t i = 0; i < names.count && !diag_is_full(holder->diag); i++) {
        const char *name = json_string_value(names.items[i].value);
        const json_t *set = json_object_get(sets, name);
        for (size_t k = 0; k < json_array_size(set); k++) {
            scenes_add(scenes, (size_t)json_integer_value(json_array_get(set, k)));
        }
        if (!set) {
            diag_error(holder->diag, place_in(holder->source, names.items[i].text),
                       "there is no scene called \"%s\"", name);
            suggest_key(holder->diag, span_of(name), sets, "\"scenes\"");
        }
    }
    return ok;
}

// A group lists only scenes, so none is known until all are read.
static bool read_groups(const JsonMember *holder)
{
    json_t *groups = memory_checked(json_object());
    bool ok = json_is_object(holder->value) && json_object_size(holder->value) <= LAYOUT_MAX_SCENES;
    for (JsonMember member = json_before(holder); ok && json_next(holder, &member);) {
        Scenes scenes = {0};
        ok = read_scene_set(&member, &scenes);
        if (check_new_scene(&member, member.key)) {
            json_t *set = memory_checked(json_array());
            for (size_t i = 0; i < LAYOUT_MAX_SCENES; i++) {
                if (scenes_have(scenes, i)) {
                    json_array_append_new(set, json_integer((json_int_t)i));
                }
            }
            json_object_set_new(groups, member.key, set);
        }
    }
    json_object_update_new(reading_of(holder)->scene_sets, groups);
    return ok;
}

// ---- Memories

static const LayoutMemory *preset_of(const json_t *name)
{
    for (size_t i = 0; json_is_string(name) && i < COUNT_OF(presets); i++) {
        if (strcmp(json_string_value(name), presets[i].name) == 0) {
            return &presets[i];
        }
    }
    return NULL;
}

static bool is_preset(const JsonMember *member)
{
    return preset_of(member->value) != NULL;
}

static bool read_unit(const JsonMember *member)
{
    bool ok = is_plain_text(json_string_value(member->value));
    reading_of(member)->memory->unit = ok ? json_string_value(member->value) : "unit";
    return ok;
}

static bool read_unit_bytes(const JsonMember *member)
{
    bool ok = json_is_between(member->value, 1, LAYOUT_MAX_NUMBER);
    reading_of(member)->memory->unit_bytes = ok ? json_integer_value(member->value) : 1;
    return ok;
}

static bool read_row(const JsonMember *member)
{
    bool ok = json_is_between(member->value, 1, LAYOUT_MAX_SIDE);
    reading_of(member)->memory->row = ok ? (int)json_integer_value(member->value) : 1;
    return ok;
}

static bool read_memory_size(const JsonMember *member)
{
    return read_amount(member, &reading_of(member)->memory->written_size);
}

static bool read_memory_address(const JsonMember *member)
{
    return read_amount(member, &reading_of(member)->memory->written_address);
}

static const char *plural_of(Layout *layout, const char *unit)
{
    size_t length = strlen(unit);
    if (length > 1 && unit[length - 1] == 'y' && !strchr("aeiou", unit[length - 2])) {
        return words_format(layout, "%.*sies", (int)length - 1, unit);
    }
    return unit[length - 1] == 's' ? unit : words_format(layout, "%ss", unit);
}

static void check_memory_name(const JsonMember *member, const LayoutMemory *memory)
{
    const Layout *layout = reading_of(member)->layout;
    if (isdigit((unsigned char)*memory->identifier)) {
        diag_error(member->diag, json_place(member), "a memory's name cannot begin with a digit");
        diag_help(member->diag, "the names of its constants begin with it, so put a letter first");
    }
    for (size_t i = 0; i < layout->memories.count; i++) {
        if (strcmp(layout->memories.items[i]->identifier, memory->identifier) == 0) {
            diag_error(member->diag, json_place(member),
                       "the memories \"%s\" and \"%s\" would both be called %s",
                       layout->memories.items[i]->name, memory->name, memory->identifier);
            diag_help(member->diag, "rename one of the two");
        }
    }
}

static void read_memory(const JsonMember *member, const char *name, const char *identifier)
{
    enum { KEYS_OF_A_PRESET = 4 };
    static const JsonKey keys[] = {
        {"name", json_member_is_text, "a name in quotes"},
        {"about", json_member_is_text, "a note in quotes"},
        {"preset", is_preset, "patterns, oam, palettes or banks, in quotes"},
        {"regions", is_item_list, "a list such as [{\"name\": \"font\", \"at\": 0, \"size\": 96}]"},
        {"unit", read_unit, "a word in quotes, such as \"tile\""},
        {"unit_bytes", read_unit_bytes, "the number of bytes in a unit, such as 32"},
        {"size", read_memory_size, AMOUNT_WANTED},
        {"address", read_memory_address, "the address of its first byte, such as \"0x8000\""},
        {"row", read_row, "the width of the sheet that sprites are cut from, from 1 to 64"},
    };
    Reading *reading = reading_of(member);
    Layout *layout = reading->layout;
    const json_t *preset = json_object_get(member->value, "preset");
    LayoutMemory *memory = reading->memory = ARENA_NEW(&layout->arena, LayoutMemory);
    *memory = preset_of(preset) ? *preset_of(preset)
                                : (LayoutMemory){.unit = "byte", .unit_bytes = 1, .holds_assets = true};
    memory->name = name;
    memory->identifier = identifier;
    memory->span = member->span;
    check_memory_name(member, memory);
    LIST_ADD(&layout->arena, layout->memories) = memory;
    json_read_object(member, keys, preset ? KEYS_OF_A_PRESET : COUNT_OF(keys));
    read_regions(member);
    if (!preset && !json_object_get(member->value, "size")) {
        diag_error(member->diag, json_place(member), "the memory \"%s\" has no size", memory->name);
        diag_help(member->diag,
                  "give it a \"preset\", or keys such as \"unit\": \"tile\", \"unit_bytes\": 32, "
                  "\"size\": 2048");
    }
    memory->units = plural_of(layout, memory->unit);
    memory->has_bytes =
        preset || json_object_get(member->value, "unit_bytes") || span_is(span_of(memory->units), "bytes");
    memory->holds_assets &= memory->has_bytes;
}

static bool read_memories(const JsonMember *holder)
{
    size_t count = json_array_size(holder->value);
    bool ok = count > 0 && count <= LAYOUT_MAX_MEMORIES;
    for (JsonMember member = json_before(holder); ok && json_next(holder, &member);) {
        const char *name, *identifier = read_item_name(&member, "", &name);
        if (identifier) {
            read_memory(&member, name, identifier);
        }
    }
    return ok;
}

// ---- The whole

static bool is_format(const JsonMember *member)
{
    return json_is_between(member->value, LAYOUT_FORMAT, LAYOUT_FORMAT);
}

static bool read_title(const JsonMember *member)
{
    reading_of(member)->layout->title = json_string_value(member->value);
    return is_plain_text(json_string_value(member->value));
}

static bool is_anything(const JsonMember *member)
{
    return member != NULL;
}

// The keys may come in any order, and are read in that of their need for each other.
static void read_root(const JsonMember *root)
{
    static const JsonKey keys[] = {
        {"$schema", json_member_is_text, "the schema's path, in quotes"},
        {"format", is_format, "the number 1"},
        {"title", read_title, "a line of up to 100 bytes, in quotes"},
        {"about", json_member_is_text, "a note in quotes"},
        {"options", read_options, "an object such as {\"language\": [\"english\", \"japanese\"]}"},
        {"variables", read_variables, "an object such as {\"sheet_cap\": 375}"},
        {"scenes", read_scenes, "a list of 1 to 256 names, such as [\"title\", \"stage\"]"},
        {"groups", read_groups, "up to 256 lists of scenes, such as {\"game\": [\"cave\", \"moon\"]}"},
        {"memories", read_memories,
         "a list of 1 to 32, such as [{\"name\": \"patterns\", \"preset\": \"patterns\"}]"},
    };
    Reading *reading = reading_of(root);
    Layout *layout = reading->layout;
    JsonKey names[COUNT_OF(keys)];
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        names[i] = (JsonKey){keys[i].name, is_anything, NULL};
    }
    json_read_object(root, names, COUNT_OF(names));
    for (const JsonKey *key = keys; key < keys + COUNT_OF(keys); key++) {
        JsonMember member;
        if (json_find(root, key->name, &member) && !key->read(&member)) {
            diag_error(root->diag, json_place(&member), "\"%s\" cannot have this value", key->name);
            diag_help(root->diag, "it takes %s", key->wanted);
        }
        for (size_t i = 0;
             (key->read == read_options || key->read == read_variables) && i < layout->options.setting_count;
             i++) {
            apply_setting(reading, layout->options.settings[i], key->read == read_options);
        }
    }
    if (!json_object_get(root->value, "format") || !json_object_get(root->value, "memories")) {
        diag_error(root->diag, json_place(root), "a layout needs the key \"%s\"",
                   json_object_get(root->value, "format") ? "memories" : "format");
        diag_help(root->diag, "the shortest layout is " SHORTEST);
    }
}

bool layout_read(Layout *layout)
{
    Diagnostics *diag = layout->diag;
    unsigned errors = diag->errors;
    layout->title = path_name(layout->source.path);
    layout->root = json_parse(&layout->source, "the shortest layout is " SHORTEST, diag);
    Reading reading = {.layout = layout,
                       .options = memory_checked(json_object()),
                       .scene_sets = memory_checked(json_object())};
    JsonMember root = json_root(&layout->source, layout->root, &reading, diag);
    if (layout->root && json_check_format(&root, "layout", LAYOUT_FORMAT)) {
        read_root(&root);
    }
    if (layout->scene_names.count == 0) {
        LIST_ADD(&layout->arena, layout->scene_names) = "game";
    }
    json_decref(reading.options);
    json_decref(reading.scene_sets);
    return diag->errors == errors;
}
