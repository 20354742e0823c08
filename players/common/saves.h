// Answers a game's loads and saves, from memory and from its folder if it has one: docs/saves.md.
#ifndef ZILCH_PLAYERS_SAVES_H
#define ZILCH_PLAYERS_SAVES_H

#include "players/common/notice.h"
#include "players/common/save_folder.h"

typedef struct Save {
    Buffer content;
    bool looked_for, exists;
    bool is_inherited;  // the run's pad script alone would not lead to this content
    bool unwritten;     // the file is behind `content`
    bool failing;       // the last attempt to write it failed
    uint8_t writes;     // how much of its allowance is spent
} Save;

// Zeroed but for `diag`, it keeps saves in memory.
typedef struct Saves {
    Diagnostics *diag;
    SaveFolder folder;
    Notice failure;       // the latest
    const char *trouble;  // its text, until the person has seen it
    bool loaded_a_file;   // or any save that is inherited
    unsigned frames;      // since the allowances last grew
    Save saves[ZILCH_SAVE_COUNT];
} Saves;

bool saves_load(Saves *saves, unsigned number, ZilchBytes *content);
bool saves_store(Saves *saves, unsigned number, ZilchBytes content);
void saves_end_frame(Saves *saves);

// A save as the game would find it.
const Save *saves_look_for(Saves *saves, unsigned number);

// Offers the save that a state holds, or no `data` if it holds none. A file is never changed, and counts for
// more: the state's save is taken only where there is none, and stays in memory.
void saves_resume(Saves *saves, unsigned number, ZilchBytes content, bool is_inherited);

// Writes what is still unwritten. Returns false if the last attempt at some save failed.
bool saves_close(Saves *saves);

#endif
