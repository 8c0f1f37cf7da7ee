/* Copies the program's memory at each visit, return and stop. See watch_protocol.h. */
#pragma once

void watch_begin(void);
