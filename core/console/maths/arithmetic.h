// The whole-number ports, and the two that take boxes: docs/hardware.md, "Arithmetic" and "Angle".
#ifndef ZILCH_CORE_ARITHMETIC_H
#define ZILCH_CORE_ARITHMETIC_H

#include <stdbool.h>
#include <stdint.h>

typedef struct Box {
    int x, y, width, height;
} Box;

uint16_t arithmetic_operate(uint8_t operation, uint16_t hl, uint8_t c);
uint8_t arithmetic_percentage(uint16_t part, uint16_t whole);
int16_t arithmetic_scale(int16_t value, uint8_t percent);

bool boxes_overlap(Box a, Box b);
uint8_t boxes_angle(Box from, Box to);

#endif
