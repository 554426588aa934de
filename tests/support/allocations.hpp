#pragma once

#include <cstddef>

namespace dtc::test {

/// How often this thread has called operator new. A program that uses this gets a counting operator new.
std::size_t allocations();

}  // namespace dtc::test
