// The story, and all that is said in it.
#include "game.h"

const char opening[] = "Pip! The gale has blown out the lighthouse, with our boats still at sea.\n"
                       "No match will do. That lamp takes only the First Flame, from Mount Cinder.\n"
                       "My knees say no, so it must be you. Take the north road to the mill.\n"
                       "Hold B to run. SELECT opens my old chart, and START saves. Off you go!";
const char gran_waiting[] = "Lost, my spark? SELECT opens the chart. Make for the gold star.";
const char gran_proud[] = "Oh, look at it dance! Quick now, west along the quay to the lighthouse.";
const char lamp_dark[] = "The great lamp is cold. It smells of rain.";
const char lamp_lit[] = "Pip climbs ninety-nine steps, opens her lantern, and holds her breath...";

const Chapter chapters[CHAPTER_COUNT] = {
    [ORCHARD] =
        {
            .host = OBJECT_ISLE_MILLER,
            .gate = OBJECT_ISLE_BRIDGE,
            .opening = CHANGE_ISLE_BRIDGE,
            .tokens = {OBJECT_ISLE_HEN_1, OBJECT_ISLE_HEN_2, OBJECT_ISLE_HEN_3},
            .token_sound = SOUND_CLUCK,
            .name = "Miller Bram",
            .request = "The gale took my bridge AND my hens. I can't hammer while I'm fretting.\n"
                       "Find all three, would you? They like the ends of lanes, and the pond.",
            .thanks = "Doris! Mabel! Other Doris! Right. Stand back, I work fast when I'm happy.",
            .farewell = "Keep to the path in the Hushwood, and be polite to the owl.",
            .goal_before = "See the miller at the bridge",
            .goal_during = "Catch the three hens",
        },
    [FOREST] =
        {
            .host = OBJECT_ISLE_OWL,
            .gate = OBJECT_ISLE_BRAMBLES,
            .opening = CHANGE_ISLE_BRAMBLES,
            .tokens = {OBJECT_ISLE_GLOWCAP_1, OBJECT_ISLE_GLOWCAP_2, OBJECT_ISLE_GLOWCAP_3},
            .found_token = ANIM_GLOWCAP_LIT,
            .token_sound = SOUND_CHOOSE,
            .name = "Professor Hoo",
            .request = "These brambles are not wicked. They are merely afraid of the dark.\n"
                       "Wake the three glowcaps, down the side paths. A light tickle is usual.",
            .thanks = "Observe: given a night light, the common bramble lets go of everything.",
            .farewell = "Up the steps, then east. I shall take the credit in my next book.",
            .goal_before = "See the owl at the brambles",
            .goal_during = "Wake the three glowcaps",
        },
    [HEIGHTS] =
        {
            .host = OBJECT_ISLE_NUN,
            .gate = OBJECT_ISLE_ICE,
            .opening = CHANGE_ISLE_ICE,
            .tokens = {OBJECT_ISLE_BELL_1, OBJECT_ISLE_BELL_2, OBJECT_ISLE_BELL_3},
            .found_token = ANIM_BELL_LIT,
            .token_sound = SOUND_BELL,
            .name = "Sister Rime",
            .request = "The pass is frozen shut. I have tried patience for eleven years.\n"
                       "Let us try noise. Ring our three bells, as hard as you like.",
            .thanks = "Hear how the ice hums? Cover your ears, little one.",
            .farewell = "That was most satisfying. The keeper of the Flame is just ahead.",
            .goal_before = "See the sister at the pass",
            .goal_during = "Ring the three bells",
        },
    [VOLCANO] =
        {
            .host = OBJECT_ISLE_SALAMANDER,
            .gate = OBJECT_ISLE_FORD,
            .opening = CHANGE_ISLE_FORD,
            .name = "Old Scorch",
            .request = "WHO DARES... oh, it's Maren's grandchild. You have her scowl.\n"
                       "I suppose you expect me to want three of something. No. Hold up your lamp.",
            .thanks = "There: the First Flame, fresh off my tail. Now, a short cut. Watch this.",
            .farewell = "South, and round by the shore. Don't run with it. Oh, all right, run.",
            .goal_before = "Ask for the First Flame",
        },
    [RUINS] =
        {
            .host = OBJECT_ISLE_DIGGER,
            .gate = OBJECT_ISLE_DOOR,
            .opening = CHANGE_ISLE_DOOR,
            .tokens = {OBJECT_ISLE_BRAZIER_1, OBJECT_ISLE_BRAZIER_2, OBJECT_ISLE_BRAZIER_3},
            .found_token = ANIM_BRAZIER_LIT,
            .token_sound = SOUND_FIRE,
            .name = "Doctor Sabah",
            .request = "This door says either 'light three braziers' or 'beware of the soup'.\n"
                       "You have a flame and I have no soup. Try the braziers!",
            .thanks = "It's moving! Three thousand years, and it doesn't even squeak!",
            .farewell = "And behind it lies... a swamp. Well. Mind your boots.",
            .goal_before = "See the doctor at the door",
            .goal_during = "Light the three braziers",
        },
    [MARSH] =
        {
            .host = OBJECT_ISLE_FROG,
            .gate = OBJECT_ISLE_LILIES,
            .opening = CHANGE_ISLE_LILIES,
            .tokens = {OBJECT_ISLE_WISP_1, OBJECT_ISLE_WISP_2, OBJECT_ISLE_WISP_3},
            .token_sound = SOUND_CHOOSE,
            .name = "Queen Puddock",
            .request = "We are not amused. Our three wisps are out long past their bedtime.\n"
                       "Send them home, and you may tread upon the royal lilies.",
            .thanks = "All tucked in. We are now slightly amused. Lilies, arise!",
            .farewell = "Follow the sands west to your quay. You may wave to us.",
            .goal_before = "See the queen at the river",
            .goal_during = "Send the three wisps home",
        },
    [HOMEWARD] = {.host = OBJECT_ISLE_LIGHTHOUSE, .goal_before = "Light the lighthouse!"},
};

