// A set of a layout's scenes, by their numbers. A zeroed one is empty.
#ifndef ZILCH_LAYOUT_SCENES_H
#define ZILCH_LAYOUT_SCENES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { LAYOUT_MAX_SCENES = 256, SCENE_WORDS = LAYOUT_MAX_SCENES / 64 };

typedef struct Scenes {
    uint64_t words[SCENE_WORDS];
} Scenes;

static inline void scenes_add(Scenes *scenes, size_t scene)
{
    scenes->words[scene / 64] |= (uint64_t)1 << scene % 64;
}

static inline bool scenes_have(Scenes scenes, size_t scene)
{
    return scenes.words[scene / 64] >> scene % 64 & 1;
}

static inline Scenes scenes_without(Scenes scenes, Scenes others)
{
    for (int i = 0; i < SCENE_WORDS; i++) {
        scenes.words[i] &= ~others.words[i];
    }
    return scenes;
}

static inline Scenes scenes_in_both(Scenes a, Scenes b)
{
    return scenes_without(a, scenes_without(a, b));
}

static inline Scenes scenes_in_either(Scenes a, Scenes b)
{
    for (int i = 0; i < SCENE_WORDS; i++) {
        a.words[i] |= b.words[i];
    }
    return a;
}

static inline size_t scenes_count(Scenes scenes)
{
    size_t count = 0;
    for (int i = 0; i < SCENE_WORDS; i++) {
        count += scenes.words[i] ? (size_t)__builtin_popcountll(scenes.words[i]) : 0;
    }
    return count;
}

#endif
