// Keeps the windows' counts up to date. A cell is in hundreds of windows, so they are handled a row at a
// time, as bits; and most changes stop early, as the cell's own row has the palette nearby in any case.
#include "tools/world/tenancy.h"

#include <assert.h>

#include "core/bytes.h"

enum { BLOCK_SIDE = 16 };

// Either way, the windows that hold a cell lie within five blocks.
static int block_side(int window, int grid)
{
    return window == grid || window < BLOCK_SIDE ? window : BLOCK_SIDE;
}

static int pieces(int whole, int piece)
{
    return (whole + piece - 1) / piece;
}

Tenancy tenancy_new(const PackJob *job)
{
    Tenancy tenancy = {
        .job = job,
        .across = job->columns - job->window_columns + 1,
        .down = job->rows - job->window_rows + 1,
        .block_columns = block_side(job->window_columns, job->columns),
        .block_rows = block_side(job->window_rows, job->rows),
        .home_limit = (uint32_t)(job->palettes * pieces(job->columns, job->window_columns) *
                                 pieces(job->rows, job->window_rows)),
    };
    assert(job->palettes <= MAX_WINDOW_PALETTES);
    tenancy.stride = (size_t)tenancy.across / 8 + sizeof(uint64_t);
    tenancy.counts = memory_new((size_t)tenancy.across, (size_t)tenancy.down);
    tenancy.full = memory_new(tenancy.stride, (size_t)tenancy.down);
    tenancy.home_of = memory_new(job_cells(job), sizeof(uint32_t));
    tenancy.tenants = memory_new(job_cells(job), sizeof(Tenant));
    tenancy.homes = memory_new(tenancy.home_limit, sizeof(Home));
    tenancy.vacant = memory_new(tenancy.home_limit, sizeof(uint32_t));
    tenancy.blocks_across = pieces(job->columns, tenancy.block_columns);
    tenancy.blocks = memory_new((size_t)tenancy.blocks_across * (size_t)pieces(job->rows, tenancy.block_rows),
                                sizeof(Block));
    for (size_t i = 0; i < job_cells(job); i++) {
        tenancy.home_of[i] = NO_HOME;
    }
    return tenancy;
}

void tenancy_free(Tenancy *tenancy)
{
    for (uint32_t i = 0; i < tenancy->homes_made; i++) {
        free(tenancy->homes[i].reach);
    }
    free(tenancy->counts);
    free(tenancy->full);
    free(tenancy->home_of);
    free(tenancy->tenants);
    free(tenancy->homes);
    free(tenancy->vacant);
    free(tenancy->blocks);
}

// ---- Rows of bits

static uint32_t low_bits(int count)
{
    return count <= 0 ? 0 : count >= 32 ? UINT32_MAX : (UINT32_C(1) << count) - 1;
}

static uint32_t get_bits(const Tenancy *tenancy, const uint8_t *bits, int row, int left)
{
    return (uint32_t)(read_le64(bits + (size_t)row * tenancy->stride + left / 8) >> left % 8);
}

static void flip_bits(const Tenancy *tenancy, uint8_t *bits, int row, int left, uint32_t flips)
{
    uint8_t *at = bits + (size_t)row * tenancy->stride + left / 8;
    write_le64(at, read_le64(at) ^ (uint64_t)flips << left % 8);
}

// ---- Windows

static void find_windows(const Tenancy *tenancy, uint32_t cell, Windows *windows)
{
    const PackJob *job = tenancy->job;
    int column = (int)cell % job->columns, row = (int)cell / job->columns;
    windows->left = column < job->window_columns ? 0 : column - job->window_columns + 1;
    windows->top = row < job->window_rows ? 0 : row - job->window_rows + 1;
    windows->across = (column < tenancy->across ? column + 1 : tenancy->across) - windows->left;
    windows->down = (row < tenancy->down ? row + 1 : tenancy->down) - windows->top;
}

