#include "players/pi/portable/card_saves.h"

#include <stdio.h>
#include <string.h>

#include "players/pi/board.h"
#include "players/pi/portable/message.h"
#include "players/pi/portable/serial.h"

// In microseconds. The rest after a write spares the card when a game saves in every frame.
enum { REST_AFTER_WRITE = 1000000, REST_AFTER_FAILURE = 5000000 };

typedef struct SaveName {
    char text[FAT_NAME_SIZE];
} SaveName;

static SaveName name_of(unsigned number)
{
    SaveName name = {"save.dat"};
    if (number < ZILCH_SAVE_MAIN) {
        snprintf(name.text, sizeof name.text, "save%03u.dat", number);
    }
    return name;
}

// Keeps the first file of each save's name, as fat_write would find it.
static void note_file(void *context, const FatFile *file)
{
    FatFile *files = context;
    const char *const names[] = {file->name, file->long_name};
    for (int i = 0; i < 2; i++) {
        if (strncmp(names[i], "save", 4) == 0) {
            unsigned long number = names[i][4] == '.' ? ZILCH_SAVE_MAIN : strtoul(names[i] + 4, NULL, 10);
            if (number < ZILCH_SAVE_COUNT && !files[number].block &&
                strcmp(names[i], name_of((unsigned)number).text) == 0) {
                files[number] = *file;
            }
        }
    }
}

void card_saves_read(CardSaves *saves)
{
    FatFile files[ZILCH_SAVE_COUNT] = {0};
    CardStatus listing = fat_list(saves->fat, note_file, files);
    if (listing) {
        message_show("Cannot look for saves. %s", card_status_text(listing));
    }
    for (unsigned number = 0; number < ZILCH_SAVE_COUNT; number++) {
        CardSave *save = &saves->saves[number];
        const FatFile *file = &files[number];
        if (!file->block) {
            save->is_shielded = listing != CARD_OK;
            continue;
        }
        save->size = file->size < ZILCH_MAX_SAVE_SIZE ? file->size : ZILCH_MAX_SAVE_SIZE;
        CardStatus status = fat_read(saves->fat, file, save->bytes, save->size);
        save->exists = status == CARD_OK;
        save->is_shielded = !save->exists;
        if (status) {
            message_show("Cannot load %s. %s", name_of(number).text, card_status_text(status));
        }
    }
}

bool card_saves_load(void *context, unsigned number, ZilchBytes *content)
{
    const CardSave *save = &((CardSaves *)context)->saves[number];
    *content = (ZilchBytes){save->bytes, save->size};
    return save->exists;
}

static void enqueue(CardSaves *saves, CardSave *save)
{
    if (!save->is_unwritten) {
        save->is_unwritten = true;
        save->turn = saves->turns++;
    }
}

bool card_saves_store(void *context, unsigned number, ZilchBytes content)
{
    CardSaves *saves = context;
    CardSave *save = &saves->saves[number];
    if (!save->exists || save->size != content.size || memcmp(save->bytes, content.data, content.size) != 0) {
        memcpy(save->bytes, content.data, content.size);
        save->size = (uint32_t)content.size;
        save->exists = true;
        save->is_news = true;
        enqueue(saves, save);
    }
    return true;
}

void card_saves_survey(CardSaves *saves)
{
    CardStatus status = fat_survey(saves->fat);
    saves->needs_mount = status != CARD_OK;
    if (status == CARD_DAMAGED) {
        message_show("Nothing can be saved. %s", card_status_text(status));
    }
}

static CardSave *next_due(CardSaves *saves)
{
    uint64_t now = board_microseconds();
    CardSave *next = NULL;
    for (CardSave *save = saves->saves; save < saves->saves + ZILCH_SAVE_COUNT; save++) {
        if (save->is_unwritten && save->not_before <= now && (!next || save->turn < next->turn)) {
            next = save;
        }
    }
    return next;
}

static CardStatus write_save(CardSaves *saves, const char *name, const CardSave *save)
{
    if (save->is_shielded) {
        return CARD_FILE_IS_UNSEEN;
    }
    uint8_t bytes[ZILCH_MAX_SAVE_SIZE];  // the game goes on, and may save again before this is written
    ZilchBytes content = {memcpy(bytes, save->bytes, save->size), save->size};
    saves->is_writing = true;
    CardStatus status = saves->needs_mount ? fat_mount(saves->fat, CARD_GAME) : CARD_OK;
    status = status ? status : fat_write(saves->fat, name, content);
    saves->is_writing = false;
    saves->needs_mount = status != CARD_OK;
    return status;
}

bool card_saves_write_next(CardSaves *saves)
{
    CardSave *save = next_due(saves);
    if (!save) {
        return false;
    }
    SaveName name = name_of((unsigned)(save - saves->saves));
    bool is_news = save->is_news;
    save->is_unwritten = save->is_news = false;
    CardStatus status = write_save(saves, name.text, save);
    if (status) {
        enqueue(saves, save);
        if (is_news || status != save->failure) {
            message_show("Cannot save %s. %s", name.text, card_status_text(status));
        }
    } else if (save->failure) {
        message_show("Saved %s after all.", name.text);
    } else {
        serial_log("Saved %s", name.text);
    }
    save->failure = status;
    save->not_before = board_microseconds() + (status ? REST_AFTER_FAILURE : REST_AFTER_WRITE);
    return true;
}

CardSavesState card_saves_state(const CardSaves *saves)
{
    bool is_behind = saves->is_writing;
    for (const CardSave *save = saves->saves; save < saves->saves + ZILCH_SAVE_COUNT; save++) {
        if (save->failure) {
            return SAVES_FAILING;
        }
        is_behind |= save->is_unwritten;
    }
    return is_behind ? SAVES_WRITING : SAVES_SAFE;
}
