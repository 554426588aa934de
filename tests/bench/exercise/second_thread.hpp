#pragma once

#include <atomic>
#include <functional>
#include <thread>

#include <dtc/command.hpp>

namespace dtc::test {

/// A host's job system at its smallest: one thread that helps with the core's tasks, and does an errand of
/// the host's in between. One other thread calls it.
class SecondThread {
 public:
  explicit SecondThread(std::function<void()> errand);
  SecondThread(const SecondThread&) = delete;
  SecondThread& operator=(const SecondThread&) = delete;
  ~SecondThread();

  void run(const Tasks& tasks);
  /// Does nothing if it has been started already.
  void start_errand();
  /// Starts it if need be, and waits for its end.
  void finish_errand();

 private:
  void work();
  void take_tasks();
  void wake();

  std::function<void()> errand_;
  bool started_ = false;
  Tasks tasks_;
  std::atomic<std::int64_t> untaken_ = 0;
  std::atomic<std::size_t> finished_ = 0;
  std::atomic<bool> on_errand_ = false;
  std::atomic<bool> closing_ = false;
  std::atomic<int> calls_ = 0;
  std::thread thread_;
};

}  // namespace dtc::test