// Of the windows that hold a cell of `row`, finds those among `columns` that lack a palette. Each is some
// rows from the cell's upward and the rest downward, so two running unions serve them all.
static void find_absence(const Tenancy *tenancy, const Home *home, int row, uint32_t columns,
                         Windows *windows)
{
    uint32_t present = 0, above[MAX_WINDOW_SIDE] = {0};
    for (int y = row; y >= windows->top; y--) {
        present |= get_bits(tenancy, home->reach, y, windows->left);
        if (y - windows->top < windows->down) {
            above[y - windows->top] = present;
        }
    }
    present = 0;
    for (int i = 0, y = row + 1; i < windows->down; i++) {
        for (; y < windows->top + i + tenancy->job->window_rows; y++) {
            present |= get_bits(tenancy, home->reach, y, windows->left);
        }
        windows->rows[i] = columns & ~(above[i] | present);
    }
}

int tenancy_obstacles(const Tenancy *tenancy, uint32_t cell, uint32_t home, Windows *blocked)
{
    find_windows(tenancy, cell, blocked);
    uint32_t columns = low_bits(blocked->across);
    if (home != NO_HOME) {
        find_absence(tenancy, &tenancy->homes[home], (int)cell / tenancy->job->columns, columns, blocked);
    }
    int gaining = 0;
    for (int i = 0; i < blocked->down; i++) {
        uint32_t absent = home == NO_HOME ? columns : blocked->rows[i];
        gaining += absent == columns ? blocked->across : absent ? __builtin_popcount(absent) : 0;
        blocked->rows[i] = absent & get_bits(tenancy, tenancy->full, blocked->top + i, blocked->left);
    }
    return gaining;
}

bool tenancy_admits(const Tenancy *tenancy, uint32_t cell, uint32_t home)
{
    Windows blocked;
    tenancy_obstacles(tenancy, cell, home, &blocked);
    return !windows_any(&blocked);
}

void windows_pick(const Windows *windows, bool first, int *left, int *top)
{
    int row = first ? 0 : windows->down - 1;
    while (!windows->rows[row]) {
        row += first ? 1 : -1;
    }
    *left =
        windows->left + (first ? __builtin_ctz(windows->rows[row]) : 31 - __builtin_clz(windows->rows[row]));
    *top = windows->top + row;
}

static void recount(Tenancy *tenancy, const Windows *windows, int change)
{
    for (int i = 0; i < windows->down; i++) {
        uint8_t *counts = &tenancy->counts[(windows->top + i) * tenancy->across + windows->left];
        uint32_t flips = 0;
        for (uint32_t rest = windows->rows[i]; rest; rest &= rest - 1) {
            int x = __builtin_ctz(rest), count = counts[x] + change;
            flips |= (uint32_t)(counts[x] == tenancy->job->palettes || count == tenancy->job->palettes) << x;
            counts[x] = (uint8_t)count;
        }
        flip_bits(tenancy, tenancy->full, windows->top + i, windows->left, flips);
    }
}

// ---- Blocks

static void count_in_block(Tenancy *tenancy, uint32_t cell, uint32_t home, int change)
{
    int column = (int)cell % tenancy->job->columns, row = (int)cell / tenancy->job->columns;
    Block *block =
        &tenancy
             ->blocks[row / tenancy->block_rows * tenancy->blocks_across + column / tenancy->block_columns];
    int place = 0;
    for (int i = 0; i < MAX_WINDOW_PALETTES; i++) {
        if (block->uses[i] == 0) {
            place = i;
        } else if (block->homes[i] == home) {
            place = i;
            break;
        }
    }
    block->homes[place] = home;
    block->uses[place] += (uint32_t)change;
}

