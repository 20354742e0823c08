// Finding SDCC's programs, and the fault of SDCC's that Zilch guards against.
#ifndef ZILCH_CODE_SDCC_H
#define ZILCH_CODE_SDCC_H

#include "base/diagnostics.h"
#include "base/process.h"
#include "tools/code/code.h"

// What SDCC calls a processor's things.
typedef struct SdccPort {
    const char *flag, *assembler, *library;
    const char *frame_flag;  // keeps locals where a debugger finds them; NULL if the processor has none
} SdccPort;

extern const SdccPort sdcc_ports[];  // by CodeProcessor

// The script that `zilch kit` writes for Makefiles to run as "sdcc". It lies beside a link to Zilch.
#define SDCC_STAND_IN \
    "#!/bin/sh\n# SDCC, guarded against lost stores.\nexec \"$(dirname \"$0\")/zilch\" sdcc -- \"$@\"\n"
bool sdcc_is_stand_in(const char *path);

// A new string: the real SDCC's path. Without SDCC it says how to install it, and returns NULL.
char *sdcc_find(Diagnostics *diag);

// New strings likewise: the path of one of its programs, such as "sdasz80", and of a processor's library.
char *sdcc_find_program(const char *sdcc, const char *name, Diagnostics *diag);
char *sdcc_find_library(const char *sdcc, CodeProcessor processor, Diagnostics *diag);

// Reports a program that failed without a message that we understand. Returns false.
bool sdcc_report_failure(const Process *process, Place place, Diagnostics *diag);

// SDCC's programs do not notice a full disk, and succeed with files that are cut short. Call this after they
// have run, before anything in their folder is removed: it reports a disk that is full.
bool sdcc_check_room(const char *folder, Diagnostics *diag);

// SDCC 4.2's peephole rule 9a turns "ld l, X / ld (hl), l" into "ld (hl), X", forgetting that L is half of
// the address; likewise H. Given SDCC_SHOW_RULES, it leaves a comment there, which this finds in its
// assembly. That code must be compiled again with SDCC_NO_RULES.
bool sdcc_has_lost_store(Span assembly);

#define SDCC_SHOW_RULES "--fverbose-asm"
#define SDCC_HIDE_RULES "--no-peep-comments"
#define SDCC_NO_RULES "--no-peep"
#define SDCC_IS_GUARDED "-DZILCH_GUARDS_STORES"  // vgs0lib.h warns without it

#endif
