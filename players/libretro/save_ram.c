#include "players/libretro/save_ram.h"

#include <string.h>

#define SIGNATURE "ZILCHSV"

enum { VERSION = 1 };

static bool is_blank(const uint8_t *bytes, size_t size)
{
    return bytes[0] == 0 && memcmp(bytes, bytes + 1, size - 1) == 0;
}

static bool has_header(const SaveRam *ram)
{
    return memcmp(ram->signature, SIGNATURE, sizeof SIGNATURE) == 0 && ram->version == VERSION;
}

bool save_ram_is_usable(const SaveRam *ram)
{
    return has_header(ram) || is_blank(ram->header, sizeof ram->header);
}

static bool exists(const SaveRam *ram, unsigned save)
{
    if (has_header(ram)) {
        return ram->exists[save];
    }
    return save == ZILCH_SAVE_MAIN && save_ram_is_usable(ram) && !is_blank(ram->main, sizeof ram->main);
}

// A short save.dat loads as if zeros followed it, so its length need not be kept.
static uint8_t *slot(SaveRam *ram, unsigned save, size_t *size)
{
    *size = save == ZILCH_SAVE_MAIN ? sizeof ram->main : sizeof ram->banks[0];
    return save == ZILCH_SAVE_MAIN ? ram->main : ram->banks[save];
}

static bool load(void *context, unsigned save, ZilchBytes *content)
{
    content->data = slot(context, save, &content->size);
    return exists(context, save);
}

static bool store(void *context, unsigned save, ZilchBytes content)
{
    SaveRam *ram = context;
    if (!save_ram_is_usable(ram)) {
        return false;
    }
    ram->exists[ZILCH_SAVE_MAIN] = exists(ram, ZILCH_SAVE_MAIN);
    ram->exists[save] = true;
    ram->version = VERSION;
    memcpy(ram->signature, SIGNATURE, sizeof SIGNATURE);
    size_t size;
    uint8_t *bytes = slot(ram, save, &size);
    memcpy(bytes, content.data, content.size);
    memset(bytes + content.size, 0, size - content.size);
    return true;
}

ZilchHost save_ram_host(SaveRam *ram)
{
    return (ZilchHost){.context = ram, .load = load, .save = store};
}
