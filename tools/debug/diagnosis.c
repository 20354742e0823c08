// The signal is followed from the CPU to the glass, and the first stage that it does not pass is the cause.
#include "tools/debug/diagnosis.h"

#include <stdio.h>

#include "core/bytes.h"

typedef struct Doctor {
    ZilchOledFindings findings;
    const Symbols *symbols;
    Diagnosis *diagnosis;
    uint8_t address_byte;  // the display's
    uint32_t image_size;
    bool blanks;  // the faults that are being added do
    bool is_told[ZILCH_CLUE_COUNT];
} Doctor;

static const ZilchOledClue *seen(const Doctor *doctor, ZilchOledClueKind kind)
{
    const ZilchOledClue *clue = &doctor->findings.clues[kind];
    return clue->count > 0 ? clue : NULL;
}

// ---- Writing faults down

static void append_address(const Symbols *symbols, uint16_t address, Buffer *text)
{
    Address at = {NO_BANK, address};
    const DebugLine *line = symbols_line_at(symbols, at);
    const DebugLabel *function = symbols_function_at(symbols, at);
    buffer_printf(text, "$%04X", address);
    if (function) {
        buffer_printf(text, " in %s", function->name);
    }
    if (line) {
        buffer_printf(text, " (%s:%u)", symbols->files.items[line->file].name, (unsigned)line->number);
    }
}

// `lead` is the words before the clue's address.
PRINTF_LIKE(4)
static void add_fault(Doctor *doctor, const char *lead, const ZilchOledClue *clue, const char *cause, ...)
{
    Fault *fault = &doctor->diagnosis->faults[doctor->diagnosis->count++];
    *fault = (Fault){.blanks = doctor->blanks};
    va_list values;
    va_start(values, cause);
    vsnprintf(fault->cause, sizeof fault->cause, cause, values);
    va_end(values);

    Buffer place = {0};
    buffer_printf(&place, "%s ", lead);
    append_address(doctor->symbols, clue->pc, &place);
    for (unsigned i = 0; i < clue->caller_count; i++) {
        buffer_printf(&place, i == 0 ? ", called from " : ", from ");
        append_address(doctor->symbols, clue->callers[i], &place);
    }
    snprintf(fault->place, sizeof fault->place, "%s", buffer_text(&place));
    buffer_free(&place);
}

// For the last fault. Returns true.
PRINTF_LIKE(2) static bool advise(Doctor *doctor, const char *remedy, ...)
{
    Fault *fault = &doctor->diagnosis->faults[doctor->diagnosis->count - 1];
    va_list values;
    va_start(values, remedy);
    vsnprintf(fault->remedy, sizeof fault->remedy, remedy, values);
    va_end(values);
    return true;
}

// What never happened has no place, so this says where the program has got to.
static void add_omission(Doctor *doctor, const char *cause, const char *remedy)
{
    const ZilchOledFindings *findings = &doctor->findings;
    const char *lead = findings->is_asleep   ? "the program has halted, with interrupts off, at"
                       : findings->is_halted ? "the program is waiting for the button at"
                                             : "the program is now at";
    add_fault(doctor, lead, &findings->now, "%s", cause);
    advise(doctor, "%s", remedy);
}

// ---- Mistakes that the board saw being made

static uint8_t reversed(uint8_t byte)
{
    uint8_t result = 0;
    for (int bit = 0; bit < 8; bit++) {
        result = (uint8_t)(result << 1 | (byte >> bit & 1));
    }
    return result;
}

static bool advise_on_address(Doctor *doctor, uint8_t byte)
{
    unsigned own = doctor->address_byte;
    if (byte >> 1 == ZILCH_OLED_ADDRESS >> 1) {
        return advise(
            doctor,
            "$%02X is the 7-bit address, sent unshifted; shift it left for the write bit, and send $%02X",
            byte, own);
    }
    if (byte == (own | 1)) {
        return advise(doctor, "bit 0 asks to read, which the display cannot do; send $%02X", own);
    }
    if (byte == (own ^ 2)) {
        return advise(doctor,
                      "send $%02X; or, if your module is strapped to $%02X, add --display-address 0x%02X",
                      own, byte >> 1, byte >> 1);
    }
    if (byte == reversed((uint8_t)own)) {
        return advise(doctor, "that is $%02X backwards; send the high bit of each byte first", own);
    }
    if (byte == (uint8_t)(own << 1)) {
        return advise(doctor, "$%02X is already shifted; send it as it is, with all eight of its clocks",
                      own);
    }
    return advise(doctor, "send $%02X as the first byte after every START", own);
}

