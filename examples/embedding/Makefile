# Builds against an installed Zilch: see docs/shipping.md.
# SPDX-License-Identifier: MIT-0
CFLAGS = -O2 -Wall -Wextra

all: host game.pkg

host: host.c achievements_printed.c achievements.h
	$(CC) $(CFLAGS) -o $@ host.c achievements_printed.c $$(pkg-config --cflags --libs zilch sdl2)

game.pkg: game.asm
	zilch vgsasm -o game.bin game.asm
	zilch makerom game.rom game.bin
	zilch makepkg -o $@ -r game.rom