int tenancy_neighbours(Tenancy *tenancy, uint32_t cell, uint32_t list[MAX_NEIGHBOURS])
{
    Windows windows;
    find_windows(tenancy, cell, &windows);
    int right = windows.left + windows.across + tenancy->job->window_columns - 2;
    int bottom = windows.top + windows.down + tenancy->job->window_rows - 2, count = 0;
    tenancy->lists_made++;
    for (int y = windows.top / tenancy->block_rows; y <= bottom / tenancy->block_rows; y++) {
        for (int x = windows.left / tenancy->block_columns; x <= right / tenancy->block_columns; x++) {
            const Block *block = &tenancy->blocks[y * tenancy->blocks_across + x];
            for (int i = 0; i < MAX_WINDOW_PALETTES; i++) {
                if (block->uses[i] && tenancy->homes[block->homes[i]].listed != tenancy->lists_made) {
                    tenancy->homes[block->homes[i]].listed = tenancy->lists_made;
                    list[count++] = block->homes[i];
                }
            }
        }
    }
    return count;
}

// ---- Coming and going

static uint32_t open_home(Tenancy *tenancy)
{
    if (tenancy->homes_in_use++ < tenancy->homes_made) {
        return tenancy->vacant[tenancy->homes_made - tenancy->homes_in_use];
    }
    assert(tenancy->homes_made < tenancy->home_limit);
    tenancy->homes[tenancy->homes_made] =
        (Home){.reach = memory_new(tenancy->stride, (size_t)tenancy->job->rows), .first_cell = NO_CELL};
    return tenancy->homes_made++;
}

uint32_t tenancy_enter(Tenancy *tenancy, uint32_t cell, uint32_t number)
{
    number = number == NO_HOME ? open_home(tenancy) : number;
    Home *home = &tenancy->homes[number];
    Windows windows;
    find_windows(tenancy, cell, &windows);
    int row = (int)cell / tenancy->job->columns;
    uint32_t gained = low_bits(windows.across) & ~get_bits(tenancy, home->reach, row, windows.left);
    if (gained) {
        find_absence(tenancy, home, row, gained, &windows);
        recount(tenancy, &windows, 1);
        flip_bits(tenancy, home->reach, row, windows.left, gained);
    }
    tenancy->tenants[cell] = (Tenant){home->first_cell, NO_CELL};
    if (home->first_cell != NO_CELL) {
        tenancy->tenants[home->first_cell].previous = cell;
    }
    home->first_cell = cell;
    home->cell_count++;
    count_in_block(tenancy, cell, number, 1);
    return tenancy->home_of[cell] = number;
}

// The columns of windows in which a cell is its row's only one with its palette.
static uint32_t columns_held_alone(const Tenancy *tenancy, uint32_t cell, const Windows *windows)
{
    int column = (int)cell % tenancy->job->columns, width = tenancy->job->window_columns;
    const uint32_t *row = &tenancy->home_of[cell - (uint32_t)column];
    int before = column - 1, after = column + 1, end = windows->left + windows->across - 1 + width;
    while (before >= windows->left && row[before] != row[column]) {
        before--;
    }
    while (after < end && row[after] != row[column]) {
        after++;
    }
    return low_bits(after - width + 1 - windows->left) & ~low_bits(before + 1 - windows->left);
}

void tenancy_leave(Tenancy *tenancy, uint32_t cell)
{
    uint32_t number = tenancy->home_of[cell];
    Home *home = &tenancy->homes[number];
    Windows windows;
    find_windows(tenancy, cell, &windows);
    int row = (int)cell / tenancy->job->columns;
    uint32_t lost = columns_held_alone(tenancy, cell, &windows);
    if (lost) {
        flip_bits(tenancy, home->reach, row, windows.left, lost);
        find_absence(tenancy, home, row, lost, &windows);
        recount(tenancy, &windows, -1);
    }
    Tenant tenant = tenancy->tenants[cell];
    *(tenant.previous == NO_CELL ? &home->first_cell : &tenancy->tenants[tenant.previous].next) = tenant.next;
    if (tenant.next != NO_CELL) {
        tenancy->tenants[tenant.next].previous = tenant.previous;
    }
    count_in_block(tenancy, cell, number, -1);
    tenancy->home_of[cell] = NO_HOME;
    if (--home->cell_count == 0) {
        tenancy->vacant[tenancy->homes_made - tenancy->homes_in_use--] = number;
    }
}
