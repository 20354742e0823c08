#include "players/pi/model/board_model.h"
#include "players/pi/portable/usb_registers.h"
#include "tests/pi/usb_model_devices.h"

enum { GPIO_LEVELS = 0x200034, POWER_TAG = 0x28001 };

typedef struct Channel {
    uint32_t character, split, reason, size, memory;
    uint64_t due;
    // What the hub holds of a split.
    bool has_outcome;
    UsbResult outcome;
    Packet packet;
    uint64_t ready_microframe;
} Channel;

static struct {
    UsbModel public;
    bool is_on;
    uint32_t bus_settings, usb_settings;
    ModelPort root;
    uint64_t reset_began;
    Channel channels[USB_CHANNELS];
} model;

static UsbSpeed root_speed(void)
{
    return model.root.device ? model.root.device->shape->speed : USB_FULL_SPEED;
}

static uint64_t frame_time(void)
{
    return root_speed() == USB_HIGH_SPEED ? 125 : 1000;
}

// The device that a channel's packet reaches. `split` is how the last high-speed hub must be named, if there
// is one and it is followed by something slower.
static ModelDevice *find_device(const Channel *channel, const ModelPort *port, uint32_t split)
{
    ModelDevice *device = port->device, *found = NULL;
    if (!device || !port->is_enabled) {
        return NULL;
    }
    if (device->address == (channel->character >> HCCHAR_ADDRESS_SHIFT & 0x7F)) {
        assert_int_equal(channel->split & ~HCSPLT_COMPLETE, split);
        assert_int_equal(!(channel->character & HCCHAR_LOW_SPEED), device->shape->speed != USB_LOW_SPEED);
        found = device;
    }
    for (uint32_t i = 0; i < MODEL_HUB_PORTS; i++) {
        const ModelDevice *child = device->ports[i].device;
        bool translates = child && device->shape == &shape_fast_hub && child->shape->speed != USB_HIGH_SPEED;
        uint32_t own = HCSPLT_ENABLE | HCSPLT_WHOLE | device->address << HCSPLT_HUB_SHIFT | (i + 1);
        ModelDevice *other = find_device(channel, &device->ports[i], translates ? own : split);
        assert_false(found && other);
        found = other ? other : found;
    }
    return found;
}

static UsbResult reach_device(Channel *channel)
{
    Packet *packet = &channel->packet;
    *packet = (Packet){.endpoint = channel->character >> HCCHAR_ENDPOINT_SHIFT & 15,
                       .is_in = channel->character & HCCHAR_IN,
                       .pid = channel->size >> HCTSIZ_PID_SHIFT & 3};
    assert_int_equal(channel->character & HCCHAR_INTERRUPT, packet->endpoint ? HCCHAR_INTERRUPT : 0);
    if (!packet->is_in) {
        packet->size = channel->size & HCTSIZ_BYTES;
        memcpy(packet->data, board_memory_at(channel->memory), packet->size);
    }
    ModelDevice *device = find_device(channel, &model.root, 0);
    return device ? model_device_transact(device, packet) : USB_ERROR;
}

static uint32_t deliver(Channel *channel, UsbResult result)
{
    const Packet *packet = &channel->packet;
    if (result != USB_DONE) {
        return result == USB_NAK ? HCINT_NAK : result == USB_STALL ? HCINT_STALL : HCINT_NO_ANSWER;
    }
    if (packet->is_in) {
        if (packet->size > (channel->size & HCTSIZ_BYTES)) {
            return HCINT_BABBLE;
        }
        if (packet->pid != (channel->size >> HCTSIZ_PID_SHIFT & 3)) {
            return HCINT_WRONG_TOGGLE;
        }
        memcpy(board_memory_at(channel->memory), packet->data, packet->size);
        channel->size -= (uint32_t)packet->size;
    }
    return HCINT_DONE | HCINT_ACK;
}

// The outcome of a periodic split is there two to four microframes after its start, and then for only one.
static uint32_t run_split(Channel *channel)
{
    uint64_t microframe = channel->due / 125;
    bool is_periodic = channel->character & HCCHAR_INTERRUPT;
    if (!(channel->split & HCSPLT_COMPLETE)) {
        assert_false(is_periodic && microframe % 8 == 6);
        channel->outcome = reach_device(channel);
        channel->has_outcome = true;
        channel->ready_microframe = microframe + 2 + model.public.splits++ % 3;
        return HCINT_ACK;
    }
    assert_true(channel->has_outcome);
    if (microframe < channel->ready_microframe) {
        return HCINT_NYET;
    }
    assert_false(is_periodic && microframe > channel->ready_microframe);
    channel->has_outcome = false;
    return deliver(channel, channel->outcome);
}

static void run_channel(Channel *channel, uint64_t now)
{
    if (!(channel->character & HCCHAR_ENABLE) || now < channel->due || !model.root.is_enabled) {
        return;
    }
    channel->reason = channel->split ? run_split(channel) : deliver(channel, reach_device(channel));
    // The controller tries a control packet again by itself.
    if (channel->reason != HCINT_NAK || channel->split || channel->character & HCCHAR_INTERRUPT) {
        channel->reason |= HCINT_HALTED;
        channel->character &= ~HCCHAR_ENABLE;
    }
}