// SDA moves while SCL is low, except in a START.
static void advise_on_order(Doctor *doctor, unsigned before, unsigned after)
{
    bool was_for_start = before == (ZILCH_OLED_SCL | ZILCH_OLED_SDA) && !seen(doctor, ZILCH_CLUE_START);
    unsigned first_moved = was_for_start || after & ZILCH_OLED_SCL ? ZILCH_OLED_SDA : ZILCH_OLED_SCL;
    advise(doctor, "move one line with each OUT, as in $%02X, $%02X, $%02X%s", before, before ^ first_moved,
           after, was_for_start ? ", which is a START" : "; a real display may see either move first");
}

static void tell_of_wires(Doctor *doctor, ZilchOledClueKind kind, const char *lead, const ZilchOledClue *clue)
{
    unsigned value = clue->value;
    switch (kind) {
    case ZILCH_CLUE_BOTH_MOVED:
        add_fault(doctor, lead, clue, "one OUT moved both lines at once, SCL and SDA, from $%02X to $%02X",
                  value >> 8, value & 0xFF);
        advise_on_order(doctor, value >> 8, value & 0xFF);
        break;
    case ZILCH_CLUE_SWAPPED:
        add_fault(doctor, lead, clue,
                  "the two lines are swapped: the program clocks with bit 1, and sends with bit 0");
        advise(doctor, "bit 0 is SCL and bit 1 is SDA; exchange $01 and $02 in what it writes to the port");
        break;
    case ZILCH_CLUE_NO_START:
        add_fault(doctor, lead, clue,
                  "the byte $%02X was sent with no START before it, so the display ignored it", value);
        advise(doctor,
               "begin every transfer with a START, which is SDA falling while SCL is high: $03, $01, $00");
        break;
    case ZILCH_CLUE_NO_RESTART:
        add_fault(
            doctor, lead, clue,
            "the address $%02X came with no START before it, so it and what followed were taken as commands",
            doctor->address_byte);
        advise(doctor,
               "end each transfer with a STOP ($00, $01, $03), and begin the next with a START ($01, $00)");
        break;
    case ZILCH_CLUE_CUT_BYTE:
        add_fault(doctor, lead, clue,
                  "SDA moved while SCL was high, which ended a transfer %u bit%s into a byte", value,
                  value == 1 ? "" : "s");
        advise(doctor, "set SDA while SCL is low, and give each byte nine clocks: a 0 is $00, $01, $00 and a "
                       "1 is $02, $03, $02");
        break;
    case ZILCH_CLUE_NO_ACK_CLOCK:
        add_fault(
            doctor, lead, clue,
            "a transfer had %u clocks, not nine to a byte: it leaves out the clock for the display's ACK",
            value);
        advise(doctor, "after each byte, send a ninth clock with SDA high: $02, $03, $02");
        break;
    case ZILCH_CLUE_OTHER_ADDRESS:
        add_fault(doctor, lead, clue,
                  "wrong address: a transfer began with the byte $%02X, but the display answers to $%02X "
                  "(address $%02X)",
                  value, doctor->address_byte, doctor->address_byte >> 1);
        advise_on_address(doctor, (uint8_t)value);
        break;
    default:
        add_fault(doctor, lead, clue, "$%02X came where a control byte belongs", value);
        advise(doctor, "after the address, send $00 before commands or $40 before data; after $80 or $C0, "
                       "only one byte follows");
        break;
    }
}

