// Keeps a table of names in which no two are alike.
#include "tools/project/names.h"

#include <string.h>

#include "tools/project/manifest.h"

static bool check_name(const Constants *constants, Constant constant, Diagnostics *diag)
{
    Place place = place_file(constant.path);
    const json_t *taken = json_object_get(constants->places, constant.name);
    const char *other = taken ? constants->list.items[json_integer_value(taken)].path : NULL;
    if (other && other == constant.path) {
        diag_error(diag, place, "two things in this file would both be called %s", constant.name);
        diag_help(diag, "rename one of those tags, layers or objects");
        return false;
    }
    if (other) {
        diag_error(diag, place, "this file and %s would both define %s", other, constant.name);
        diag_help(diag, "rename one; or, to leave one out, begin its name with _");
        return false;
    }
    // The assembler sees no difference between these and the macros of stdio.asm.
    if (taken || word_is_among(span_of(constant.name), "DATA_SAVE DATA_LOAD")) {
        diag_error(diag, place, "this file would define %s, which the SDK uses", constant.name);
    } else if (strlen(constant.name) > NAME_MAX_LENGTH) {
        diag_error(diag, place, "a name may have %d characters, and %s has more", NAME_MAX_LENGTH,
                   constant.name);
    } else {
        return true;
    }
    diag_help(diag, "rename it, or give it a \"name\" under \"settings\" in " MANIFEST_NAME);
    return false;
}

bool constants_add(Constants *constants, Constant constant, Diagnostics *diag)
{
    if (!check_name(constants, constant, diag)) {
        return false;
    }
    constants->places = constants->places ? constants->places : memory_checked(json_object());
    json_object_set_new(constants->places, constant.name, json_integer((json_int_t)constants->list.count));
    constant.name = arena_string(&constants->memory, span_of(constant.name));
    LIST_ADD(&constants->memory, constants->list) = constant;
    return true;
}

void constants_write(const Constants *constants, const char *comment, Buffer *out)
{
    const char *path = NULL;
    for (size_t i = 0; i < constants->list.count; i++) {
        const Constant *constant = &constants->list.items[i];
        if (i == 0 || constant->listed_path != path) {
            path = constant->listed_path;
            buffer_append_u8(out, '\n');
            if (path) {  // the quotes keep a last backslash from joining the next line to the comment
                buffer_printf(out, "%s \"", comment);
                buffer_append_printable(out, span_of(path));
                buffer_printf(out, "\"\n");
            }
        }
        buffer_printf(out, "#define %s %ld\n", constant->name, constant->value);
    }
}

void constants_free(Constants *constants)
{
    json_decref(constants->places);
    arena_free(&constants->memory);
}
