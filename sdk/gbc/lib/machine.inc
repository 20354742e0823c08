; The Game Boy Color's registers, by their names in Pan Docs, and the memory that the runtime's files share.
; Times are machine cycles at double speed: a frame has 35,112, of which VBlank has 2,280.
; SPDX-License-Identifier: MIT-0

JOYP = 0xFF00
IFLAGS = 0xFF0F
NR52 = 0xFF26
LCDC = 0xFF40
SCY = 0xFF42
SCX = 0xFF43
LY = 0xFF44
DMA = 0xFF46
BGP = 0xFF47
WY = 0xFF4A
WX = 0xFF4B
KEY1 = 0xFF4D
VBK = 0xFF4F
HDMA1 = 0xFF51
HDMA2 = 0xFF52
HDMA3 = 0xFF53
HDMA4 = 0xFF54
HDMA5 = 0xFF55
BGPI = 0xFF68
OBPI = 0xFF6A
IE = 0xFFFF

ROM_BANK_LOW = 0x2000           ; the MBC5's
ROM_BANK_HIGH = 0x3000
CODE_BANK = 1                   ; in view whenever C runs
INDEX_BANK = 2                  ; tools/world/gbc_rom.h says what it holds
FONT = 0x4000
ENTRIES = 0x4700

FIRST_VBLANK_LINE = 144
BG_MAP = 0x9800

; The window is all the cells that a screen can touch. Each has a tile of video memory to itself: its place.
; Places 0 to 251 are in bank 0, and 256 to 402 in bank 1, counted from PLACES.
COLUMNS = 21
ROWS = 19
ROWS_IN_BANK_0 = 12
PLACES = 0x8800

; ---- Work RAM that must be aligned. Variables follow it: see tools/world/gbc_code.h.

oam = 0xC000
slots = 0xC0E0                  ; for each BG palette: the map's palette that it holds, and how many cells use it
guesses = 0xC100                ; for the low byte of a map's palette: the slot in which it was last seen
holders = 0xC200                ; for each place: its cell's attribute
strip_cells = 0xC3A0            ; for each entering cell: its palette and its flags
row_tiles = 0xC400              ; in the order of their places
column_tiles = 0xC550
colours = 0xC680                ; 8 BG palettes, then 8 for sprites
row_names = 0xC700              ; the entering row, as the BG map will have it
row_attributes = 0xC740
column_names = 0xC720           ; from the top
column_attributes = 0xC760
text_names = 0xC780

; ---- High RAM

run_oam_dma = 0xFF80
has_row = 0xFF90                ; what the next VBlank must copy
has_column = 0xFF91
row_place = 0xFF92              ; 16 bits: the row's first
row_address = 0xFF94            ; 16 bits, in the BG map
column_place = 0xFF96           ; the column's first
column_address = 0xFF97         ; 16 bits, of its top
stage = 0xFF99                  ; 16 bits: where the next tile goes
run_end = 0xFF9B                ; the low byte of an address in strip_cells
row_end = 0xFF9C                ; the place after the row's last
saved_stack = 0xFF9D            ; 16 bits
figure_y = 0xFFA3
figure_rows = 0xFFA4
figure_step = 0xFFA5
figure_x = 0xFFA6
figure_attributes = 0xFFA7
oam_cursor = 0xFFA8
last_feet = 0xFFA9
oam_end = 0xFFAA

; ---- VBlank's budget, in units of 16 cycles, which is the time that a tile takes to copy.
; gb_runtime.h has the whole of it, and the sprites' share.

ROW_COST = 36
COLUMN_COST = 69
PALETTE_COST = 3