static void tell_of_commands(Doctor *doctor, ZilchOledClueKind kind, const char *lead,
                             const ZilchOledClue *clue)
{
    unsigned value = clue->value;
    switch (kind) {
    case ZILCH_CLUE_UNKNOWN_COMMAND:
        add_fault(doctor, lead, clue, "the SSD1306 has no command $%02X, and ignored it", value);
        advise(doctor, "%s",
               value == 0xAD || (value & 0xFC) == 0x30
                   ? "that is a command of the SH1106, or of a later SSD1306; use this chip's set-up"
                   : "see that the command before it has all its arguments, and that data follows the "
                     "control byte $40");
        break;
    case ZILCH_CLUE_LATER_COMMAND:
        add_fault(doctor, lead, clue, "the command $%02X is only on later chips, and has no effect here",
                  value);
        advise(doctor, "leave it out, unless you know that your module has it");
        break;
    case ZILCH_CLUE_BAD_ARGUMENT:
        add_fault(doctor, lead, clue, "the command $%02X cannot take $%02X, and was ignored", value >> 8,
                  value & 0xFF);
        advise(doctor, "$20 takes 0, 1 or 2, and $A8 takes 15 to 63");
        break;
    case ZILCH_CLUE_ON_AS_ARGUMENT:
        add_fault(doctor, lead, clue,
                  "it is off: $AF, which switches it on, was taken as an argument of $%02X", value);
        advise(doctor, "give the command $%02X its %u argument%s first", value,
               ssd1306_argument_count((uint8_t)value),
               ssd1306_argument_count((uint8_t)value) == 1 ? "" : "s");
        break;
    case ZILCH_CLUE_DATA_WHILE_SCROLLING:
    case ZILCH_CLUE_SET_UP_WHILE_SCROLLING:
        add_fault(doctor, lead, clue,
                  "%s while the display was scrolling, which may corrupt a real one's picture",
                  kind == ZILCH_CLUE_DATA_WHILE_SCROLLING ? "data was written" : "a scroll was set up");
        advise(doctor, "stop the scrolling with the command $2E first");
        break;
    case ZILCH_CLUE_BAD_SCROLL_PAGES:
        add_fault(doctor, lead, clue, "the scroll's first page, %u, is after its last, %u, so no page moves",
                  value >> 8, value & 0xFF);
        advise(doctor, "its arguments begin 0, first page, interval, last page");
        break;
    default:
        add_fault(doctor, lead, clue, "the vertical scroll does not fit its area");
        advise(doctor, "the two arguments of $A3 total at most the scanned rows, and the second exceeds both "
                       "the step and the start line");
        break;
    }
}

static void tell_of_program(Doctor *doctor, ZilchOledClueKind kind, const char *lead,
                            const ZilchOledClue *clue)
{
    switch (kind) {
    case ZILCH_CLUE_IN:
        add_fault(doctor, lead, clue,
                  "the program reads a port, but the board has no input, so it always gets $FF");
        advise(doctor, "do not wait for an ACK; just send the ninth clock");
        break;
    case ZILCH_CLUE_ROM_WRITE:
        add_fault(doctor, lead, clue, "the program wrote to $%04X, which is ROM", clue->value);
        advise(doctor, "keep variables from $8000 on, and begin with ld sp,$A000");
        break;
    default:
        add_fault(doctor, lead, clue, "the program ran on to $%04X, past the end of its %u bytes",
                  clue->value, (unsigned)doctor->image_size);
        advise(doctor,
               "end it with a loop; see that it is built for address 0, and that pushes and pops match");
        break;
    }
}

// Adds the clue's fault if the board has seen it. Returns whether it has.
static bool tell(Doctor *doctor, ZilchOledClueKind kind)
{
    const ZilchOledClue *clue = seen(doctor, kind);
    if (clue && !doctor->is_told[kind]) {
        char lead[48] = "at";
        if (clue->count > 1) {
            snprintf(lead, sizeof lead, "%lu times, first at", (unsigned long)clue->count);
        }
        doctor->is_told[kind] = true;
        (kind <= ZILCH_CLUE_PAST_IMAGE    ? tell_of_program
         : kind <= ZILCH_CLUE_BAD_CONTROL ? tell_of_wires
                                          : tell_of_commands)(doctor, kind, lead, clue);
    }
    return clue;
}

// ---- The stages of a blank display

// A program that has gone astray may never have reached what it leaves undone.
static void blame_program(Doctor *doctor)
{
    tell(doctor, ZILCH_CLUE_ROM_WRITE);
    tell(doctor, ZILCH_CLUE_PAST_IMAGE);
    tell(doctor, ZILCH_CLUE_IN);
}

static bool blame_latch(Doctor *doctor)
{
    if (!seen(doctor, ZILCH_CLUE_OUT)) {
        add_omission(doctor, "nothing was sent to it: the program has run no OUT",
                     "drive the wires with out ($FF),a: bit 0 is SCL and bit 1 is SDA");
    } else if (!seen(doctor, ZILCH_CLUE_SCL_MOVED) || !seen(doctor, ZILCH_CLUE_SDA_MOVED)) {
        add_fault(doctor, "the first OUT is at", seen(doctor, ZILCH_CLUE_OUT),
                  "nothing was sent to it: no OUT has moved %s",
                  seen(doctor, ZILCH_CLUE_SCL_MOVED)   ? "SDA"
                  : seen(doctor, ZILCH_CLUE_SDA_MOVED) ? "SCL"
                                                       : "either line");
        advise(doctor, "bit 0 of what is written is SCL, and bit 1 is SDA; the other bits go nowhere");
    } else {
        return false;
    }
    return true;
}

