// Chapter 4 of "BCM2835 ARM Peripherals" describes the DMA controller.
//
// Having played a block, the channel itself copies silence over it. So when frames stop coming, for whatever
// reason, the sound ends and nothing repeats. The desktop player's queue takes up the drift between the
// frames' clock and the sound's.
#include "players/pi/portable/hdmi_ring.h"

#include <string.h>

#include "players/common/sound_queue.h"
#include "players/pi/portable/iec958.h"
#include "players/pi/portable/mailbox.h"

enum {
    DMA_STATUS = 0x7000,
    DMA_ACTIVE = 1 << 0,
    DMA_PRIORITIES = 1 << 16 | 15 << 20,  // the second is for when the device panics
    DMA_WAIT_FOR_WRITES = 1 << 28,
    DMA_ORDER_ADDRESS = 0x7004,
    DMA_CHANNEL_STRIDE = 0x100,
    DMA_ENABLE = 0x7FF0,

    ORDER_WAIT_FOR_ANSWER = 1 << 3,
    ORDER_STEP_DESTINATION = 1 << 4,
    ORDER_PACED_BY_HDMI = 1 << 6 | 17 << 16,
    ORDER_STEP_SOURCE = 1 << 8,
    ORDER_WIDE = 1 << 5 | 1 << 9,  // 16 bytes at a time

    TAG_GET_DMA_CHANNELS = 0x60001,
    FULL_CHANNELS = 0x7F,  // the later ones have half the speed
    RESET_LIMIT = 1000,    // microseconds
};
#define DMA_RESET 0x80000000U

enum {
    RING_BLOCKS = 32,
    // Blocks are filled up to this far past the one that plays: at least 35 ms, so a frame may be missed.
    LEAD_BLOCKS = 8,
    RESTART_LEAD = LEAD_BLOCKS + 1 - ZILCH_FRAME_SAMPLES / IEC958_BLOCK_SAMPLES,  // leaves room for one frame
    LEAD_TIME = (LEAD_BLOCKS + 2) * IEC958_BLOCK_SAMPLES * 1000 / ZILCH_SAMPLE_RATE * 1000,  // microseconds
};

// What the manual calls a control block.
typedef struct Order {
    uint32_t how, source, destination, size, stride, next, reserved[2];
} Order;

typedef struct Ring {
    struct {
        Order play, erase;
    } orders[RING_BLOCKS];
    uint32_t blocks[RING_BLOCKS][IEC958_BLOCK_WORDS];
    uint32_t silence[IEC958_BLOCK_WORDS];
} Ring;

static Ring *ring;
static uint32_t channel_offset;
static unsigned next_block;  // to fill
static uint64_t last_filled;
static SoundQueue queue;

static void build_ring(uint32_t destination)
{
    static const int16_t zeros[IEC958_BLOCK_SAMPLES];
    ring = board_uncached(sizeof *ring);
    iec958_frame_block(ring->silence, zeros);
    for (unsigned i = 0; i < RING_BLOCKS; i++) {
        iec958_frame_block(ring->blocks[i], zeros);
        ring->orders[i].play = (Order){
            .how = ORDER_STEP_SOURCE | ORDER_PACED_BY_HDMI | ORDER_WAIT_FOR_ANSWER,
            .source = board_bus_address(ring->blocks[i]),
            .destination = destination,
            .size = sizeof ring->silence,
            .next = board_bus_address(&ring->orders[i].erase),
        };
        ring->orders[i].erase = (Order){
            .how = ORDER_STEP_SOURCE | ORDER_STEP_DESTINATION | ORDER_WIDE,
            .source = board_bus_address(ring->silence),
            .destination = board_bus_address(ring->blocks[i]),
            .size = sizeof ring->silence,
            .next = board_bus_address(&ring->orders[(i + 1) % RING_BLOCKS].play),
        };
    }
}

static void run_from_start(void)
{
    board_write(DMA_STATUS + channel_offset, DMA_RESET);
    board_await(DMA_STATUS + channel_offset, DMA_RESET | DMA_ACTIVE, 0, RESET_LIMIT);
    board_write(DMA_ORDER_ADDRESS + channel_offset, board_bus_address(&ring->orders[0].play));
    board_write(DMA_STATUS + channel_offset, DMA_ACTIVE | DMA_PRIORITIES | DMA_WAIT_FOR_WRITES);
}

bool hdmi_ring_start(uint32_t destination)
{
    MailboxTag free_channels = {.tag = TAG_GET_DMA_CHANNELS, .count = 1};
    if (!mailbox_call(&free_channels, 1) || !(free_channels.values[0] & FULL_CHANNELS)) {
        return false;
    }
    // The highest, since the first few may have other uses whatever the firmware says.
    unsigned channel = 31U - (unsigned)__builtin_clz(free_channels.values[0] & FULL_CHANNELS);
    channel_offset = channel * DMA_CHANNEL_STRIDE;
    memset(&queue, 0, sizeof queue);
    next_block = 0;
    build_ring(destination);
    board_change(DMA_ENABLE, 0, 1U << channel);
    run_from_start();
    return true;
}

static unsigned playing_block(void)
{
    uint32_t offset = board_read(DMA_ORDER_ADDRESS + channel_offset) - board_bus_address(ring->orders);
    return (unsigned)(offset / sizeof ring->orders[0] % RING_BLOCKS);
}

void hdmi_ring_play(const int16_t *samples)
{
    sound_queue_push(&queue, samples);

    uint64_t now = board_microseconds();
    unsigned playing = playing_block(), lead = (next_block + RING_BLOCKS - playing) % RING_BLOCKS;
    if (lead == 0 || lead > LEAD_BLOCKS + 1 || now - last_filled > LEAD_TIME) {
        lead = RESTART_LEAD;  // it has run dry, and what lies between is silence
    }
    last_filled = now;
    for (; lead <= LEAD_BLOCKS; lead++) {
        int16_t block[IEC958_BLOCK_SAMPLES];
        sound_queue_pull(&queue, block, IEC958_BLOCK_SAMPLES);
        iec958_frame_block(ring->blocks[(playing + lead) % RING_BLOCKS], block);
    }
    next_block = (playing + lead) % RING_BLOCKS;
}
