#pragma once

#include <unordered_map>

#include "adapters/proxy/news.hpp"

namespace dtc::proxy {

/// The host's replica of its server's ground, with the host's own predictions on top. For the driving thread,
/// though any may read what the ground has published.
class Mirror {
 public:
  Mirror(const Settings& settings, SoilTable soils, const SoilProfile& usual);

  Ground& ground() { return ground_; }
  const Ground& ground() const { return ground_; }
  /// The server's and the host's own, by their stamps.
  Records& records() { return records_; }
  const Records& records() const { return records_; }
  std::uint64_t writer() const { return latest_.writer; }
  std::uint64_t epoch() const { return epoch_; }

  /// Clears the ground and the records.
  void begin_epoch(std::uint64_t epoch);

  /// Takes in the server's posts as they were after a frame, but for those that later frames have predicted.
  Status hear(std::span<const StampedPost> posts, std::uint64_t frame);
  /// The same, and publishes them, and packs what it has opened.
  Status catch_up(std::span<const StampedPost> posts, std::uint64_t frame);
  /// What has been predicted since the last time belongs to that frame; with zero, to none.
  void publish(std::uint64_t frame);
  Status tidy(double step);

  /// Parts of tiles that have been predicted, and of which the server has not been told.
  Parts& predicted() { return predicted_; }
  /// The server has been lost: what it has not confirmed stays, and the next one gets all of the ground.
  void start_over();
  /// Takes up to so many tiles from `predicted`.
  Result<News> upload(std::size_t tiles);

  /// What has been published since the last call: a box for each tile.
  std::vector<PostBox> take_changes() { return changed_.take(unlimited); }

 private:
  struct Guesses {
    std::array<std::uint64_t, tile_posts> frames{};
    std::uint64_t last = 0;
  };

  /// It wins over what the prediction was made on, and loses to any later change.
  Stamp next_stamp() { return {++latest_.time, latest_.writer}; }

  Ground ground_;
  Records records_;
  double pack_time_;
  double now_ = 0;
  std::uint64_t epoch_ = 0;
  Stamp latest_;  // Its writer is ours.
  std::unordered_map<TileIndex, Guesses, IndexHash> guesses_;
  std::uint64_t confirmed_ = 0;
  Parts predicted_;
  Parts changed_;
};

}  // namespace dtc::proxy
