#include "players/common/host_journal.h"

#include "core/bytes.h"

typedef enum Call { CALL_READ_PORT, CALL_WRITE_PORT, CALL_LOAD, CALL_SAVE } Call;

// An entry is a call, the number of its port or save, and a byte of its result. The bytes of a load follow.
enum { ENTRY_NUMBER = 1, ENTRY_RESULT = 3, ENTRY_CONTENT_SIZE = 4, ENTRY_SIZE = 6 };

// Returns the entry of the same call in the earlier run, or NULL.
static const uint8_t *recall(HostJournal *journal, Call call, unsigned number)
{
    const uint8_t *entry = buffer_bytes(&journal->entries).data + journal->next;
    if (journal->next == journal->entries.size || entry[0] != call ||
        read_le16(entry + ENTRY_NUMBER) != number) {
        return NULL;
    }
    journal->next += ENTRY_SIZE + (size_t)read_le16(entry + ENTRY_CONTENT_SIZE);
    return entry;
}

static uint8_t note(HostJournal *journal, Call call, unsigned number, uint8_t result, ZilchBytes content)
{
    size_t size = content.size < ZILCH_MAX_SAVE_SIZE ? content.size : ZILCH_MAX_SAVE_SIZE;
    buffer_truncate(&journal->entries, journal->next);
    if (journal->next > HOST_JOURNAL_MAX_SIZE) {
        return result;
    }
    uint8_t *entry = buffer_extend(&journal->entries, ENTRY_SIZE);
    entry[0] = (uint8_t)call;
    write_le16(entry + ENTRY_NUMBER, (uint16_t)number);
    entry[ENTRY_RESULT] = result;
    write_le16(entry + ENTRY_CONTENT_SIZE, (uint16_t)size);
    buffer_append(&journal->entries, content.data, size);
    journal->next = journal->entries.size;
    return result;
}

static uint8_t read_port(void *context, uint8_t port)
{
    HostJournal *journal = context;
    const uint8_t *entry = recall(journal, CALL_READ_PORT, port);
    if (entry) {
        return entry[ENTRY_RESULT];
    }
    uint8_t value = journal->host.read_port ? journal->host.read_port(journal->host.context, port) : 0xFF;
    return note(journal, CALL_READ_PORT, port, value, (ZilchBytes){0});
}

static void write_port(void *context, uint8_t port, uint8_t value)
{
    HostJournal *journal = context;
    if (!recall(journal, CALL_WRITE_PORT, port) && journal->host.write_port) {
        journal->host.write_port(journal->host.context, port, value);
        note(journal, CALL_WRITE_PORT, port, 0, (ZilchBytes){0});
    }
}

static bool load(void *context, unsigned save, ZilchBytes *content)
{
    HostJournal *journal = context;
    const uint8_t *entry = recall(journal, CALL_LOAD, save);
    if (entry) {
        *content = (ZilchBytes){entry + ENTRY_SIZE, read_le16(entry + ENTRY_CONTENT_SIZE)};
        return entry[ENTRY_RESULT];
    }
    bool found = journal->host.load && journal->host.load(journal->host.context, save, content);
    return note(journal, CALL_LOAD, save, found, found ? *content : (ZilchBytes){0});
}

static bool store(void *context, unsigned save, ZilchBytes content)
{
    HostJournal *journal = context;
    const uint8_t *entry = recall(journal, CALL_SAVE, save);
    if (entry) {
        return entry[ENTRY_RESULT];
    }
    bool kept = journal->host.save && journal->host.save(journal->host.context, save, content);
    return note(journal, CALL_SAVE, save, kept, (ZilchBytes){0});
}

ZilchHost host_journal_host(HostJournal *journal)
{
    return (ZilchHost){journal, read_port, write_port, load, store};
}

void host_journal_start(HostJournal *journal, ZilchBytes entries)
{
    buffer_truncate(&journal->entries, 0);
    buffer_append(&journal->entries, entries.data, entries.size);
    journal->next = 0;
}
