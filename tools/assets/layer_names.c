// The words that give a layer a purpose.
#include "tools/assets/layer_names.h"

static bool begins_with_one_of(Span path, const char *const *words)
{
    for (Span name, word; span_take_word(&path, "/", &name);) {
        if (!span_take_word(&name, " _-.:0123456789", &word)) {
            continue;
        }
        for (size_t i = 0; words[i]; i++) {
            if (span_is(word, words[i])) {
                return true;
            }
        }
    }
    return false;
}

bool layer_is_in_front(Span path)
{
    return begins_with_one_of(path, (const char *const[]){"front", "foreground", "fg", NULL});
}

bool layer_is_collision(Span path)
{
    return begins_with_one_of(
        path, (const char *const[]){"collision", "collisions", "collider", "colliders", NULL});
}

bool layer_is_solid(Span path)
{
    return layer_is_collision(path) ||
           begins_with_one_of(path, (const char *const[]){"solid", "solids", "wall", "walls", NULL});
}
