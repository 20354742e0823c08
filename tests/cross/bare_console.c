#define _DEFAULT_SOURCE  // NOLINT(bugprone-reserved-identifier): for MAP_ANONYMOUS
#include "tests/cross/bare_console.h"

#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <windows.h>
#else
#include <sys/mman.h>
#endif

typedef struct Saved {
    bool exists;
    size_t size;
    uint8_t data[ZILCH_MAX_SAVE_SIZE];
} Saved;

typedef struct Player {
    void *memory;
    Saved *saves;
    void *code;
} Player;

static Player players[ZILCH_PATH_COUNT];

static bool load(void *context, unsigned save, ZilchBytes *content)
{
    const Saved *saved = &((Player *)context)->saves[save];
    *content = (ZilchBytes){saved->data, saved->size};
    return saved->exists;
}

static bool store(void *context, unsigned save, ZilchBytes content)
{
    Saved *saved = &((Player *)context)->saves[save];
    memcpy(saved->data, content.data, content.size);
    saved->size = content.size;
    return saved->exists = true;
}

static void *new_code_memory(void)
{
#ifdef _WIN32
    return VirtualAlloc(NULL, ZILCH_CODE_MEMORY_SIZE, MEM_COMMIT | MEM_RESERVE, PAGE_EXECUTE_READWRITE);
#else
    void *memory = mmap(NULL, ZILCH_CODE_MEMORY_SIZE, PROT_READ | PROT_WRITE | PROT_EXEC,
                        MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return memory == MAP_FAILED ? NULL : memory;
#endif
}

ZilchConsole *bare_console(const ZilchPackage *package, ZilchPath path)
{
    Player *player = &players[path];
    if (!player->memory) {
        player->memory = malloc(zilch_console_size());
        player->saves = calloc(ZILCH_SAVE_COUNT, sizeof(Saved));
    }
    for (int i = 0; i < ZILCH_SAVE_COUNT; i++) {
        player->saves[i].exists = false;
    }
    ZilchHost host = {.context = player, .load = load, .save = store};
    ZilchConsole *console = zilch_console_init(player->memory, package, &host);
    if (path == ZILCH_PATH_TRANSLATED) {
        player->code = player->code ? player->code : new_code_memory();
        if (player->code) {
            zilch_console_lend_code_memory(console, player->code, player->code, ZILCH_CODE_MEMORY_SIZE);
        }
    }
    return zilch_console_set_path(console, path) ? console : NULL;
}
