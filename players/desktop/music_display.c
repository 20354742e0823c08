#include "players/desktop/music_display.h"

#include <inttypes.h>
#include <sys/ioctl.h>
#include <unistd.h>

// A line that wrapped would spoil the count of lines to go back up.
#define STOP_WRAPPING "\033[?7l"
#define START_WRAPPING "\033[?7h"
#define CURSOR_UP "\r\033[%uA"
#define END_LINE "\033[K\n"
#define ERASE_BELOW "\033[J"

enum { BAR_WIDTH = 40 };

MusicView music_view(const MusicDeck *deck)
{
    if (!deck->music) {
        return (MusicView){.ended = true};
    }
    MusicView view = {
        .place = music_deck_place(deck),
        .length = zilch_music_length(deck->file),
        .pass = music_deck_pass(deck),
        .plan = deck->plan,
        .fading = deck->fading,
        .ended = music_deck_has_ended(deck),
    };
    view.channel_count = view.ended ? 0 : zilch_music_channels(deck->music, view.channels);
    return view;
}

MusicDisplay music_display_open(void)
{
    return (MusicDisplay){.terminal = isatty(STDOUT_FILENO) ? stdout : isatty(STDERR_FILENO) ? stderr : NULL};
}

static void append_heading(Buffer *text, const MusicView *view)
{
    buffer_printf(text, "%s", music_time(view->place).text);
    if (view->length) {
        buffer_printf(text, " / %s", music_time(view->length).text);
    }
    if (view->fading) {
        buffer_printf(text, "   fading out");
    } else if (view->length && view->plan.passes > 1) {
        buffer_printf(text, "   pass %" PRIu32 " of %" PRIu32, view->pass, view->plan.passes);
    } else if (view->pass > 1) {
        buffer_printf(text, "   pass %" PRIu32, view->pass);
    }
    if (view->plan.speed != 100) {
        buffer_printf(text, "   speed %u%%", view->plan.speed);
    }
    buffer_printf(text, "   Ctrl-C stops" END_LINE);
}

static void append_meter(Buffer *text, ZilchMusicChannel channel)
{
    unsigned lit = (channel.level * BAR_WIDTH + ZILCH_MAX_VOLUME - 1) / ZILCH_MAX_VOLUME;
    buffer_printf(text, "%-10s ", channel.name);
    buffer_fill(text, '#', lit);
    buffer_fill(text, '.', BAR_WIDTH - lit);
    buffer_printf(text, END_LINE);
}

static void replace_lines(MusicDisplay *display, const char *text, unsigned lines)
{
    if (display->lines) {
        fprintf(display->terminal, CURSOR_UP, display->lines);
    }
    fprintf(display->terminal, STOP_WRAPPING "%s" ERASE_BELOW START_WRAPPING, text);
    fflush(display->terminal);
    display->lines = lines;
}

void music_display_draw(MusicDisplay *display, const MusicView *view)
{
    if (!display->terminal || view->ended) {
        music_display_erase(display);
        return;
    }
    struct winsize window = {0};
    ioctl(fileno(display->terminal), TIOCGWINSZ, &window);
    Buffer text = {0};
    append_heading(&text, view);
    unsigned lines = 1;
    for (; lines <= view->channel_count && (!window.ws_row || lines + 1 < window.ws_row); lines++) {
        append_meter(&text, view->channels[lines - 1]);
    }
    replace_lines(display, buffer_text(&text), lines);
    buffer_free(&text);
}

void music_display_erase(MusicDisplay *display)
{
    if (display->lines) {
        replace_lines(display, "", 0);
    }
}
