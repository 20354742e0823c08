// The desktop player's code that the kernel's pads and sound use too. A host's build has it in zilch_host.
#include "players/common/button_latch.c"  // NOLINT(bugprone-suspicious-include)
#include "players/common/sound_queue.c"   // NOLINT(bugprone-suspicious-include)
