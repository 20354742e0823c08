// What goes over the OLED board's two wires, as text: the decoded transfers, and a VCD file.
// docs/oled.md, "Watching the wires". Both gather their text in `text`, which the caller may take at any
// time.
#ifndef ZILCH_DEBUG_WIRE_LOG_H
#define ZILCH_DEBUG_WIRE_LOG_H

#include "base/buffer.h"
#include "core/oled/i2c.h"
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

// Tells it that the run has gone elsewhere in time, so that what comes next continues nothing.
void transfer_log_break(TransferLog *log);

// Adds a transfer that has not ended.
void transfer_log_finish(TransferLog *log);

void transfer_log_free(TransferLog *log);

typedef struct WireDump {
    Buffer text;
    uint64_t frames;  // that have ended; the caller counts them
    uint64_t next_time;
    Buffer unsettled;  // what is not yet in `text`
    I2c bus, settled_bus;
    bool awaits_start;
} WireDump;

void wire_dump_begin(WireDump *dump, uint32_t frames, uint8_t lines);
void wire_dump_hear(WireDump *dump, const ZilchOledEvent *event);

// The same for a dump: any transfer gets a STOP after its last whole byte, and the lines idle until a START.
void wire_dump_break(WireDump *dump);

void wire_dump_finish(WireDump *dump);
void wire_dump_free(WireDump *dump);

#endif
