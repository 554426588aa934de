#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <future>
#include <thread>
#include <vector>

namespace dtc::cli {

/// Calls `work(i)` for each i below `count`, on all processors.
void in_parallel(std::size_t count, const auto& work) {
  std::atomic<std::size_t> next = 0;
  const auto take_turns = [&] {
    for (std::size_t i = next++; i < count; i = next++) work(i);
  };
  std::vector<std::future<void>> workers(std::clamp<std::size_t>(std::thread::hardware_concurrency(), 1, 16));
  for (auto& worker : workers) worker = std::async(std::launch::async, take_turns);
  for (auto& worker : workers) worker.get();
}

}  // namespace dtc::cli
