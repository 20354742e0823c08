// The one way in which Zilch tells a person about a problem, in the form that editors parse:
//
//     play.txt:3:4: error: there is no button called "strat"
//         3 | 30 strat
//           |    ^~~~~
//       help: did you mean "start"?
#ifndef ZILCH_BASE_DIAGNOSTICS_H
#define ZILCH_BASE_DIAGNOSTICS_H

#include "base/text.h"

enum { DIAG_MAX_SHOWN = 50 };  // errors, and likewise warnings; later ones are only counted

// A zeroed Diagnostics gathers its messages in `text`.
typedef struct Diagnostics {
    void (*deliver)(const char *message);  // if set, receives each message at once instead
    Buffer text;
    unsigned errors, warnings;
    bool hiding;  // the last error or warning was not shown, so neither are its notes
} Diagnostics;

// What a message is about: nothing in particular, a file, or a stretch of a source's text.
typedef struct Place {
    Source source;
    Span span;
} Place;

#define NOWHERE ((Place){0})

static inline Place place_file(const char *path)
{
    return (Place){.source.path = path};
}

// `span` lies within the source's text. An empty one marks a position.
static inline Place place_in(const Source *source, Span span)
{
    return (Place){*source, span};
}

// Returns false, so that a function can fail with `return diag_error(...)`.
bool diag_error(Diagnostics *diag, Place place, const char *format, ...) PRINTF_LIKE(3);
void diag_warning(Diagnostics *diag, Place place, const char *format, ...) PRINTF_LIKE(3);

// These add to the last error or warning: another place that bears on it, and the remedy.
void diag_note(Diagnostics *diag, Place place, const char *format, ...) PRINTF_LIKE(3);
void diag_help(Diagnostics *diag, const char *format, ...) PRINTF_LIKE(2);

// Adds "did you mean" if there is a likely name, and returns whether there was.
bool diag_suggest(Diagnostics *diag, const Suggestion *suggestion);

// Tells of something that is no problem, such as where a file went.
void diag_info(Diagnostics *diag, const char *format, ...) PRINTF_LIKE(2);

// Whether further errors would go unseen, so that a reader may as well stop.
static inline bool diag_is_full(const Diagnostics *diag)
{
    return diag->errors > DIAG_MAX_SHOWN;
}

void diag_free(Diagnostics *diag);

#endif
