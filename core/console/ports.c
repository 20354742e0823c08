// The I/O ports: docs/hardware.md, "Ports". Many take their operands from the CPU's registers and leave
// results there.
#include <string.h>

#include "core/console/machine.h"
#include "core/console/maths/arithmetic.h"

enum { SAVE_SUCCEEDED = 0, SAVE_FAILED = 0xFF };

// Gives the host's bytes of a save, or none.
static bool ask_for_save(ZilchConsole *console, unsigned save, ZilchBytes *content)
{
    if (console->host.load && console->host.load(console->host.context, save, content)) {
        return true;
    }
    *content = (ZilchBytes){0};
    return false;
}

static void copy_and_clear_rest(uint8_t *to, size_t size, ZilchBytes content)
{
    memset(to, 0, size);
    if (content.size > 0) {
        memcpy(to, content.data, content.size < size ? content.size : size);
    }
}

// The part of main RAM that BC and HL name for $DA.
static uint8_t *save_area(ZilchConsole *console, size_t *size)
{
    size_t start = console->cpu.regs.bc % MAIN_RAM_SIZE, asked = console->cpu.regs.hl;
    *size = asked < MAIN_RAM_SIZE - start ? asked : MAIN_RAM_SIZE - start;
    return console->memory.main_ram + start;
}

static uint8_t load_main(ZilchConsole *console)
{
    ZilchBytes content;
    bool found = ask_for_save(console, ZILCH_SAVE_MAIN, &content);
    size_t size;
    uint8_t *area = save_area(console, &size);
    copy_and_clear_rest(area, size, content);
    return found ? SAVE_SUCCEEDED : SAVE_FAILED;
}

static uint8_t load_bank(ZilchConsole *console, uint8_t bank)
{
    ZilchBytes content;
    bool whole = ask_for_save(console, bank, &content) && content.size >= ZILCH_BANK_SIZE;
    copy_and_clear_rest(bus_change_ram_bank(console, bank), ZILCH_BANK_SIZE,
                        whole ? content : (ZilchBytes){0});
    return whole ? SAVE_SUCCEEDED : SAVE_FAILED;
}

static uint8_t store(ZilchConsole *console, unsigned save)
{
    ZilchBytes content = {.size = ZILCH_BANK_SIZE};
    content.data =
        save == ZILCH_SAVE_MAIN ? save_area(console, &content.size) : console->memory.extra_ram[save];
    bool kept = console->host.save && console->host.save(console->host.context, save, content);
    return kept ? SAVE_SUCCEEDED : SAVE_FAILED;
}

static void read_boxes(ZilchConsole *console, Box boxes[2])
{
    uint8_t bytes[8];
    for (unsigned i = 0; i < sizeof bytes; i++) {
        bytes[i] = bus_read(console, (uint16_t)(console->cpu.regs.hl + i));
    }
    boxes[0] = (Box){bytes[0], bytes[1], bytes[2], bytes[3]};
    boxes[1] = (Box){bytes[4], bytes[5], bytes[6], bytes[7]};
    // Reading a video register may have said that it is steady. The port is not.
    z80_read_is_steady(&console->cpu, 0);
}

static void set_direction(ZilchConsole *console, uint8_t angle)
{
    console->cpu.regs.bc = (uint16_t)trig_cos(&console->trig, angle);
    console->cpu.regs.de = (uint16_t)trig_sin(&console->trig, angle);
}

static void copy_from_rom(ZilchConsole *console)
{
    const Z80Registers *regs = &console->cpu.regs;
    size_t offset = regs->bc % ZILCH_BANK_SIZE, rest = ZILCH_BANK_SIZE - offset;
    dma_write(console, regs->hl, memory_rom_bank(&console->memory, regs->a) + offset,
              regs->de < rest ? regs->de : rest);
}

