#pragma once

// The library is compiled with hidden symbols, and exports only what the C header declares.

#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif
#include <dtc/ctdb.h>
#ifdef __GNUC__
#pragma GCC visibility pop
#endif
