// What goes over the OLED board's two wires, as text: the decoded transfers, and a VCD file.
// docs/oled.md, "Watching the wires". Both gather their text in `text`, which the caller may take at any
// time.
#ifndef ZILCH_DEBUG_WIRE_LOG_H
#define ZILCH_DEBUG_WIRE_LOG_H

#include "base/buffer.h"
#include "zilch_oled.h"

// A zeroed TransferLog is ready.
typedef struct TransferLog {
    Buffer text;
    // The transfer that is under way: its line, and beneath that what it means.
    Buffer line, meaning;
    size_t line_bytes, data_bytes;
    // The command that is being received.
    uint8_t command[8];
    size_t command_size;
} TransferLog;

void transfer_log_hear(TransferLog *log, uint32_t frame, const ZilchOledEvent *event);

// Adds a transfer that has not ended.
void transfer_log_finish(TransferLog *log);

void transfer_log_free(TransferLog *log);

typedef struct WireDump {
    Buffer text;
    uint64_t frames;  // that have ended; the caller counts them
    uint64_t last_time;
    uint8_t lines;
} WireDump;

void wire_dump_begin(WireDump *dump, uint32_t frames, uint8_t lines);
void wire_dump_hear(WireDump *dump, const ZilchOledEvent *event);
void wire_dump_finish(WireDump *dump);

#endif
