#include "players/common/notice.h"

#include <stdio.h>
#include <string.h>

Notice notice_of_failure(const char *news, const Diagnostics *heard)
{
    // The line is "FILE: error: what failed: CAUSE".
    Notice notice;
    snprintf(notice.text, sizeof notice.text, "%s", news);
    const char *text = buffer_text(&heard->text), *mark = strstr(text, ": error: ");
    if (mark) {
        const char *file = mark, *end = mark + strcspn(mark, "\n"), *cause = end;
        while (file > text && file[-1] != '\n') {
            file--;
        }
        while (cause[-2] != ':' || cause[-1] != ' ') {
            cause--;
        }
        snprintf(notice.text, sizeof notice.text, "%s: %.*s (%.*s)", news, (int)(end - cause), cause,
                 (int)(mark - file), file);
    }
    return notice;
}

void notice_pass_on(Diagnostics *heard, Diagnostics *diag)
{
    diag->errors += heard->errors;
    diag->warnings += heard->warnings;
    if (heard->text.size > 0 && diag->deliver) {
        diag->deliver(buffer_text(&heard->text));
    } else if (heard->text.size > 0) {
        buffer_append(&diag->text, heard->text.data, heard->text.size);
    }
    diag_free(heard);
}