static void write_character(Channel *channel, uint32_t value)
{
    if (value & HCCHAR_DISABLE) {
        if (model.root.is_enabled) {  // with no frames, it never halts
            channel->character &= ~HCCHAR_ENABLE;
        }
        return;
    }
    assert_false(channel->character & HCCHAR_ENABLE || channel->reason);
    assert_true(model.bus_settings & GAHBCFG_DMA);
    assert_false(value & HCCHAR_LOW_SPEED && root_speed() == USB_FULL_SPEED);  // it would stop the port
    uint64_t now = board_microseconds(), frame = now / frame_time() + 1;
    frame += frame % 2 != (value & HCCHAR_ODD_FRAME ? 1 : 0);
    channel->character = value;
    channel->due = (value & HCCHAR_INTERRUPT ? frame * frame_time() : now) + 15;
}

static Channel *channel_at(uint32_t *reg)
{
    uint32_t index = (*reg - HCCHAR) / USB_CHANNEL_STRIDE;
    if (index >= USB_CHANNELS) {
        return NULL;
    }
    *reg -= index * USB_CHANNEL_STRIDE;
    return &model.channels[index];
}

static uint32_t read_port(void)
{
    const ModelPort *root = &model.root;
    if (!root->is_powered) {
        return 0;
    }
    return HPRT_POWER | (root->device ? HPRT_CONNECTED : 0) | (root->has_changed ? HPRT_CONNECT_SEEN : 0) |
           (root->is_enabled ? HPRT_ENABLED | root_speed() << HPRT_SPEED_SHIFT : 0);
}

static void write_port(uint32_t value)
{
    ModelPort *root = &model.root;
    root->is_powered = value & HPRT_POWER;
    root->has_changed &= !(value & HPRT_CONNECT_SEEN);
    root->is_enabled &= !(value & (HPRT_ENABLED | HPRT_RESET));
    if (!(value & HPRT_RESET) && model.reset_began) {
        assert_true(board_microseconds() - model.reset_began >= 50000);
        model_port_reset(root, model.reset_began, board_microseconds());
    }
    model.reset_began = value & HPRT_RESET ? board_microseconds() : 0;
}

static uint32_t read_register(void *context, uint32_t reg)
{
    (void)context;
    if (reg == GPIO_LEVELS) {
        return model.public.gpio_levels;
    }
    if (!model.is_on || model.public.is_dead) {
        return 0;
    }
    uint64_t now = board_microseconds();
    Channel *channel = channel_at(&reg);
    if (channel) {
        run_channel(channel, now);
        return reg == HCCHAR ? channel->character : reg == HCINT ? channel->reason : channel->size;
    }
    switch (reg) {
    case GRSTCTL: return GRSTCTL_IDLE;
    case GINTSTS: return model.usb_settings & GUSBCFG_FORCE_HOST ? GINTSTS_IS_HOST : 0;
    case GHWCFG2: return 0x228DDD50;
    case HFNUM: return 0x12340000 | (now / frame_time() & HFNUM_MASK);
    case HPRT: return read_port();
    default: return 0;
    }
}

static void write_register(void *context, uint32_t reg, uint32_t value)
{
    (void)context;
    Channel *channel = channel_at(&reg);
    switch (reg) {
    case HCCHAR: write_character(channel, value); break;
    case HCSPLT: channel->split = value; break;
    case HCINT: channel->reason &= ~value; break;
    case HCTSIZ: channel->size = value; break;
    case HCDMA: channel->memory = value; break;
    case GAHBCFG: model.bus_settings = value; break;
    case GUSBCFG: model.usb_settings = value; break;
    case HPRT: write_port(value); break;
    case GRSTCTL:
        if (value & GRSTCTL_RESET) {
            memset(model.channels, 0, sizeof model.channels);
            model.root.is_powered = model.root.is_enabled = false;
        }
        break;
    default: break;
    }
}

static bool answer_tag(void *context, uint32_t tag, uint32_t *values)
{
    (void)context;
    model.is_on |= tag == POWER_TAG && values[0] == 3 && values[1] & 1;
    values[1] = 1;
    return tag == POWER_TAG;
}

UsbModel *usb_model_start(void)
{
    memset(&model, 0, sizeof model);
    model.public.gpio_levels = UINT32_MAX;
    board_model_start((BoardModel){.read = read_register, .write = write_register, .answer = answer_tag});
    return &model.public;
}

static void change_port(ModelPort *port, ModelDevice *device)
{
    *port = (ModelPort){device, port->is_powered, false, true, board_microseconds(), 0};
}

ModelDevice *usb_model_plug(ModelDevice *hub, unsigned port, const UsbShape *shape)
{
    ModelDevice *device = test_keep(memory_new(1, sizeof *device));
    device->shape = shape;
    device->port = hub ? &hub->ports[port - 1] : &model.root;
    change_port(device->port, device);
    return device;
}

void usb_model_unplug(ModelDevice *device)
{
    change_port(device->port, NULL);
}