static void blame_addressing(Doctor *doctor)
{
    if (tell(doctor, ZILCH_CLUE_SWAPPED)) {
        // All else that was seen on the wires follows from this.
        for (int kind = 0; kind < ZILCH_CLUE_COUNT; kind++) {
            doctor->is_told[kind] = true;
        }
        return;
    }
    if (blame_latch(doctor)) {
        blame_program(doctor);
        return;
    }
    bool has_started = seen(doctor, ZILCH_CLUE_START);
    if ((!has_started && tell(doctor, ZILCH_CLUE_NO_START)) || tell(doctor, ZILCH_CLUE_OTHER_ADDRESS) ||
        tell(doctor, ZILCH_CLUE_CUT_BYTE) || tell(doctor, ZILCH_CLUE_NO_START) ||
        tell(doctor, ZILCH_CLUE_BOTH_MOVED)) {
        return;
    }
    add_omission(doctor, has_started ? "no whole byte has followed a START" : "there has been no START",
                 "send a START ($03, $01, $00), then the address byte, setting SDA only while SCL is low");
    blame_program(doctor);
}

static void blame_settings(Doctor *doctor)
{
    const ZilchOledFindings *findings = &doctor->findings;
    const ZilchOledClue *pump_off = seen(doctor, ZILCH_CLUE_PUMP_OFF),
                        *on = seen(doctor, ZILCH_CLUE_DISPLAY_ON),
                        *off = seen(doctor, ZILCH_CLUE_DISPLAY_OFF);
    if (!findings->is_pump_on) {
        const char *remedy = "send the commands $8D, $14 before $AF; a module makes no light without them";
        if (pump_off) {
            add_fault(doctor, "at", pump_off, "its charge pump is off, by the command $8D with $%02X",
                      pump_off->value);
            advise(doctor, "%s", remedy);
        } else if (on) {
            add_fault(doctor, "$AF was sent at", on, "its charge pump was never switched on");
            advise(doctor, "%s", remedy);
        } else {
            add_omission(doctor, "its charge pump was never switched on", remedy);
        }
    }
    if (!findings->is_display_on && (on || !tell(doctor, ZILCH_CLUE_ON_AS_ARGUMENT))) {
        const char *remedy = "send the command $AF, display on";
        if (off) {
            add_fault(doctor, "$AE was sent at", off, "it was switched off, and not on again");
            advise(doctor, "%s", remedy);
        } else {
            add_omission(doctor, "it is off, as it is from power-up, and was never switched on", remedy);
        }
    }
}

static void blame_picture(Doctor *doctor)
{
    const ZilchOledFindings *findings = &doctor->findings;
    const ZilchOledClue *data = seen(doctor, ZILCH_CLUE_DATA);
    if (!data) {
        add_omission(
            doctor, "it is on, but nothing was written to its RAM",
            "send pixels in a transfer whose control byte is $40; after $00 they are taken as commands");
        blame_program(doctor);
    } else if (findings->is_ram_lit) {
        add_fault(doctor, "the first data was written at", data,
                  "its lit pixels lie outside the %u rows that it scans", findings->scanned_rows);
        advise(doctor, "scan all 64 with the commands $A8, $3F, or draw on the first pages");
    } else if (seen(doctor, ZILCH_CLUE_LIT_DATA) && !findings->is_inverse) {
        add_fault(doctor, "the first was written at", seen(doctor, ZILCH_CLUE_LIT_DATA),
                  "every lit pixel was written over before it could show");
        advise(doctor, "the pointer wraps within its page unless the command $20 chooses another mode; clear "
                       "first, and then draw");
    } else {
        add_fault(doctor, "the first was written at", data, "every byte of data so far is %s",
                  findings->is_inverse ? "$FF, and it is inverted" : "0");
        advise(doctor,
               "a byte is eight pixels of a column; see that the program sends the bytes that it draws");
    }
}

