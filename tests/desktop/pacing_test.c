// The pacer and the sound queue together, against simulated displays and sound devices.
#include <math.h>

#include "players/common/pacer.h"
#include "players/common/sound_queue.h"
#include "tests/support/test.h"

#define assert_between(value, low, high)                                        \
    if (!((value) >= (low) && (value) <= (high))) {                             \
        fail_msg("%s is %g, not %g to %g", #value, (double)(value), low, high); \
    }

#define MAX_LAG 0.060

#ifdef __SANITIZE_ADDRESS__
#define LONG_PLAY_SECONDS (10 * 60)
#else
#define LONG_PLAY_SECONDS (3 * 60 * 60)
#endif

// The game plays a tone of a whole number of waves a frame, so that every frame has the same samples.
enum { TONE_WAVES = 7, TONE_HEIGHT = 10000, STEEPEST_TONE_STEP = 600 };

// Times are in seconds.
typedef struct Machine {
    double seconds;
    double refresh_rate;  // 0 if showing a picture does not wait
    bool queues_picture;  // showing waits only for the last picture to go, not for this one
    double work, jitter;  // a turn's time, and the most by which any wait overruns
    double sound_skew;    // how much faster the device's clock runs than ours
    unsigned gulp;        // the periods that the device takes at once, if not 1
    double stall, stall_interval;
    double device_stops, device_resumes;
    double settling;  // what happens before this is not counted
} Machine;

typedef struct Outcome {
    double frame_rate, worst_lag, mean_lag;
    unsigned breaks;         // in the sound
    unsigned uneven_shows;   // pictures that did not come one frame and one refresh after the last
    unsigned turns_unslept;  // in a row, at most
    int steepest_step;       // between two samples
} Outcome;

typedef struct Simulation {
    Machine machine;
    Outcome outcome;
    SoundQueue queue;
    uint64_t seed;
    double now, last_refresh;
    double next_pull, pull_delay;
    int16_t last_sample;
} Simulation;

static double overrun(Simulation *sim)
{
    return sim->machine.jitter * random_below(&sim->seed, 1000) / 1000;
}

// Lets time pass, in which the device takes its sound.
static void pass_time(Simulation *sim, double seconds)
{
    const Machine *machine = &sim->machine;
    unsigned periods = machine->gulp ? machine->gulp : 1;
    sim->now += seconds;
    while (sim->next_pull + sim->pull_delay <= sim->now) {
        bool stopped = sim->next_pull >= machine->device_stops && sim->next_pull < machine->device_resumes;
        for (unsigned period = 0; period < periods && !stopped; period++) {
            int16_t samples[SOUND_DEVICE_PERIOD];
            sound_queue_pull(&sim->queue, samples, COUNT_OF(samples));
            for (size_t i = 0; i < COUNT_OF(samples); i++) {
                int step = abs(samples[i] - sim->last_sample);
                sim->outcome.steepest_step =
                    step > sim->outcome.steepest_step ? step : sim->outcome.steepest_step;
                sim->last_sample = samples[i];
            }
        }
        sim->next_pull += periods * SOUND_DEVICE_PERIOD / (ZILCH_SAMPLE_RATE * (1 + machine->sound_skew));
        sim->pull_delay = overrun(sim);
    }
}

// Returns how many refreshes after the last picture this one appears.
static long show_picture(Simulation *sim)
{
    double rate = sim->machine.refresh_rate, last = sim->last_refresh;
    if (rate == 0) {
        return 1;
    }
    sim->last_refresh = fmax(floor(sim->now * rate), last) + 1;
    double release = (sim->machine.queues_picture ? last : sim->last_refresh) / rate;
    if (release > sim->now) {
        pass_time(sim, release - sim->now + overrun(sim));
    }
    return lround(sim->last_refresh - last);
}

// Plays a frame's sound, and returns how long after the frame it will be heard. What the device takes is
// heard a period later, since it holds two.
static double play_frame(Simulation *sim, const int16_t *tone)
{
    sound_queue_push(&sim->queue, tone);
    double ahead = sound_queue_level(&sim->queue) - (double)ZILCH_FRAME_SAMPLES;
    return sim->next_pull - sim->now + (ahead + SOUND_DEVICE_PERIOD) / ZILCH_SAMPLE_RATE;
}

static Outcome simulate(Machine machine)
{
    int16_t tone[ZILCH_FRAME_SAMPLES];
    for (int i = 0; i < ZILCH_FRAME_SAMPLES; i++) {
        tone[i] = (int16_t)lround(TONE_HEIGHT * sin(2 * M_PI * TONE_WAVES * i / ZILCH_FRAME_SAMPLES));
    }
    Simulation sim = {.machine = machine, .seed = 1, .now = 0.003};
    Outcome *outcome = &sim.outcome;
    Pacer pacer = {0};
    unsigned frames = 0, early_breaks = 0, unslept = 0;
    double next_stall = machine.stall > 0 ? machine.stall_interval : INFINITY;
    while (sim.now < machine.settling + machine.seconds) {
        PacerTurn turn = pacer_next_turn(&pacer, sim.now);
        pass_time(&sim, turn.wait > 0 ? round(turn.wait * 1000) / 1000 + overrun(&sim) : 0);
        if (sim.now > next_stall) {
            pass_time(&sim, machine.stall);
            next_stall += machine.stall_interval;
        }
        bool counts = sim.now >= machine.settling;
        for (unsigned i = 0; i < turn.frames; i++) {
            double lag = play_frame(&sim, tone);
            outcome->worst_lag = fmax(outcome->worst_lag, counts ? lag : 0);
            outcome->mean_lag += counts ? lag : 0;
            frames += counts;
        }
        pass_time(&sim, machine.work + 0.0002);
        long refreshes = show_picture(&sim);
        outcome->uneven_shows += counts && (refreshes != 1 || turn.frames != 1);
        early_breaks = counts ? early_breaks : sim.queue.breaks;
        unslept = turn.wait > 0 ? 0 : unslept + 1;
        outcome->turns_unslept = unslept > outcome->turns_unslept ? unslept : outcome->turns_unslept;
    }
    outcome->frame_rate = frames / machine.seconds;
    outcome->mean_lag /= frames;
    outcome->breaks = sim.queue.breaks - early_breaks;
    return *outcome;
}

static void assert_clean_sound(Outcome outcome)
{
    assert_int_equal(outcome.breaks, 0);
    assert_between(outcome.worst_lag, 0.0, MAX_LAG);
    assert_in_range(outcome.steepest_step, STEEPEST_TONE_STEP * 0.95, STEEPEST_TONE_STEP * 1.3);
}

TEST(every_display_gives_sixty_frames_a_second_and_clean_sound)
{
    const double rates[] = {0, 62.5, 70, 75, 90, 119.88, 120, 144, 165, 240};
    for (size_t i = 0; i < COUNT_OF(rates) * 2; i++) {
        Outcome outcome = simulate((Machine){.seconds = 40,
                                             .refresh_rate = rates[i / 2],
                                             .queues_picture = i % 2,
                                             .work = 0.002,
                                             .jitter = 0.002});
        assert_between(outcome.frame_rate, 59.95, 60.05);
        assert_clean_sound(outcome);
    }
}

TEST(a_display_near_sixty_hertz_shows_each_frame_once)
{
    const double rates[] = {59.87, 59.94, 60, 60.05, 60.15};
    for (size_t i = 0; i < COUNT_OF(rates) * 2; i++) {
        Machine machine = {.seconds = 60,
                           .refresh_rate = rates[i / 2],
                           .queues_picture = i % 2,
                           .work = 0.002,
                           .jitter = 0.001};
        Outcome outcome = simulate(machine);
        // A faster display that never makes the player wait cannot lead it, and repeats the odd picture.
        double rate = machine.queues_picture ? fmin(machine.refresh_rate, 60) : machine.refresh_rate;
        assert_in_range(outcome.uneven_shows, 0, lround((machine.refresh_rate - rate) * machine.seconds));
        assert_between(outcome.frame_rate, rate - 0.05, rate + 0.05);
        assert_clean_sound(outcome);
    }
}

TEST(without_vsync_it_sleeps_every_turn)
{
    Outcome outcome = simulate((Machine){.seconds = 20, .work = 0.001, .jitter = 0.003});
    assert_in_range(outcome.turns_unslept, 0, 1);
}

TEST(slow_drawing_costs_pictures_and_not_speed)
{
    const double works[] = {0.010, 0.014, 0.016, 0.020, 0.030};
    for (size_t i = 0; i < COUNT_OF(works); i++) {
        Outcome outcome =
            simulate((Machine){.seconds = 30, .work = works[i], .jitter = 0.001, .settling = 3});
        assert_between(outcome.frame_rate, 59.9, 60.1);
        assert_int_equal(outcome.breaks, 0);
    }
}

TEST(the_sound_follows_a_skewed_clock)
{
    const double skews[] = {-0.005, -0.001, 0.001, 0.005};
    for (size_t i = 0; i < COUNT_OF(skews); i++) {
        assert_clean_sound(simulate((Machine){
            .seconds = 60, .refresh_rate = 59.94, .work = 0.002, .jitter = 0.003, .sound_skew = skews[i]}));
    }
}

TEST(the_sound_soon_learns_even_a_clock_that_is_far_out)
{
    const double skews[] = {-0.04, 0.04};
    for (size_t i = 0; i < COUNT_OF(skews); i++) {
        assert_clean_sound(
            simulate((Machine){.seconds = 30, .jitter = 0.001, .sound_skew = skews[i], .settling = 4}));
    }
}

TEST(the_sound_rides_out_heavy_jitter_and_missed_refreshes)
{
    assert_clean_sound(simulate((Machine){.seconds = 60, .work = 0.002, .jitter = 0.010}));
    assert_clean_sound(simulate((Machine){
        .seconds = 60, .refresh_rate = 60, .work = 0.002, .stall = 0.015, .stall_interval = 1.013}));
}

TEST(a_short_stall_is_made_up_and_a_long_one_is_not)
{
    const struct {
        double stall, frames_lost;
    } cases[] = {{0.05, 0}, {0.12, 0}, {0.5, 30}, {3, 180}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Outcome outcome = simulate(
            (Machine){.seconds = 20, .jitter = 0.001, .stall = cases[i].stall, .stall_interval = 12});
        assert_between(1200 - outcome.frame_rate * 20, cases[i].frames_lost - 2, cases[i].frames_lost + 2);
        // The sound must stop, but it does so with no click, and comes back as prompt as it was.
        assert_in_range(outcome.breaks, 1, 8);
        assert_in_range(outcome.steepest_step, 0, STEEPEST_TONE_STEP * 1.6);
        assert_between(outcome.worst_lag, 0.0, MAX_LAG);
        Machine afterwards = {
            .seconds = 5, .jitter = 0.001, .stall = cases[i].stall, .stall_interval = 12, .settling = 15.5};
        assert_int_equal(simulate(afterwards).breaks, 0);
    }
}

TEST(a_device_that_stops_neither_slows_the_game_nor_leaves_a_backlog)
{
    Outcome outcome = simulate((Machine){.seconds = 20, .device_resumes = INFINITY});
    assert_between(outcome.frame_rate, 59.9, 60.1);
    outcome = simulate((Machine){.seconds = 20, .device_stops = 2, .device_resumes = 30, .settling = 30.1});
    assert_int_equal(outcome.breaks, 0);
    assert_between(outcome.worst_lag, 0.0, MAX_LAG);
}

TEST(a_device_that_takes_large_gulps_does_not_crackle)
{
    assert_clean_sound(simulate((Machine){.seconds = 30, .jitter = 0.001, .gulp = 2}));
    for (unsigned gulp = 3; gulp <= 9; gulp += 2) {
        Outcome outcome = simulate((Machine){.seconds = 30, .jitter = 0.001, .gulp = gulp, .settling = 10});
        assert_int_equal(outcome.breaks, 0);
    }
}

TEST(nothing_drifts_in_hours_of_play)
{
    Machine machine = {
        .seconds = 60, .refresh_rate = 75, .work = 0.002, .jitter = 0.003, .sound_skew = 0.0003};
    double first_lag = simulate(machine).mean_lag;
    machine.seconds = LONG_PLAY_SECONDS;
    Outcome outcome = simulate(machine);
    assert_between(outcome.frame_rate, 60 - 2 / machine.seconds, 60 + 2 / machine.seconds);
    assert_between(outcome.mean_lag, first_lag - 0.001, first_lag + 0.001);
    assert_clean_sound(outcome);
}

TEST(only_a_lasting_slowness_gives_up_on_the_display)
{
    Pacer pacer = {0};
    for (int i = 0; i < 100; i++) {
        assert_false(pacer_display_is_slow(&pacer, i % 3 ? 0.033 : 1 / 59.94));
    }
    bool slow = false;
    for (int i = 0; i < 5; i++) {
        slow = pacer_display_is_slow(&pacer, 1 / 50.0);
    }
    assert_true(slow);
}
