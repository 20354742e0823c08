// A full disk and a lack of permission, for the test and the programs that it starts. Both end with the test.
#ifndef ZILCH_TESTS_HARDSHIPS_H
#define ZILCH_TESTS_HARDSHIPS_H

#include <stddef.h>

// No file can grow past this size.
void test_limit_file_size(size_t size);

// The superuser may write anywhere, so this takes its powers away if need be.
void test_obey_permissions(void);

void test_end_hardships(void);

#endif