uint8_t ports_in(void *machine, uint16_t port)
{
    ZilchConsole *console = machine;
    Z80Registers *regs = &console->cpu.regs;
    Memory *memory = &console->memory;
    Box boxes[2];
    uint8_t number = (uint8_t)port, result;
    switch (number) {
    case PORT_PAD: z80_read_is_steady(&console->cpu, UINT32_MAX); return (uint8_t)~console->buttons;
    case PORT_ROM_BANK_0:
    case PORT_ROM_BANK_1:
    case PORT_ROM_BANK_2:
    case PORT_ROM_BANK_3: return memory->rom_slot[number - PORT_ROM_BANK_0];
    case PORT_RAM_BANK: return memory->ram_bank;
    case PORT_COLLISION: read_boxes(console, boxes); return boxes_overlap(boxes[0], boxes[1]);
    case PORT_ATAN2: return trig_atan2(&console->trig, (int8_t)(regs->hl >> 8), (int8_t)regs->hl);
    case PORT_RANDOM8:
        result = random8_at(&console->random, ++console->random8_index);
        regs->hl = (uint16_t)((regs->hl & 0xFF00) | result);
        return result;
    case PORT_RANDOM16:
        regs->hl = random16_at(&console->random, ++console->random16_index);
        return (uint8_t)regs->hl;
    case PORT_NOISE: return noise_sample(&console->noise, &console->random, regs->hl, regs->de, 1);
    case PORT_NOISE_OCTAVES:
        return noise_sample(&console->noise, &console->random, regs->hl, regs->de, regs->a);
    case PORT_ANGLE:
        read_boxes(console, boxes);
        result = boxes_angle(boxes[0], boxes[1]);
        set_direction(console, result);
        return result;
    case PORT_PERCENT: return arithmetic_percentage(regs->bc, regs->de);
    case PORT_SAVE: return load_main(console);
    case PORT_SAVE_BANK: return load_bank(console, regs->a);
    case PORT_EXTRA_RAM: return memory->extra_ram[regs->bc >> 8][regs->hl % ZILCH_BANK_SIZE];
    default:
        if (number <= PORT_LAST_HOOK && console->host.read_port) {
            return console->host.read_port(console->host.context, number);
        }
        return 0xFF;
    }
}

void ports_out(void *machine, uint16_t port, uint8_t value)
{
    ZilchConsole *console = machine;
    Z80Registers *regs = &console->cpu.regs;
    Memory *memory = &console->memory;
    uint8_t number = (uint8_t)port;
    switch (number) {
    case PORT_ROM_BANK_0:
    case PORT_ROM_BANK_1:
    case PORT_ROM_BANK_2:
    case PORT_ROM_BANK_3: bus_select_rom_bank(console, number - PORT_ROM_BANK_0, value); break;
    case PORT_RAM_BANK: bus_select_ram_bank(console, value); break;
    case PORT_COPY_RAM_BANK:
        memmove(bus_change_ram_bank(console, regs->a), memory->extra_ram[memory->ram_bank], ZILCH_BANK_SIZE);
        break;
    case PORT_COPY_ROM_BANK:
        memcpy(bus_change_ram_bank(console, memory->ram_bank), memory_rom_bank(memory, regs->a),
               ZILCH_BANK_SIZE);
        break;
    case PORT_COPY_ROM: copy_from_rom(console); break;
    case PORT_FILL: dma_fill(console, regs->bc, regs->a, regs->hl); break;
    case PORT_COPY: dma_copy(console, regs->bc, regs->de, regs->hl); break;
    case PORT_ARITHMETIC: regs->hl = arithmetic_operate(value, regs->hl, (uint8_t)regs->bc); break;
    case PORT_SIN: regs->a = (uint8_t)trig_sin(&console->trig, value); break;
    case PORT_COS: regs->a = (uint8_t)trig_cos(&console->trig, value); break;
    case PORT_RANDOM8: console->random8_index = value; break;
    case PORT_RANDOM16: console->random16_index = regs->hl; break;
    case PORT_NOISE_SEED: noise_seed(&console->noise, regs->hl); break;
    case PORT_NOISE_X_SCALE: console->noise.x_scale = regs->hl | 1; break;
    case PORT_NOISE_Y_SCALE: console->noise.y_scale = regs->hl | 1; break;
    case PORT_ANGLE: set_direction(console, value); break;
    case PORT_PERCENT: regs->hl = (uint16_t)arithmetic_scale((int16_t)regs->hl, value); break;
    case PORT_SIN16: regs->hl = (uint16_t)trig_sin(&console->trig, value); break;
    case PORT_COS16: regs->hl = (uint16_t)trig_cos(&console->trig, value); break;
    case PORT_SAVE: regs->a = store(console, ZILCH_SAVE_MAIN); break;
    case PORT_SAVE_BANK: regs->a = store(console, value); break;
    case PORT_EXTRA_RAM:
        bus_change_ram_bank(console, (uint8_t)(regs->bc >> 8))[regs->hl % ZILCH_BANK_SIZE] = value;
        break;
    case PORT_SONG: sound_play_song(&console->sound, value); break;
    case PORT_SONG_CONTROL: sound_control_song(&console->sound, value); break;
    case PORT_EFFECT_PLAY: sound_play_effect(&console->sound, value); break;
    case PORT_EFFECT_STOP: sound_stop_effect(&console->sound, value); break;
    case PORT_EFFECT_STATUS: regs->a = sound_effect_is_playing(&console->sound, value); break;
    default:
        if (number <= PORT_LAST_HOOK && console->host.write_port) {
            console->host.write_port(console->host.context, number, value);
        }
    }
}
