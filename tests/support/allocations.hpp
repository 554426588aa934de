#pragma once

#include <cstddef>

namespace dtc::test {

/// How often this thread has called operator new. A program that uses this gets a counting operator new.
std::size_t allocations();
/// The bytes that this thread has had from it, less those that it has given back.
std::ptrdiff_t live_bytes();

}  // namespace dtc::test
