// What happens when Pip meets someone or something, and how the island changes.
#include "game.h"

uint8_t number_of(const Actor *actor)
{
    MapObject object;
    read_object(OBJECTS_ISLE, actor->object, &object);
    return (uint8_t)object.properties[PROPERTY_NUMBER];
}

void restore_story(void)
{
    for (uint8_t i = 0; i < progress.chapter; i++) {
        world_change(chapters[i].opening);
    }
}

static void mark_found(Actor *token, const Chapter *chapter)
{
    token->data[FOUND] = true;
    if (chapter->found_token) {
        actor_play(token, chapter->found_token);
    } else {
        actor_remove(token);
    }
}

// The token's bit in `progress.found`, or 0 if the actor is none of the chapter's.
static uint8_t token_bit(const Actor *actor, const Chapter *chapter)
{
    for (uint8_t i = 0; i < TOKEN_COUNT && chapter->tokens[i]; i++) {
        if (chapter->tokens[i] == actor->object) {
            return 1 << i;
        }
    }
    return 0;
}

void greet_newcomer(Actor *actor)
{
    for (uint8_t i = 0; i <= progress.chapter; i++) {
        if (token_bit(actor, &chapters[i]) & (i < progress.chapter ? ALL_FOUND : progress.found)) {
            mark_found(actor, &chapters[i]);
        }
    }
}

// Glides the camera until a point is in the middle of the screen.
static void look_at(uint16_t x, uint16_t y)
{
    for (uint8_t frame = 0; frame < 45; frame++) {
        world_scroll_to(world_camera.x + (screen_x(x) - 120) * 2, world_camera.y + (screen_y(y) - 96) * 2);
        next_frame();
    }
}

static void finish_chapter(const Chapter *chapter)
{
    say(chapter->name, chapter->thanks);
    MapObject gate;
    read_object(OBJECTS_ISLE, chapter->gate, &gate);
    uint16_t x = PIXELS(gate.x + gate.width / 2), y = PIXELS(gate.y + gate.height / 2);
    look_at(x, y);
    vgs0_se_play(SOUND_RUMBLE);
    for (uint8_t frame = 0; frame < 48; frame++) {
        world_scroll_to(world_camera.x + (frame & 2 ? -PIXELS(1) : PIXELS(1)), world_camera.y);
        next_frame();
    }
    world_change(chapter->opening);
    progress.chapter++;
    progress.asked = false;
    progress.found = 0;
    draw_status();
    save();
    vgs0_se_play(SOUND_FANFARE);
    sparkle(x, y + PIXELS(8), 60);
    look_at(pip->x, pip->y);
    world_follow(pip);
    say(chapter->name, chapter->farewell);
}

static void meet_host(const Chapter *chapter)
{
    bool done = !chapter->tokens[0] || progress.found == ALL_FOUND;
    if (!done || !progress.asked) {
        progress.asked = true;
        say(chapter->name, chapter->request);
        save();
    }
    if (done) {
        finish_chapter(chapter);
    }
}

static void take_token(Actor *token, const Chapter *chapter)
{
    progress.found |= token_bit(token, chapter);
    vgs0_se_play(chapter->token_sound);
    vgs0_se_play(SOUND_FOUND);
    mark_found(token, chapter);
    announce(progress.found == ALL_FOUND ? "That's all three!" : NULL);
    save();
    sparkle(token->x, token->y, 24);
}

static bool climb_lighthouse(const Actor *door)
{
    if (progress.chapter != HOMEWARD) {
        say(NULL, lamp_dark);
        return false;
    }
    say(NULL, lamp_lit);
    pip->flags |= ACTOR_HIDDEN;
    uint16_t lamp_y = door->y - PIXELS(68);
    look_at(door->x, lamp_y);
    vgs0_se_play(SOUND_FIRE);
    vgs0_se_play(SOUND_FANFARE);
    sparkle(door->x, lamp_y, 90);
    return true;
}

bool meet(Actor *actor)
{
    const Chapter *now = &chapters[progress.chapter];
    if (actor->type == TYPE_LIGHTHOUSE) {
        return climb_lighthouse(actor);
    }
    for (const Chapter *past = chapters; past < now; past++) {
        if (actor->object == past->host) {
            say(past->name, past->farewell);
            return false;
        }
    }
    if (actor->object == now->host) {
        meet_host(now);
    } else if (token_bit(actor, now)) {
        take_token(actor, now);
    } else if (actor->type == TYPE_GRAN) {
        say("Gran", progress.chapter == HOMEWARD ? gran_proud : gran_waiting);
    } else if (actor->type == TYPE_SIGN) {
        say(NULL, signs[number_of(actor)]);
    } else {
        const Line *line = &islanders[number_of(actor)];
        say(line->name, line->text);
    }
    return false;
}