static void blame_blankness(Doctor *doctor)
{
    const ZilchOledFindings *findings = &doctor->findings;
    bool has_shown = seen(doctor, ZILCH_CLUE_SHOWED) && !doctor->diagnosis->is_noise,
         is_powered = findings->is_display_on && findings->is_pump_on;
    if (has_shown) {
        // A program may blink or clear its picture.
        blame_settings(doctor);
        return;
    }
    if (!seen(doctor, ZILCH_CLUE_OWN_ADDRESS)) {
        blame_addressing(doctor);
        return;
    }
    // With any of these, the display has not heard what the program meant.
    if (tell(doctor, ZILCH_CLUE_NO_RESTART) || tell(doctor, ZILCH_CLUE_NO_ACK_CLOCK) ||
        tell(doctor, ZILCH_CLUE_CUT_BYTE)) {
        doctor->is_told[ZILCH_CLUE_BAD_CONTROL] = doctor->is_told[ZILCH_CLUE_UNKNOWN_COMMAND] = true;
        doctor->is_told[ZILCH_CLUE_NO_ACK_CLOCK] = doctor->is_told[ZILCH_CLUE_CUT_BYTE] = true;
    } else if (tell(doctor, ZILCH_CLUE_BAD_CONTROL)) {
        doctor->is_told[ZILCH_CLUE_UNKNOWN_COMMAND] = true;
    } else if (tell(doctor, ZILCH_CLUE_NO_START) || tell(doctor, ZILCH_CLUE_OTHER_ADDRESS)) {
        blame_settings(doctor);
    } else if (!seen(doctor, ZILCH_CLUE_COMMAND) && seen(doctor, ZILCH_CLUE_DATA)) {
        add_fault(doctor, "the first data was written at", seen(doctor, ZILCH_CLUE_DATA),
                  "it has had data but no command, so it and its charge pump are still off");
        advise(doctor,
               "send the set-up, at least $8D, $14, $AF, after the control byte $00; $40 is for data");
    } else if (is_powered) {
        blame_picture(doctor);
    } else {
        blame_program(doctor);
        blame_settings(doctor);
    }
}

void diagnose_board(ZilchOled *board, const Symbols *symbols, Diagnosis *diagnosis)
{
    // These are mistakes even if the picture looks right.
    static const ZilchOledClueKind hazards[] = {
        ZILCH_CLUE_BOTH_MOVED,      ZILCH_CLUE_NO_START,         ZILCH_CLUE_NO_ACK_CLOCK,
        ZILCH_CLUE_CUT_BYTE,        ZILCH_CLUE_BAD_CONTROL,      ZILCH_CLUE_UNKNOWN_COMMAND,
        ZILCH_CLUE_BAD_ARGUMENT,    ZILCH_CLUE_LATER_COMMAND,    ZILCH_CLUE_DATA_WHILE_SCROLLING,
        ZILCH_CLUE_BAD_SCROLL_AREA, ZILCH_CLUE_BAD_SCROLL_PAGES, ZILCH_CLUE_SET_UP_WHILE_SCROLLING,
    };
    enum { MOST_THAT_BLANK = 5 };
    _Static_assert(COUNT_OF(hazards) + MOST_THAT_BLANK <= DIAGNOSIS_MAX_FAULTS, "every fault has room");
    Doctor doctor = {
        .symbols = symbols, .diagnosis = diagnosis, .image_size = board->image_size, .blanks = true};
    doctor.address_byte = (uint8_t)((ZILCH_OLED_ADDRESS + zilch_oled_config(board).address_strap) << 1);
    zilch_oled_examine(board, &doctor.findings);
    diagnosis->count = 0;
    diagnosis->is_blank = doctor.findings.is_blank;
    diagnosis->is_noise = !diagnosis->is_blank && zilch_oled_config(board).noise &&
                          !seen(&doctor, ZILCH_CLUE_DATA) && !doctor.findings.is_all_lit;
    if (diagnosis->is_blank || diagnosis->is_noise) {
        blame_blankness(&doctor);
    }
    doctor.blanks = false;
    for (size_t i = 0; i < COUNT_OF(hazards); i++) {
        tell(&doctor, hazards[i]);
    }
    diagnosis->may_be_early = !doctor.findings.is_halted &&
                              (doctor.findings.is_pump_on || !doctor.findings.is_display_on) &&
                              (!seen(&doctor, ZILCH_CLUE_SHOWED) || diagnosis->is_noise);
    for (int kind = 0; kind < ZILCH_CLUE_COUNT; kind++) {
        diagnosis->may_be_early &= !doctor.is_told[kind];
    }
}

void diagnosis_report(const Diagnosis *diagnosis, uint32_t frames, Place game, Diagnostics *diag)
{
    const char *symptom = diagnosis->is_noise ? "the display shows only noise: " : "the display is blank: ";
    for (const Fault *fault = diagnosis->faults; fault < diagnosis->faults + diagnosis->count; fault++) {
        diag_warning(diag, game, "%s%s", fault->blanks ? symptom : "", fault->cause);
        diag_note(diag, NOWHERE, "%s", fault->place);
        diag_help(diag, "%s", fault->remedy);
    }
    if (diagnosis->count > 0 && diagnosis->may_be_early && frames < DIAGNOSIS_PATIENT_FRAMES) {
        diag_help(diag, "the program was still running at frame %u, so it may only need more frames",
                  (unsigned)frames);
    }
}
