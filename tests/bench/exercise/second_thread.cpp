#include "tests/bench/exercise/second_thread.hpp"

namespace dtc::test {

SecondThread::SecondThread(std::function<void()> errand)
    : errand_(std::move(errand)), thread_(&SecondThread::work, this) {}

SecondThread::~SecondThread() {
  closing_ = true;
  wake();
  thread_.join();
}

void SecondThread::wake() {
  ++calls_;
  calls_.notify_one();
}

void SecondThread::take_tasks() {
  for (std::int64_t left = untaken_--; left > 0; left = untaken_--) {
    tasks_.run(tasks_.context, tasks_.count - static_cast<std::size_t>(left));
    ++finished_;
  }
}

void SecondThread::run(const Tasks& tasks) {
  tasks_ = tasks;
  finished_ = 0;
  untaken_ = static_cast<std::int64_t>(tasks.count);
  wake();
  take_tasks();
  while (finished_ < tasks.count) std::this_thread::yield();
}

void SecondThread::start_errand() {
  if (std::exchange(started_, true)) return;
  on_errand_ = true;
  wake();
}

void SecondThread::finish_errand() {
  start_errand();
  while (on_errand_) std::this_thread::yield();
  started_ = false;
}

void SecondThread::work() {
  for (int seen = 0; !closing_;) {
    calls_.wait(seen);
    seen = calls_;
    take_tasks();
    if (!on_errand_) continue;
    errand_();
    on_errand_ = false;
  }
}

}  // namespace dtc::test
