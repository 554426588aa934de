#pragma once

#include <atomic>
#include <thread>

#include <dtc/sea.hpp>

#include "adapters/viewer/http/tab.hpp"
#include "adapters/viewer/postbox.hpp"

namespace dtc::viewer {

/// Answers one page's requests for the sea's mesh. It has a thread of its own, so that the waves go on while
/// tiles are made.
class SeaIg {
 public:
  /// Both outlive it.
  SeaIg(const Sea& sea, Tab& tab) : sea_(sea), tab_(tab), thread_(&SeaIg::run, this) {}
  SeaIg(const SeaIg&) = delete;
  SeaIg& operator=(const SeaIg&) = delete;
  ~SeaIg();

  /// Any thread. Of those that wait, only the last is answered.
  void ask(const SeaView& view);

 private:
  void run();

  const Sea& sea_;
  Tab& tab_;
  Postbox<SeaView> wanted_;
  std::atomic<bool> leaving_ = false;
  std::thread thread_;
};

}  // namespace dtc::viewer
