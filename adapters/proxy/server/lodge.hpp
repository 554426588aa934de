#pragma once

#include <condition_variable>

#include "adapters/proxy/server/guest.hpp"

namespace dtc::proxy {

/// Admits hosts, and finds the core for each stream. It knows no transport. Any thread.
class Lodge {
 public:
  explicit Lodge(ServerSettings settings) : settings_(std::move(settings)) {}

  /// Runs until the stream ends. It fails if the host broke the rules.
  Status serve(Stream& stream);
  /// Saves and packs what is due.
  void advance(double seconds);
  /// From now on no host's work is wound up: each will hand it to the next server as it last saw it.
  void give_notice() { is_stopping_ = true; }
  /// Commits the ground, if it has a store.
  Status close();
  void log(Severity severity, std::initializer_list<Words> pieces) const;

 private:
  struct Room {
    std::shared_ptr<Guest> guest;
    std::list<Stream*> streams;
    std::atomic<bool> is_back = false;
    bool is_leaving = false;
  };

  Result<std::shared_ptr<Room>> admit(const Hello& hello, Lane& lane);
  Status open_commons(const Settings& settings);
  Status serve_frames(const Hello& hello, Lane& lane);
  Status serve_pick_ups(const Hello& hello, Lane& lane);
  void leave(std::uint64_t key, Room& room, Lane& lane);

  ServerSettings settings_;
  std::atomic<bool> is_stopping_ = false;
  std::mutex mutex_;
  std::condition_variable left_;
  std::shared_ptr<Commons> commons_;
  std::map<std::uint64_t, std::shared_ptr<Room>> rooms_;      // By the host's key.
  std::deque<std::pair<std::uint64_t, Standing>> standings_;  // Of hosts that have left, the latest last.
  std::string last_error_;                                    // Of `advance`.
};

}  // namespace dtc::proxy