// These two go by the `number` of the map's objects.
const Line islanders[] = {
    {"Bosun Tack", "Four boats out, and your mother's among them. I'll keep watch, Pip."},
    {"Wren", "I ran right round the island once. Well, round the well."},
    {"Biscuit", "Mrrp."},
    {"Old Perch", "Nobody has ever reached that pink tree. That's why it looks so well."},
    {"Tuva", "My snowman is called Gerald. He is on guard. Don't distract him."},
    {"Marmalade", "The cat looks at you as if you were late."},
    {"Captain Keel", "I am not shipwrecked. I have parked.\nHome? Straight on west. Light it bright!"},
    {"Clover", "I saw a hen go past the apple trees. It looked like it had a plan."},
    {"Crab", "Click. Click click."},
    {"Little Hoo", "Father is out east, lecturing a hedge. He may be some time."},
    {"Crab", "This one has nothing to add."},
};

const char *const signs[] = {
    "Left for Blossom Acres and the mill. Right for Amber Walk and the lake.",
    "North to the mill and the bridge. Please do not chase the hens.",
    "The Hushwood. Shh.",
    "East to the mountain steps. Glowcaps asleep on side paths.",
    "Bellfrost Peaks. The road bends east, to the pass.",
    "Mount Cinder. Visitors are asked not to melt.",
    "The Sunken Court. Pyramid west, oasis east, great door south.",
    "Wisp Hollow. The queen is in, at the south end.",
    "West along the sands to Emberwick Quay.",
    "West to the quay. North to Amber Walk. East to the wreck.",
    "To the lighthouse. Ninety-nine steps. No refunds.",
    "Mirror Mere. Fishing allowed. Catching unlikely.",
};
