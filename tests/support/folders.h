// What a folder holds, hidden files included.
#ifndef ZILCH_TESTS_FOLDERS_H
#define ZILCH_TESTS_FOLDERS_H

// A missing folder has none.
unsigned test_count_entries(const char *folder);

// Waits for another program to bring the count this high. Fails the test after a minute.
void test_wait_for_entries(const char *folder, unsigned count);

void test_pause_microseconds(unsigned count);

#endif
