// The part of processes.c that only the test runner needs.
#ifndef ZILCH_TESTS_PROCESSES_H
#define ZILCH_TESTS_PROCESSES_H

// Ends the programs that the test started and did not finish.
void processes_end_all(void);

#endif
