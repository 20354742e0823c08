// Notes what a game asks of its host and what it is told, so that a frame can be run again with no host.
#ifndef ZILCH_PLAYERS_HOST_JOURNAL_H
#define ZILCH_PLAYERS_HOST_JOURNAL_H

#include "base/buffer.h"

// Room to load every save in one frame. Past it the journal notes no more, and a second run asks the host.
enum { HOST_JOURNAL_MAX_SIZE = 3 << 20 };

// Start with {.host = ...}. Entries from `next` on answer the game while it asks what they say; after that
// they are dropped, and the host is asked.
typedef struct HostJournal {
    ZilchHost host;
    Buffer entries;
    size_t next;
} HostJournal;

// The host to give to the console. The journal must not move afterwards.
ZilchHost host_journal_host(HostJournal *journal);

// Starts a frame, with the entries of its earlier run or none.
void host_journal_start(HostJournal *journal, ZilchBytes entries);

#endif
